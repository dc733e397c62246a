"""Checks of the built program that need other tools. STEPSIZE_PROGRAM names the program; all load stays on loopback."""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = str(Path(os.environ.get("STEPSIZE_PROGRAM", ROOT / "target/release/stepsize")).absolute())
SMALL = {"loss": "w^2", "learning_rate": 0.3}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def send(port, path, body=None, headers=None, keep=True):
    """The status and the reply's bytes, or with keep=False their number."""
    if isinstance(body, dict):
        body = json.dumps(body).encode()
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        link.request("GET" if body is None else "POST", path, body, headers or {})
        reply = link.getresponse()
        return reply.status, reply.read() if keep else sum(map(len, iter(lambda: reply.read(1 << 20), b"")))


class Process:
    def __init__(self, command, port, **options):
        self.port, self.process = port, subprocess.Popen(command, **options)
        for _ in range(400):
            with contextlib.suppress(OSError):
                send(port, "/health")
                return
            time.sleep(0.025)
        self.process.kill()
        pytest.fail(f"no answer from {command}")

    def mib(self, field="VmHWM"):
        """Resident memory: its peak, or with VmRSS its size now."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


Serve = Callable[..., Process]


@pytest.fixture
def start():
    """Starts a process that listens on a port, and ends it after the test."""
    started = []

    def begin(command, port, **options):
        started.append(Process(command, port, **options))
        return started[-1]

    yield begin
    for each in reversed(started):
        each.process.terminate()
        each.process.wait(60)


@pytest.fixture
def serve(start):
    def begin(*flags, program=PROGRAM, **options):
        port = free_port()
        # Memory is promised for two cores; more of them hold more work at once.
        cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:2]))
        command = ["taskset", "-c", cores, program, "--listen", f"127.0.0.1:{port}", *flags]
        return start(command, port, env={**os.environ, "RUST_LOG": "warn"}, **options)

    return begin
