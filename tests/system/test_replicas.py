"""The shipped nginx configuration, over two replicas that are stopped in turn."""

import contextlib
import http.client
import json
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conftest import PROGRAM, ROOT, SMALL, Serve, free_port, send

REQUESTS = [
    ("/trajectory", {**SMALL, "noise": {"gaussian": {"sigma": 0.1}}}),
    ("/sweep", {"loss": "rosenbrock", "optimizer": "adam", "steps": 20_000}),
]


def start_nginx(start: Serve, tmp_path: Path, port: int, replicas: tuple[int, int], patience: int = 60) -> None:
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    configuration = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "replica-1:8080": f"127.0.0.1:{replicas[0]}",
        "replica-2:8080": f"127.0.0.1:{replicas[1]}",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "/tmp/nginx.pid": f"{tmp_path}/nginx.pid",
        "proxy_read_timeout 60s": f"proxy_read_timeout {patience}s",
        "/dev/stdout": f"{tmp_path}/access.log",
        "http {": "http {" + "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds),
    }.items():
        assert old in configuration
        configuration = configuration.replace(old, new)
    (tmp_path / "nginx.conf").write_text(configuration)
    command = ["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf", "-g", "daemon off;"]
    start(command, port, stderr=subprocess.DEVNULL)


def test_no_request_fails_while_replicas_stop(serve, start, tmp_path):
    first, second, port = serve(), serve(), free_port()
    expected = [send(first.port, *request) for request in REQUESTS]
    assert [send(second.port, *request) for request in REQUESTS] == expected
    assert {status for status, _ in expected} == {200}

    start_nginx(start, tmp_path, port, (first.port, second.port))

    done, deadline = threading.Event(), time.monotonic() + 60

    def client(number):
        kind, replies = number % len(REQUESTS), []
        while not done.is_set() and time.monotonic() < deadline:
            replies.append(send(port, *REQUESTS[kind]) == expected[kind])
        return replies

    with ThreadPoolExecutor(12) as pool:
        clients = [pool.submit(client, number) for number in range(12)]
        try:
            time.sleep(1)
            first.process.send_signal(signal.SIGTERM)
            assert first.process.wait(30) == 0
            time.sleep(1)
            start([PROGRAM, "--listen", f"127.0.0.1:{first.port}"], first.port, stderr=subprocess.DEVNULL)
            time.sleep(1)
            second.process.kill()
            time.sleep(1)
        finally:
            done.set()
    replies = [reply for each in clients for reply in each.result()]
    assert len(replies) > 100
    assert all(replies)
    log = (tmp_path / "access.log").read_text()
    assert all(f":{replica.port}" in log for replica in (first, second))


def test_nginx_keeps_the_callers_id_and_fails_in_the_services_form(serve: Serve, start: Serve, tmp_path: Path) -> None:
    replica, port = serve("--max-steps", str(10**12), "--max-work-seconds", "1e6"), free_port()
    start_nginx(start, tmp_path, port, (replica.port, replica.port), patience=1)

    def ask(request: object, method: str = "POST", **headers: str) -> tuple[int, str | None]:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as link:
            sent = {"Origin": "https://course.example", "X-Request-Id": "lecture-7", **headers}
            link.request(method, "/trajectory", json.dumps(request), sent)
            reply = link.getresponse()
            assert reply.headers.get_all("Access-Control-Allow-Origin") == ["*"]
            assert reply.headers.get_all("X-Request-Id") == ["lecture-7"]
            assert reply.status < 400 or reply.headers["Content-Type"] == "application/problem+json"
            return reply.status, json.loads(reply.read() or "{}").get("code")

    assert ask(SMALL) == (200, None)
    assert ask(SMALL, **{"Content-Length": str(50 << 20)}) == (413, "too_large")
    assert ask({"loss": "sin(w)", "learning_rate": 3, "steps": 1e12, "max_points": 2}) == (504, "timeout")
    replica.process.kill()
    replica.process.wait()
    assert ask(SMALL) == (502, "overloaded")
    assert ask(SMALL, "OPTIONS") == (204, None)
