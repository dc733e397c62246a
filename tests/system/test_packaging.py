"""The ways of installing give a program that works outside the checkout."""

import json
import os
import subprocess
import tarfile

from conftest import ROOT, SMALL, send

# Unoptimised, and with the dependencies that are built already: what is checked is that no file is missing.
INSTALL = [
    "cargo",
    "install",
    "--locked",
    "--debug",
    "--config",
    "profile.dev.opt-level=0",
    "--target-dir",
    ROOT / "target",
]


def check_installed(serve, folder):
    server = serve(program=str(folder / "bin/stepsize"), cwd=folder)
    assert json.loads(send(server.port, "/classify", SMALL)[1])["case"] == "B"
    pages = "/", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml", "/presets"
    assert {send(server.port, page)[0] for page in pages} == {200}


def test_install_from_git(serve, tmp_path):
    subprocess.run([*INSTALL, "--root", tmp_path, "--git", ROOT.as_uri()], check=True)
    check_installed(serve, tmp_path)


def test_install_from_the_package(serve, tmp_path):
    packing = ["cargo", "package", "--locked", "--no-verify", "--allow-dirty", "--target-dir", tmp_path]
    subprocess.run(packing, check=True, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("package/*.crate"))) as crate:
        crate.extractall(tmp_path / "source", filter="data")
    source = next((tmp_path / "source").iterdir())
    # A package's files all carry one old date, which would pass for "not changed since the last build".
    for file in source.rglob("*"):
        os.utime(file)
    subprocess.run([*INSTALL, "--root", tmp_path, "--path", source], check=True)
    check_installed(serve, tmp_path)
