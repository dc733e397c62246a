"""openapi.yaml, in the hands of tools that know nothing else about the service."""

import json
import shutil
import subprocess
from pathlib import Path

from conftest import ROOT

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_5xx_and_no_reply_outside_its_schema(serve, tmp_path):
    server = serve("--max-work-seconds", "0.2")
    command = ["schemathesis", "run", ROOT / "openapi.yaml", "--url", f"http://127.0.0.1:{server.port}"]
    options = ["--checks", CHECKS, "--seed", "1", "--max-examples", "40", "--phases", "examples,coverage,fuzzing"]
    subprocess.run([*command, *options, "--suppress-health-check", "all"], check=True, cwd=tmp_path)


def test_a_generated_typescript_client_compiles_and_fetches_a_trajectory(serve, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "client", tmp_path / "client")

    def run(*command):
        return subprocess.run(command, check=True, cwd=folder, stdout=subprocess.PIPE, text=True).stdout

    run("npm", "ci", "--no-audit", "--no-fund")
    run("npx", "openapi-typescript", ROOT / "openapi.yaml", "--output", "schema.d.ts")
    run("npx", "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "client.ts")
    printed = json.loads(run("node", "client.js", f"http://127.0.0.1:{serve().port}"))
    assert printed == {"path": [1, -2, 4, -8], "behavior": "divergent", "refusal": "invalid_value"}
