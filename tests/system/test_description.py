"""openapi.yaml, in the hands of tools that know nothing else about the service."""

import shutil
import subprocess
import sys
from pathlib import Path

from conftest import ROOT, Serve

CLIENT = Path(__file__).parent / "client"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_5xx_and_no_reply_outside_its_schema(serve: Serve, tmp_path: Path) -> None:
    server = serve("--max-work-seconds", "0.2", "--work-timeout", "60")
    command = ["schemathesis", "run", ROOT / "openapi.yaml", "--url", f"http://127.0.0.1:{server.port}"]
    options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "40", "--phases", "examples,coverage,fuzzing"]
    subprocess.run(
        [*command, *options, "--suppress-health-check", "all", "--request-timeout", "60"], check=True, cwd=tmp_path
    )


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, check=True, cwd=folder, stdout=subprocess.PIPE, text=True).stdout.strip()


def test_a_generated_typescript_client_calls_each_route_with_no_cast(serve: Serve, tmp_path: Path) -> None:
    folder, port = shutil.copytree(CLIENT, tmp_path / "client"), serve().port
    assert (CLIENT / "client.ts").read_text() in (ROOT / "docs/api.md").read_text()
    for program in folder.glob("*.ts"):
        program.write_text(program.read_text().replace("localhost:8080", f"127.0.0.1:{port}"))
    run(folder, "npm", "ci", "--no-audit", "--no-fund")
    run(folder, "npx", "openapi-typescript", ROOT / "openapi.yaml", "--output", "schema.d.ts")
    run(folder, "npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.ts", "routes.ts")
    assert run(folder, "node", "client.js") == "1,4,16,64 1 1 <svg undefined"
    assert run(folder, "node", "routes.js") == "divergent invalid_value 2 3 3 9 0.5 true 1 1 2"


def test_a_generated_python_client_calls_each_route_with_no_cast(serve: Serve, tmp_path: Path) -> None:
    shutil.copy(CLIENT / "routes.py", tmp_path)
    options = "--meta", "none", "--output-path", "stepsize_client"
    command = "openapi-python-client", "generate", "--path", str(ROOT / "openapi.yaml"), *options
    said = subprocess.run(command, check=True, cwd=tmp_path, capture_output=True, text=True)
    assert "Unable to" not in said.stdout + said.stderr, "a schema was left out of the client"
    run(tmp_path, "mypy", "--strict", "--follow-imports", "silent", "routes.py")
    printed = run(tmp_path, sys.executable, "routes.py", f"http://127.0.0.1:{serve().port}")
    assert printed == "64.0 divergent 1.0 2 1 3 True 9.0 0.5 True 2 1.0"
