"""The outcomes, as text for people and as JSON for scripts."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from .reports import Mismatch
from .suite import Outcome, idle_adapters

_MISMATCHES_SHOWN = 5
_CHARACTERS_SHOWN = 500
_CONTEXT_SHOWN = 60


def as_text(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    failures = [line for outcome in outcomes if outcome.status == "failed" for line in _failure(outcome)]
    idle = [line for name in idle_adapters(outcomes) for line in ("", f"FAILED {name}  passed no case")]
    lines = [*_matrix(outcomes), *failures, *idle, "", f"{counts['passed']} passed, {counts['failed']} failed"]
    return "\n".join(map(_escaped, lines))


def as_json(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    results = [
        {
            "group": outcome.case.group,
            "case": outcome.case.name,
            "adapter": outcome.adapter,
            "status": outcome.status,
            "mismatches": [asdict(mismatch) for mismatch in outcome.mismatches],
        }
        for outcome in outcomes
    ]
    totals = {"passed": counts["passed"], "failed": counts["failed"], "unsupported": counts["unsupported"]}
    return json.dumps({**totals, "passed_nothing": idle_adapters(outcomes), "results": results}, indent=2)


def _matrix(outcomes: Sequence[Outcome]) -> Iterator[str]:
    groups: dict[str, dict[str, list[Outcome]]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.case.group, {}).setdefault(outcome.adapter, []).append(outcome)
    rows = [["", *dict.fromkeys(outcome.adapter for outcome in outcomes)]]
    rows += [[group, *map(_cell, by_adapter.values())] for group, by_adapter in groups.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "   ".join(map(str.ljust, row, widths)).rstrip()


def _cell(outcomes: Iterable[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    notes = [f"{counts[status]} {status}" for status in ("failed", "unsupported") if counts[status]]
    return ", ".join([f"{counts['passed']}/{counts.total()}", *notes])


def _failure(outcome: Outcome) -> Iterator[str]:
    yield ""
    yield f"FAILED {outcome.adapter}  {outcome.case.title}"
    for mismatch in outcome.mismatches[:_MISMATCHES_SHOWN]:
        expected, found = _excerpts(mismatch)
        yield f"  {_excerpt(mismatch.subject, 0)}"
        yield f"    expected  {expected}"
        yield f"    found     {found}"
    if len(outcome.mismatches) > _MISMATCHES_SHOWN:
        yield f"  and {len(outcome.mismatches) - _MISMATCHES_SHOWN} more, which --json lists"


def _excerpts(mismatch: Mismatch) -> tuple[str, str]:
    """Long texts are cut to where they begin to differ."""
    expected, found = mismatch.expected, mismatch.found
    shortest, longest = sorted([len(expected), len(found)])
    shared = next((index for index in range(shortest) if expected[index] != found[index]), shortest)
    start = max(0, shared - _CONTEXT_SHOWN) if longest > _CHARACTERS_SHOWN else 0
    return _excerpt(expected, start), _excerpt(found, start)


def _excerpt(text: str, start: int) -> str:
    end = start + _CHARACTERS_SHOWN
    return ("..." if start else "") + text[start:end] + ("..." if len(text) > end else "")


def _escaped(line: str) -> str:
    """Escapes all but printable ASCII. That disarms terminal codes, and shows how texts that look alike differ."""
    return "".join(character if " " <= character <= "~" else ascii(character)[1:-1] for character in line)
