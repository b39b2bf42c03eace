"""Puts each case to each adapter."""

import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from . import inputs
from .adapter import Adapter, NoReport, Unsupported
from .case import Case
from .documents import Json
from .judge import judge
from .reports import Mismatch, differences

Status = Literal["passed", "failed", "unsupported"]

# What differs from one call to the next, by the operation or the argument that makes it so.
RANDOM = {
    "sign_request": ("/request/nonce", "/request/signature"),
    "encrypt_to": ("/bundle/bundlehash", "/bundle/bytes"),
}


@dataclass
class Outcome:
    case: Case
    adapter: str
    report: Json = None
    mismatches: list[Mismatch] = field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.mismatches:
            return "failed"
        return "unsupported" if self.report is None else "passed"


def run(
    cases: Iterable[Case], adapters: Sequence[Adapter], partial: Collection[str], identical: Sequence[str]
) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory(prefix="clawmark-conformance-") as root:
        for number, case in enumerate(cases):
            # Every adapter gets the same paths, so that reports which name one can still be equal.
            folder = Path(root, str(number))
            outcomes = {each.name: _attempt(case, each, folder, each.name in partial) for each in adapters}
            _require_equal_reports([outcomes[name] for name in identical])
            yield from outcomes.values()


def _attempt(case: Case, adapter: Adapter, folder: Path, is_partial: bool) -> Outcome:
    outcome = Outcome(case, adapter.name)
    folder.mkdir()
    for name, described in case.inputs.items():
        inputs.create(described, folder / name)
    arguments = case.request(lambda place, _: {"path": str(folder / place)})
    try:
        outcome.report = adapter.ask(case.operation, arguments)
        outcome.mismatches += judge(case, outcome.report, folder, is_partial=is_partial)
    except Unsupported:
        if not is_partial:
            outcome.mismatches.append(Mismatch("the answer", "a report", f"{case.operation} is unsupported"))
    except NoReport as failure:
        outcome.mismatches.append(Mismatch("the answer", "a report", str(failure)))
    shutil.rmtree(folder)
    return outcome


def _require_equal_reports(outcomes: Sequence[Outcome]) -> None:
    """Fails each report that differs from the first."""
    reported = [outcome for outcome in outcomes if outcome.report is not None]
    for other in reported[1:]:
        first = reported[0]
        for mismatch in differences(first.report, other.report):
            causes = (first.case.operation, *first.case.arguments)
            if not any(mismatch.subject in RANDOM.get(cause, ()) for cause in causes):
                subject = f"{mismatch.subject}, as {first.adapter} has it"
                other.mismatches.append(replace(mismatch, subject=subject))
