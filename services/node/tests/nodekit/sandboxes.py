"""The two sandboxes, as far as this machine has them."""

import json
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from testkit import ROOT, TIMEOUT, clawmark, codes, require, wait_until

from .agents import IMAGE, Bundle

LIMITS = ("memory", "cpu", "processes")


@dataclass
class Outcome:
    """What `clawmark run` said, with reasons cut down to their codes."""

    reasons: list
    warnings: list
    exit_code: int | None
    migrate_to: str | None
    stdout: str
    stderr: str
    left: Bundle | None

    @property
    def value(self):
        """What the agent's function returned."""
        assert self.reasons == [], self.stderr
        return json.loads(self.stdout.splitlines()[-1])


class Sandbox:
    """A sandbox that works here. Tests that are not about a limit run even where that cannot be enforced."""

    def __init__(self, kind, *options):
        self.kind = kind
        self.options = ["--sandbox", kind, *options]
        checks = clawmark("doctor", "--json", *self.options, status=None).json["checks"]
        problems = {check["check"]: check["message"] for check in checks if check["state"] == "problem"}
        self.gaps = [limit for limit in LIMITS if problems.pop(limit, None)]
        require(not problems, f"the {kind} sandbox ({'; '.join(problems.values())})")
        if self.gaps:
            self.options += ["--allow-unenforced", ",".join(self.gaps)]

    def require(self, limit):
        require(limit not in self.gaps, f"cgroups for the {limit} limit of the {self.kind} sandbox")

    def run(self, bundle, owner, *options, peers=(), policy=None, env=None):
        file = bundle.save()
        files = {
            "trust": owner.public,
            "peers": "\n".join(peer.public for peer in peers),
            "policy": json.dumps(policy or {}),
        }
        for name, text in files.items():
            file.with_suffix(f".{name}").write_text(text)
            options += (f"--{name}", file.with_suffix(f".{name}"))
        out = file.with_suffix(".left")
        options += ("--key", owner.file, "--out", out, *self.options)
        result = clawmark("run", file, "--json", *options, status=None, env=env)
        said = result.json
        assert "exit_code" in said, result.text
        assert result.status == (1 if said["reasons"] else 0)
        return Outcome(
            *(codes(said[field]) for field in ("reasons", "warnings")),
            *(said[field] for field in ("exit_code", "migrate_to", "stdout", "stderr")),
            left=Bundle(out.read_bytes()) if out.exists() else None,
        )


@contextmanager
def private_podman():
    """Starts an engine that only this session talks to, and gives the options that lead to it."""
    require(shutil.which("podman"), "podman")
    if subprocess.run(["podman", "image", "exists", IMAGE]).returncode != 0:
        require(shutil.which("mmdebstrap"), f"the image {IMAGE}, or mmdebstrap to build it")
        subprocess.run([ROOT / "services/sandbox/image/build", "podman"], check=True)

    # Not under pytest's folder, since a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        address = f"{folder}/podman.sock"
        command = ["podman", "--cgroup-manager", "cgroupfs", "system", "service", "--time", "0", f"unix://{address}"]
        log = Path(folder, "log")
        with log.open("wb") as stderr:
            engine = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=stderr, cwd=folder)
        try:
            wait_until(lambda: engine.poll() is not None or _answers(address), "podman listens")
            require(engine.poll() is None, f"podman's API service ({' '.join(log.read_text().split())})")
            yield ["--engine", address, *_cgroup_parent()]
        finally:
            engine.terminate()
            engine.wait(TIMEOUT)


def _answers(address):
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(address) == 0


def _cgroup_parent():
    """Keeps containers within the memory that this process was given, where version 1 of cgroups allows that."""
    return ["--cgroup-parent", path] if (path := own_memory_cgroup()) else []


def own_memory_cgroup():
    """Its path within the hierarchy, under version 1."""
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        if "memory" in controllers.split(","):
            return path
    return None
