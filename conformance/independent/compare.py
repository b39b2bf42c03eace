"""Give generated cases to an adapter and to the independent verifier, and fail where they differ."""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from adapter import OPERATIONS, answer
from mutants import Case, generate
from verifier.jsontext import parse, write

DEFAULT_CASES = 2000
ANSWER_SECONDS = 30
FAILURES_SHOWN = 20
MIN_ACCEPTED_SHARE = 0.1
MIN_CODES = 50


@dataclass(frozen=True)
class Opinion:
    """The part of an answer on which two implementations have to agree."""

    verdict: str
    codes: tuple[str, ...] = ()
    details: tuple[object, ...] = ()

    @classmethod
    def of(cls, reply: dict[str, Any], case: Case) -> "Opinion":
        if not (report := reply.get("report")):
            return cls(next((key for key in ("unsupported", "argument_error") if key in reply), "error"))
        codes = {reason["code"] for reason in report.get("reasons") or []}
        if case.damaged_zip:
            codes = {"archive.*" if code.startswith("archive.") else code for code in codes}
        return cls(report["verdict"], tuple(sorted(codes)), _details(report) if not codes else ())


def _details(report: dict[str, Any]) -> tuple[object, ...]:
    profile = (report.get("binding") or {}).get("json")
    assurance = (report.get("receipt") or {}).get("assurance")
    return report.get("marketplace"), assurance, report.get("digest"), profile and write(parse(profile))


class Adapter:
    """The program under test."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._process, self._requests, self._answers = process, process.stdin, process.stdout

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """Raises ConnectionError if the adapter crashes, hangs or leaves the protocol."""
        watchdog = threading.Timer(ANSWER_SECONDS, self._process.kill)
        watchdog.start()
        try:
            self._requests.write(json.dumps(request).encode() + b"\n")
            self._requests.flush()
            reply = json.loads(self._answers.readline())
        except ValueError as error:
            raise ConnectionError("no answer in JSON") from error
        finally:
            watchdog.cancel()
        if not isinstance(reply, dict) or reply.get("id") != request["id"]:
            raise ConnectionError("an answer to another request")
        return reply


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    asked: Counter[str] = field(default_factory=Counter)
    accepted: Counter[str] = field(default_factory=Counter)
    codes: set[str] = field(default_factory=set)

    def agree(self, case: Case, opinion: Opinion) -> None:
        self.passed += 1
        self.asked[case.operation] += 1
        self.accepted[case.operation] += opinion.verdict == "accepted"
        self.codes.update(code for code in opinion.codes if code != "archive.*")

    def fail(self, message: str) -> None:
        self.failed += 1
        if self.failed <= FAILURES_SHOWN:
            print(f"FAIL {message}")

    def require_reach(self) -> None:
        """Agreement means little if nearly everything is rejected, or always for the same few reasons."""
        for operation in OPERATIONS:
            print(f"{operation}: agreed on {self.asked[operation]}, of which {self.accepted[operation]} accepted")
            if self.accepted[operation] <= MIN_ACCEPTED_SHARE * self.asked[operation]:
                self.fail(f"too few cases of {operation} were accepted")
        print(f"{len(self.codes)} distinct codes")
        if len(self.codes) < MIN_CODES:
            self.fail(f"fewer than {MIN_CODES} distinct codes were reached")


def write_request(number: int, case: Case, folder: Path) -> dict[str, Any]:
    arguments: dict[str, object] = dict(case.arguments)
    for name, value in case.arguments.items():
        if isinstance(value, bytes):
            path = folder / name
            path.unlink(missing_ok=True)  # Some file systems flush a file that is overwritten in place.
            path.write_bytes(value)
            arguments[name] = {"path": str(path)}
    return {"id": number, "operation": case.operation, "arguments": arguments}


def compare(options: argparse.Namespace, adapter: Adapter, folder: Path) -> Tally:
    tally = Tally()
    for number in range(options.cases) if options.only is None else [options.only]:
        case = generate(options.seed, number)
        request = write_request(number, case, folder)
        again = [sys.executable, sys.argv[0], f"--seed={options.seed}", f"--only={number}", "--", *options.command]
        title = f"case {number}, {case.operation}: {'; '.join(case.changes)}\n  reproduce:   {shlex.join(again)}"
        if options.only is not None:
            print(json.dumps(request))
        try:
            theirs = Opinion.of(adapter.ask(request), case)
        except ConnectionError as error:
            tally.fail(f"{title}\n  adapter:     {error}")
            break
        ours = Opinion.of(answer(request), case)
        if theirs == ours:
            tally.agree(case, ours)
        else:
            tally.fail(f"{title}\n  adapter:     {theirs}\n  independent: {ours}")
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=DEFAULT_CASES, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: %(default)s")
    parser.add_argument("--only", type=int, metavar="NUMBER", help="run one case, print its request and keep its files")
    parser.add_argument("command", nargs="+", help="the adapter's command, after --")
    options = parser.parse_args()

    process = subprocess.Popen(options.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    try:
        if options.only is None:
            with tempfile.TemporaryDirectory() as folder:
                tally = compare(options, Adapter(process), Path(folder))
            tally.require_reach()
        else:
            tally = compare(options, Adapter(process), Path(tempfile.mkdtemp(prefix="clawmark-case-")))
    finally:
        stop(process)
    print(f"{tally.passed} passed, {tally.failed} failed")
    return 1 if tally.failed else 0


def stop(process: "subprocess.Popen[bytes]") -> None:
    try:
        process.communicate(timeout=ANSWER_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()


if __name__ == "__main__":
    sys.exit(main())
