"""What the sandbox asks of Docker. A stand-in answers as Docker's API description says, and starts no container."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from nodekit import clawmark, require
from nodekit.servers import UnixServer
from testkit import CLAWMARK

ROOTLESS = "name=rootless"


@pytest.fixture
def folder():
    """Not under pytest's folder, since a socket's path must be short."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def examine(folder, component="Engine", security_options=()):
    """What `doctor` says of the sandbox, and the requests that the engine got."""
    replies = {
        "/version": {"ApiVersion": "1.47", "Components": [{"Name": component, "Version": "1"}]},
        "/info": {"SecurityOptions": ["name=seccomp,profile=builtin", *security_options]},
        "/containers/json": [],
        "/images/clawp2p/agent-base:0.1/json": {"Config": {}},
    }

    def answer(request):
        route = request.path.removeprefix("/v1.47").partition("?")[0]
        return (200, replies[route]) if route in replies else (500, {"message": "this engine starts nothing"})

    engine = UnixServer(answer, folder / "engine.sock")
    try:
        said = clawmark("doctor", "--json", "--sandbox", "container", "--engine", folder / "engine.sock", status=1)
    finally:
        engine.close()
    return said.json["checks"][0], engine.requests


def test_every_request_after_the_first_names_the_agreed_version(folder):
    finding, (first, *others) = examine(folder)
    assert "this engine starts nothing" in finding["message"]
    assert first.path == "/version"
    assert {request.path.split("/")[1] for request in others} == {"v1.47"}


@pytest.mark.parametrize(
    ("component", "option", "mode"), [("Engine", "name=userns", "host"), ("Podman Engine", ROOTLESS, "keep-id")]
)
def test_a_container_has_the_hosts_ids_whatever_the_engines_default(folder, component, option, mode):
    _, requests = examine(folder, component, [option])
    walls = json.loads(requests[-1].body)["HostConfig"]
    assert (walls["UsernsMode"], walls["IpcMode"]) == (mode, "private")


def test_rootless_docker_is_refused_by_name(folder):
    finding, requests = examine(folder, security_options=[ROOTLESS])
    assert "rootless Docker" in finding["message"]
    assert {request.method for request in requests} == {"GET"}


def test_a_user_who_may_not_use_the_socket_is_told_so(folder):
    require(os.geteuid() == 0, "root, to run a command as another user")
    folder.chmod(0o1777)
    engine = UnixServer(None, folder / "engine.sock")
    (folder / "engine.sock").chmod(0o660)
    as_user = {"program": shutil.copy(CLAWMARK, folder), "user": 61_234, "group": 61_234, "extra_groups": []}
    options = ["--sandbox", "container", "--engine", folder / "engine.sock", "--json"]
    try:
        said = clawmark("doctor", *options, env={"HOME": folder, "TMPDIR": folder}, cwd=folder, status=1, **as_user)
    finally:
        engine.close()
    finding = said.json["checks"][0]
    assert "Permission denied" in finding["message"]
    assert "group docker" in finding["hint"]
