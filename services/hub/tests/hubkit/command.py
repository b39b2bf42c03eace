"""Running the command, and waiting for things."""

import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]
CLAWMARK = Path(os.environ.get("CLAWMARK", ROOT / "target/debug/clawmark")).resolve()
# Only a test that is failing waits this long, so it can allow for a machine that is very busy.
PATIENCE = 60
SKIPPED = set()


def skip(what):
    """The run then ends with a line `skipped: <what>`, which scripts/test reports."""
    SKIPPED.add(what)
    pytest.skip(what)


def require(condition, what):
    """Without `what` the test is skipped, or in CI fails."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(f"missing: {what}", pytrace=False)
    skip(what)


def environment(**more):
    """Nothing of the developer's. A value of None leaves its variable out."""
    usual = {"PATH": os.environ["PATH"], "HOME": Path.cwd(), "TMPDIR": Path.cwd()}
    return {name: str(value) for name, value in (usual | more).items() if value is not None}


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.stdout, self.stderr
        return json.loads(self.stdout)

    @property
    def text(self):
        return self.stdout + self.stderr


def clawmark(*arguments, status=0, env=None, **popen):
    """Runs the command, and checks its exit status unless `status` is None."""
    command = [CLAWMARK, *map(str, arguments)]
    env = environment(**env or {})
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE, **popen)
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert status in (None, result.status), result.text
    return result


def codes(reasons):
    return [reason["code"] for reason in reasons]


def wait_until(condition, what, patience=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline, pause = time.monotonic() + patience, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.1)
    return value


def race(calls):
    """Makes the calls at one moment, each on a thread of its own, and returns their results in order."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait(PATIENCE)
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
