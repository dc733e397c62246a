#!/usr/bin/env python3
"""Times every route and format on a small input, a large one and ten times that, over HTTP and `stepsize call`.

Usage: benches/wide.py PROGRAM [WORD]. It prints a Markdown table of the cases whose name holds WORD.
`benches/wide.py PROGRAM overload` instead measures small requests while 200 heavy ones are in flight, and
`benches/wide.py PROGRAM memory` what one large reply adds to a fresh server's peak memory.
"""

import contextlib
import http.client
import json
import math
import os
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
SMALL: Json = {"loss": "w^2", "learning_rate": 0.3}
VALLEY: Json = {"loss": "rosenbrock", "learning_rate": 1e-4}
OPTIMIZERS = "gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw", "newton", "preconditioned"

DISCARDED = bytearray(1 << 20)


class Case(NamedTuple):
    name: str
    route: str
    small: int
    large: int
    request: Callable[[int], Json | str]


def rows(count: int, width: int) -> list[list[float]]:
    dice = random.Random(count)
    return [[round(dice.gauss(0, 1), 6) for _ in range(width)] for _ in range(count)]


def table(count: int, width: int, kind: str = "least_squares") -> Json:
    x = rows(count, width + 1)
    return {kind: {"x": [row[1:] for row in x], "y": [int(row[0] + row[1] > 0) for row in x]}}


def grid(cells: int, vary: bool) -> Json:
    side = {"from": 0.01, "to": 0.9, "count": math.isqrt(cells)}
    rates = {**side, "from": 1e-5, "to": 0.01, "vary": "learning_rate", "scale": "log"}
    return {"optimizer": "momentum", "x": rates, "y": {**side, "vary": "beta"}} if vary else {"x": side, "y": side}


def chain(terms: int) -> str:
    return "+".join(f"(w{n + 1}-sin(w{n}))^2" for n in range(terms))


def batch(students: int) -> Json:
    questions = [{"id": str(step), "ask": {"iterate": {"step": step}}} for step in range(1, 11)]
    answers = [{str(step): f"{(0.4 + n % 7 / 50) ** step:.4g}" for step in range(1, 11)} for n in range(students)]
    submissions = [{"student": f"s{n}", "answers": each} for n, each in enumerate(answers)]
    return {"problem": {**SMALL, "start": 1}, "questions": questions, "submissions": submissions}


def losses(count: int) -> list[float]:
    return [1 + 9 / (step + 1) + step % 7 / 99 for step in range(count)]


def log(line: str, count: int) -> str:
    return "".join(line.format(*point) for point in enumerate(losses(count)))


def steps_of(name: str, more: Json, large: int = 300_000) -> Case:
    return Case(f"steps, {name}", "/trajectory", 50, large, lambda n: {**VALLEY, **more, "steps": n})


def in_format(form: str) -> list[Case]:
    shared = {**VALLEY, "format": form}
    return [
        Case(f"points, {form}", "/trajectory", 50, 10**5, lambda n: {**shared, "steps": n, "max_points": n + 1}),
        Case(f"map cells, {form}", "/phase-map", 64, 10**5, lambda n: {**shared, **grid(n, True), "steps": 200}),
        Case(f"landscape cells, {form}", "/landscape", 1024, 10**5, lambda n: {**shared, **grid(n, False)}),
    ]


def sweep(count: int) -> Json:
    return {"learning_rates": {"log": {"from": 1e-5, "to": 1, "count": count}}}


def trained(loss: Json, steps: int, batch: int = 0) -> Json:
    noise = {"noise": {"minibatch": {"size": batch}}} if batch else {}
    return {"loss": loss, "learning_rate": 0.01, "steps": steps, "max_points": 11, **noise}


def network(count: int, width: int, hidden: list[int]) -> Json:
    model = {"hidden": hidden, "activation": "relu", "error": "cross_entropy"}
    return {"network": table(count, width, "network")["network"] | model}


def curve_fit(count: int) -> Json:
    return {"fit": table(count, 1, "fit")["fit"] | {"model": "a*exp(-b*x^2)+c"}}


CASES = [
    *(steps_of(name, {"optimizer": name}) for name in OPTIMIZERS),
    steps_of("schedule", {"schedule": {"formula": "1/sqrt(t+1)"}}),
    steps_of("guard", {"guard": "halve_on_rise"}),
    steps_of("Gaussian noise", {"noise": {"gaussian": {"sigma": 1}}}),
    steps_of("minibatches", {"loss": table(100, 3), "noise": {"minibatch": {"size": 8}}}),
    steps_of("sinking to zero", {"loss": "w^2", "learning_rate": 0.01}),
    *(case for form in ("json", "csv", "text", "svg") for case in in_format(form)),
    Case("parameters, bowl", "/sweep", 2, 100, lambda n: {"loss": {"bowl": {"curvature": list(range(1, n + 1))}}}),
    Case("terms, formula", "/sweep", 2, 45, lambda n: {"loss": chain(n), "steps": 100}),
    Case("terms, Hessian", "/gradient", 2, 45, lambda n: {"loss": chain(n)}),
    Case("terms, local bound", "/stability-bound", 1, 45, lambda n: {"loss": chain(n), "steps": 100}),
    Case("rows, tall table", "/stability-bound", 8, 30_000, lambda n: {"loss": table(n, 8)}),
    Case("rows, file", "/sweep", 8, 30_000, lambda n: "\n".join(",".join(map(str, row)) for row in rows(n, 9))),
    Case("rows, logistic", "/sweep", 8, 3000, lambda n: {"loss": table(n, 8, "logistic")}),
    Case("columns, 2,000 rows", "/classify", 2, 99, lambda n: {**SMALL, "loss": table(2000 if n > 2 else 8, n)}),
    Case("columns, 20 rows", "/stability-bound", 2, 99, lambda n: {"loss": table(20, n)}),
    Case("rows, 100 steps of a fit", "/trajectory", 20, 10_000, lambda n: trained(curve_fit(n), 100)),
    Case("rows, 100 steps of 7-13-11-1", "/trajectory", 20, 10_000, lambda n: trained(network(n, 7, [13, 11]), 100)),
    Case("units, 20 steps of 40-n-n-1", "/trajectory", 2, 20, lambda n: trained(network(1000, 40, [n, n]), 20)),
    Case("batches of 1, 8-16-1", "/trajectory", 50, 10_000, lambda n: trained(network(1000, 8, [16]), n, 1)),
    Case("batches of 32, 8-16-1", "/trajectory", 50, 10_000, lambda n: trained(network(1000, 8, [16]), n, 32)),
    Case("rates", "/sweep", 13, 1000, lambda n: {**VALLEY, **sweep(n)}),
    Case("rates with curves", "/sweep", 3, 400, lambda n: {**VALLEY, **sweep(n), "curves": True}),
    Case("tuned runs", "/compare", 2, 100, lambda n: {**VALLEY, "tune": True, "runs": [{"optimizer": "adam"}] * n}),
    Case("steps, worked solution", "/explain", 5, 10**5, lambda n: {**SMALL, "steps": n}),
    Case("students, grading", "/grade/batch", 1, 1000, batch),
    Case(
        "students, exercises",
        "/exercises",
        1,
        1000,
        lambda n: {"template": "case_d", "secret": "a long secret", "students": [f"s{k}" for k in range(n)]},
    ),
    Case("losses, JSON list", "/diagnose", 40, 10**5, lambda n: {"loss": losses(n)}),
    Case("losses, CSV", "/diagnose", 40, 10**5, lambda n: "step,loss\n" + log("{},{:.4f}\n", n)),
    Case("losses, console lines", "/diagnose", 40, 10**5, lambda n: log("step {} | loss: {:.4f}\n", n)),
]


@contextlib.contextmanager
def serving(program: str) -> Iterator[tuple[int, int]]:
    """The port and the process id of a server on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([program, "--listen", f"127.0.0.1:{port}"], env={**os.environ, "RUST_LOG": "warn"}) as server:
        try:
            time.sleep(0.1)
            yield port, server.pid
        finally:
            server.kill()


def send(port: int, route: str, body: bytes) -> tuple[float, int]:
    """The seconds from the first byte sent to the last received, and the status."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        link.connect()
        began = time.perf_counter()
        link.request("POST", route, body, {"Content-Type": "application/json" if body[:1] == b"{" else "text/csv"})
        reply = link.getresponse()
        while reply.readinto(DISCARDED):
            pass
        return time.perf_counter() - began, reply.status


def call(program: str, route: str, body: bytes) -> tuple[float, int]:
    began = time.perf_counter()
    status = subprocess.run([program, "call", route], input=body, stdout=subprocess.DEVNULL).returncode
    return time.perf_counter() - began, status or 200


def best(timed: Callable[..., tuple[float, int]], *arguments: object) -> str:
    """The best of repeats that fill a third of a second, in milliseconds."""
    times: list[float] = []
    while sum(times) < 0.3 and len(times) < 200:
        seconds, status = timed(*arguments)
        if status != 200:
            return f"status {status}"
        times.append(seconds)
    return f"{min(times) * 1e3:.2f}" if min(times) < 0.01 else f"{min(times) * 1e3:.0f}"


def peak_bytes(process: int) -> int:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) << 10


def survey(program: str, word: str) -> None:
    print("| what grows | route | sizes | small | large | 10 × large | peak MiB | `call`, small | `call`, large |")
    print("| --- " * 3 + "| ---: " * 6 + "|")
    for case in (case for case in CASES if word in case.name):
        requests = map(case.request, (case.small, case.large, 10 * case.large))
        bodies = [(each if isinstance(each, str) else json.dumps(each)).encode() for each in requests]
        with serving(program) as (port, process):
            cells = [*(best(send, port, case.route, body) for body in bodies), str(peak_bytes(process) >> 20)]
        cells += [best(call, program, case.route, body) for body in bodies[:2]]
        print(
            "|", " | ".join([case.name, f"`{case.route}`", f"{case.small:,}; {case.large:,}", *cells]), "|", flush=True
        )


def reply_bytes(port: int, route: str, request: Json | str) -> int:
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        link.request("POST", route, json.dumps(request))
        return len(link.getresponse().read())


def memory(program: str) -> None:
    for case in (case for case in CASES if any(word in case.name for word in ("json", "csv", "rates", "students"))):
        with serving(program) as (port, process):
            reply_bytes(port, case.route, case.request(case.small))
            before = peak_bytes(process)
            size = reply_bytes(port, case.route, case.request(10 * case.large))
            print(f"{case.name}: {size / 1e6:.1f} MB, and {(peak_bytes(process) - before) / size:.1f} times that held")


def overload(program: str) -> None:
    heavy = [
        ("/trajectory", {**VALLEY, "steps": 10**7}),
        ("/sweep", {**VALLEY, **sweep(1000), "steps": 10**5}),
        ("/trajectory", {**VALLEY, "steps": 10**6, "max_points": 10**6}),
        ("/phase-map", {**VALLEY, **grid(10**5, True)}),
    ]
    with serving(program) as (port, process), ThreadPoolExecutor(200) as pool:
        jobs = [pool.submit(send, port, route, json.dumps(body).encode()) for route, body in heavy * 50]
        small = []
        while not all(job.done() for job in jobs):
            small.append(send(port, "/trajectory", json.dumps(SMALL).encode()))
            time.sleep(0.002)
        statuses, times = [job.result()[1] for job in jobs], sorted(seconds * 1e3 for seconds, _ in small)
        print(
            "heavy:",
            {status: statuses.count(status) for status in set(statuses)},
            "peak MiB:",
            peak_bytes(process) >> 20,
        )
        print(f"small: {len(small)} sent, {sum(status != 200 for _, status in small)} failed", end=", ")
        print(f"median {times[len(times) // 2]:.2f} ms, p99 {times[len(times) * 99 // 100]:.2f} ms")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if sys.argv[2:] == ["overload"]:
        overload(sys.argv[1])
    elif sys.argv[2:] == ["memory"]:
        memory(sys.argv[1])
    else:
        survey(sys.argv[1], "".join(sys.argv[2:]))
