"""The shipped nginx configuration, over two replicas that are stopped in turn."""

import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from conftest import PROGRAM, ROOT, SMALL, free_port, send

REQUESTS = [
    ("/trajectory", {**SMALL, "noise": {"gaussian": {"sigma": 0.1}}}),
    ("/sweep", {"loss": "rosenbrock", "optimizer": "adam", "steps": 20_000}),
]


def test_no_request_fails_while_replicas_stop(serve, start, tmp_path):
    first, second, port = serve(), serve(), free_port()
    expected = [send(first.port, *request) for request in REQUESTS]
    assert [send(second.port, *request) for request in REQUESTS] == expected
    assert {status for status, _ in expected} == {200}

    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    configuration = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "replica-1:8080": f"127.0.0.1:{first.port}",
        "replica-2:8080": f"127.0.0.1:{second.port}",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "/tmp/nginx.pid": f"{tmp_path}/nginx.pid",
        "/dev/stdout": f"{tmp_path}/access.log",
        "http {": "http {" + "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds),
    }.items():
        assert old in configuration
        configuration = configuration.replace(old, new)
    (tmp_path / "nginx.conf").write_text(configuration)
    command = ["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf", "-g", "daemon off;"]
    start(command, port, stderr=subprocess.DEVNULL)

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
