"""An adapter's process, and the exchange of one request for one answer."""

import contextlib
import itertools
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NoReturn, cast

from . import documents, reports
from .documents import Json
from .table import OPERATIONS

_MAX_ANSWER_BYTES = 16 << 20
_LOG_TAIL_BYTES = 300
# Variables that begin like this tell Clawmark where the user's own keys, settings and agents are.
_USER_VARIABLES = ("CLAWP2P_", "OPENCLAW_", "HERMES_")


class AdapterError(Exception):
    """The adapter failed. The text says what came in place of an answer."""


class Unsupported(Exception):
    """The implementation does not offer the operation, or one of the arguments."""


@dataclass
class ArgumentError(Exception):
    """The implementation deliberately refused an argument. Unlike an `AdapterError`, this can be the right answer."""

    argument: str | None
    message: str


def isolated_environment(home: Path) -> dict[str, str]:
    """This process's variables, changed so that an adapter sees nothing of the user's own setup."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_USER_VARIABLES)}
    # An adapter's toolchain may live in the user's cache, which must not move with the home folder.
    cache = kept.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
    return kept | {"HOME": str(home), "XDG_CACHE_HOME": cache}


class Adapter:
    """Starts its command when it is first asked, and again after any failure."""

    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str], timeout: float) -> None:
        self.name = name
        self._command = command
        self._environment = environment
        self._timeout = timeout
        self._ids = itertools.count(1)
        self._process: _Process | None = None

    def ask(self, operation: str, arguments: Mapping[str, Json]) -> Json:
        """Returns the normalised report, or raises one of the three exceptions above."""
        request_id = next(self._ids)
        request = documents.write({"id": request_id, "operation": operation, "arguments": arguments})
        self._process = self._process or _Process(self._command, self._environment)
        try:
            line = self._process.exchange(request.encode() + b"\n", self._timeout)
            return _report_in(line, request_id, operation)
        except (AdapterError, KeyboardInterrupt):
            self._stop(timeout=0)
            raise

    def close(self) -> None:
        self._stop(timeout=self._timeout)

    def _stop(self, timeout: float) -> None:
        if self._process:
            self._process.stop(timeout)
            self._process = None


def _report_in(line: bytes, request_id: int, operation: str) -> Json:
    try:
        answer = json.loads(line.decode(), object_pairs_hook=documents.unique_members, parse_constant=_refuse)
        report = reports.normalised(documents.follow(answer, ["report"]), OPERATIONS[operation].result)
    except (ValueError, RecursionError) as error:
        raise AdapterError(f"garbage ({error}): {line.decode(errors='replace').strip()}") from error
    if not isinstance(answer, dict):
        raise AdapterError(f"an answer that is no object: {reports.shown(answer)}")
    if any(reports.differences(request_id, answer.get("id"))):
        raise AdapterError(f"the id {reports.shown(answer.get('id'))} in answer to request {request_id}")
    if answer.get("error") is not None:
        raise AdapterError(f"an error: {answer['error']}")
    match [(key, answer[key]) for key in ("report", "unsupported", "argument_error") if key in answer]:
        case [("report", _)]:
            return report
        case [("unsupported", True)]:
            raise Unsupported
        case [("argument_error", {"message": str(message)} as refusal)]:
            name = refusal.get("argument")
            raise ArgumentError(None if name is None else str(name), message)
    raise AdapterError(f"an answer of no known form: {reports.shown(answer)}")


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


class _Process:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        # The log goes to a file: a pipe could fill up, and escape codes in it must not reach the terminal.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise AdapterError(f"a command that does not start: {error}") from error
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._relay, daemon=True).start()

    def exchange(self, request: bytes, timeout: float) -> bytes:
        self._requests.put(request)
        try:
            line = self._answers.get(timeout=timeout)
        except queue.Empty:
            raise AdapterError(f"no answer within {timeout:g} s{self._log_tail()}") from None
        if not line:
            raise AdapterError(f"{self._ending(timeout)}{self._log_tail()}")
        if len(line) >= _MAX_ANSWER_BYTES:
            raise AdapterError(f"an answer past {_MAX_ANSWER_BYTES >> 20} MiB")
        return line

    def stop(self, timeout: float) -> None:
        self._requests.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout)
        # Kill the whole process group, because the command may be a wrapper around the process that hangs.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._log.close()

    def _relay(self) -> None:
        """Writes and reads on its own thread, so that the timeout covers both. Empty bytes mark the end."""
        stdin, stdout = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        with contextlib.suppress(OSError), stdout, stdin:
            while request := self._requests.get():
                stdin.write(request)
                stdin.flush()
                self._answers.put(stdout.readline(_MAX_ANSWER_BYTES))
        self._answers.put(b"")

    def _ending(self, timeout: float) -> str:
        try:
            status = self._child.wait(timeout)
        except subprocess.TimeoutExpired:
            return "no answer, and a closed pipe"
        return f"no answer, and a crash with signal {-status}" if status < 0 else f"no answer, and exit status {status}"

    def _log_tail(self) -> str:
        log = self._log.fileno()
        tail = os.pread(log, _LOG_TAIL_BYTES, max(0, os.fstat(log).st_size - _LOG_TAIL_BYTES))
        return f"; its log ends: {tail.decode(errors='replace').strip()}" if tail.strip() else ""
