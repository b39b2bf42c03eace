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
from typing import IO, NoReturn, cast

from . import documents, reports
from .documents import Json

_MAX_ANSWER_BYTES = 16 << 20
_LOG_TAIL_BYTES = 300


class NoReport(Exception):
    """The adapter failed. The text says what came in place of a report."""


class Unsupported(Exception):
    """The adapter does not have the operation."""


class Adapter:
    """Starts its command when it is first asked, and again after any failure."""

    def __init__(self, name: str, command: Sequence[str], timeout: float) -> None:
        self.name = name
        self._command = command
        self._timeout = timeout
        self._ids = itertools.count(1)
        self._process: _Process | None = None

    def ask(self, operation: str, arguments: Mapping[str, Json]) -> Json:
        """The normalised report."""
        request_id = next(self._ids)
        request = documents.write({"id": request_id, "operation": operation, "arguments": arguments})
        self._process = self._process or _Process(self._command)
        try:
            return _report_in(self._process.exchange(request.encode() + b"\n", self._timeout), request_id)
        except (NoReport, KeyboardInterrupt):
            self._stop(patience=0)
            raise

    def close(self) -> None:
        self._stop(patience=self._timeout)

    def _stop(self, patience: float) -> None:
        if self._process:
            self._process.stop(patience)
            self._process = None


def _report_in(line: bytes, request_id: int) -> Json:
    try:
        answer = json.loads(line.decode(), object_pairs_hook=documents.unique_members, parse_constant=_refuse)
        report = reports.normalised(documents.follow(answer, ["report"]))
    except (ValueError, RecursionError) as error:
        raise NoReport(f"garbage ({error}): {line.decode(errors='replace').strip()}") from error
    if not isinstance(answer, dict):
        raise NoReport(f"an answer that is no object: {reports.shown(answer)}")
    if any(reports.differences(request_id, answer.get("id"))):
        raise NoReport(f"the id {reports.shown(answer.get('id'))} in answer to request {request_id}")
    if answer.get("error") is not None:
        raise NoReport(f"an error: {answer['error']}")
    if answer.get("unsupported") is True and report is None:
        raise Unsupported
    if answer.get("unsupported") or not isinstance(report, dict):
        raise NoReport(f"an answer of no known form: {reports.shown(answer)}")
    return report


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


class _Process:
    def __init__(self, command: Sequence[str]) -> None:
        # A file, unlike a pipe, never fills up; and a log that we do not pass on cannot steer the terminal.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, start_new_session=True
            )
        except OSError as error:
            self._log.close()
            raise NoReport(f"a command that does not start: {error}") from error
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._relay, daemon=True).start()

    def exchange(self, request: bytes, timeout: float) -> bytes:
        self._requests.put(request)
        try:
            line = self._answers.get(timeout=timeout)
        except queue.Empty:
            raise NoReport(f"no answer within {timeout:g} s{self._last_words()}") from None
        if not line:
            raise NoReport(f"{self._ending(timeout)}{self._last_words()}")
        if len(line) >= _MAX_ANSWER_BYTES:
            raise NoReport(f"an answer past {_MAX_ANSWER_BYTES >> 20} MiB")
        return line

    def stop(self, patience: float) -> None:
        self._requests.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(patience)
        # The whole group, because the command may be a wrapper around the process that hangs.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._log.close()

    def _relay(self) -> None:
        """Does all that can block, so that the timeout covers writing too. An empty line means the end."""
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

    def _last_words(self) -> str:
        log = self._log.fileno()
        tail = os.pread(log, _LOG_TAIL_BYTES, max(0, os.fstat(log).st_size - _LOG_TAIL_BYTES))
        return f"; its log ends: {tail.decode(errors='replace').strip()}" if tail.strip() else ""
