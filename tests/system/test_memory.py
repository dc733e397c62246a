"""Memory when idle, under overload, and at the limits."""

import json
import random
import resource
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import SMALL, Serve, send


def axis(vary, count):
    return {"vary": vary, "from": 0.01, "to": 0.9, "count": count}


def table(rows, columns, digits):
    generator = random.Random(1)
    lines = [",".join(str(generator.randrange(10**digits)) for _ in range(columns)) for _ in range(2000)]
    return "\n".join(lines[row % 2000] for row in range(rows)).encode()


def test_idle_memory(serve):
    server = serve()
    assert send(server.port, "/trajectory", SMALL)[0] == 200
    assert server.mib("VmRSS") < 15


def test_two_hundred_heavy_requests_at_once(serve):
    server = serve("--queue-timeout", "4")
    grid = {"x": axis("learning_rate", 1024), "y": axis("start.w", 1024)}
    heavy = [
        ("/trajectory", {"loss": "sin(w)", "learning_rate": 3, "steps": 2e6, "max_points": 3e6}, {}),
        ("/sweep", {"loss": "rosenbrock", "steps": 1e6}, {}),
        ("/phase-map", {"loss": "w^4", "steps": 100, **grid}, {}),
        ("/stability-bound", table(200_000, 8, 6), {"Content-Type": "text/csv"}),
    ]
    with ThreadPoolExecutor(200) as pool:
        replies = [pool.submit(send, server.port, *heavy[number % 4], keep=False) for number in range(200)]
        small = set()
        while not all(reply.done() for reply in replies):
            small.add(send(server.port, "/trajectory", SMALL)[0])
    assert {reply.result()[0] for reply in replies} == {200, 503}
    assert small == {200}
    assert server.mib() < 256


def sum_of(count, term):
    return "+".join(term.format(number) for number in range(1, count + 1))


AT_THE_LIMIT = {
    "steps": (10**7, "/trajectory", lambda n: {**SMALL, "steps": n}),
    "rates": (10**4, "/sweep", lambda n: {**SMALL, "learning_rates": {"log": {"from": 1e-3, "to": 2, "count": n}}}),
    "runs": (10**4, "/compare", lambda n: {**SMALL, "runs": [{}] * n}),
    "map": (1024, "/phase-map", lambda n: {**SMALL, "x": axis("learning_rate", n), "y": axis("start.w", 1024)}),
    "grid": (1024, "/landscape", lambda n: {"loss": "beale", "x": {"count": n}, "y": {"count": 1024}}),
    "bowl": (1000, "/trajectory", lambda n: {**SMALL, "loss": {"bowl": {"curvature": [1] * n}}, "steps": 9000}),
    "hessian": (1000, "/gradient", lambda n: {"loss": f"sin({sum_of(n, 'w{}')})"}),
    "spectrum": (1000, "/stability-bound", lambda n: {"loss": f"({sum_of(n, 'w{}')})^2"}),
    "length": (5000, "/stability-bound", lambda n: {"loss": "*".join(["x"] * n)}),
    "depth": (100, "/gradient", lambda n: {"loss": "sin(x y + " * n + "x" + ")" * n}),
    "fractions": (10**4, "/classify", lambda n: {**SMALL, "loss": (sum_of(1100, "x^2/{}") + " " * n)[:n]}),
}


@pytest.mark.parametrize("name", AT_THE_LIMIT)
def test_the_default_limits(serve, name):
    server, (limit, route, request) = serve(), AT_THE_LIMIT[name]
    status, reply = send(server.port, route, request(limit + 1))
    assert (status, json.loads(reply)["code"]) == (422, "over_limit")
    assert server.mib() < 32, "a refusal must come before the work"
    assert send(server.port, route, request(limit), keep=False)[0] == 200
    assert server.mib() < 256


@pytest.mark.parametrize(("columns", "digits"), [(8, 8), (200, 1), (2, 3)])
def test_a_table_takes_under_ten_times_its_size(serve, columns, digits):
    server, file = serve(), table(30_000_000 // (columns * (digits + 1)), columns, digits)
    assert send(server.port, "/stability-bound", file, {"Content-Type": "text/csv"})[0] == 200
    assert server.mib() < 10 * len(file) / 2**20


@pytest.mark.parametrize("item", ["1", "[]", "[1]", '""', '{"a":1}', "null"])
@pytest.mark.parametrize("field", ["start", "learning_rates"])
def test_a_full_body_of_tiny_values_is_refused(serve, field, item):
    server, count = serve(), 33_000_000 // (len(item) + 1)
    body = f'{{"loss": "w^2", "{field}": [{",".join([item] * count)}]}}'.encode()
    assert send(server.port, "/sweep", body)[0] == 422
    assert server.mib() < 400


def test_a_reply_takes_under_three_times_its_size(serve):
    server = serve()
    request = {"loss": "sin(w)", "learning_rate": 3, "steps": 2.4e6, "max_points": 3e6}
    for form in "json", "csv":
        status, size = send(server.port, "/trajectory", {**request, "format": form}, keep=False)
        assert status == 200
        assert server.mib() < 3 * size / 2**20


@pytest.mark.parametrize("form", ["qti", "moodle"])
def test_an_export_that_escaping_makes_huge_stays_under_a_cap(serve: Serve, form: str) -> None:
    server, cap = serve(), 512 << 20
    # The allocator reserves address space that it never touches, so the cap is on top of what it has at the start.
    send(server.port, "/sweep", {"loss": "rosenbrock", "steps": 100_000})
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (int(server.mib("VmData")) * 2**20 + cap,) * 2)
    template = {"statement": "&" * 20_000, "problem": {**SMALL, "start": 1}}
    template["questions"] = [{"ask": {"table": {"steps": 10}}}]
    request = {"template": template, "secret": "a long random phrase"}
    status, reply = send(server.port, f"/exercises.{form}", {**request, "count": 350})
    assert (status, json.loads(reply)["code"]) == (422, "over_limit")
    assert send(server.port, f"/exercises.{form}", {**request, "count": 100}, keep=False)[0] == 200
    assert server.mib() < 512
