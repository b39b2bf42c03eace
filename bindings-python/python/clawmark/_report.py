"""What every report has."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from clawmark._record import Record

if TYPE_CHECKING:
    from typing_extensions import Self

    from clawmark._types import Reason, Verdict


class Report(Record):
    """A verdict with every independent reason for it. A rejected report is falsy."""

    # Each report declares these again, where their types can be resolved at run time.
    if TYPE_CHECKING:
        verdict: Verdict
        reasons: list[Reason]

    def __bool__(self) -> bool:
        return self.verdict == "accepted"

    def has(self, code: str) -> bool:
        """Whether some reason has this code."""
        return any(reason.code == code for reason in self.reasons)

    def raise_if_rejected(self) -> Self:
        """Raises `RejectedError`, or returns this report."""
        if not self:
            raise RejectedError(self)
        return self

    def __str__(self) -> str:
        lines = [str(self.verdict)]
        for reason in self.reasons:
            lines.append(f"  {reason.code}: {reason.message}")
            if reason.hint:
                lines.append(f"    hint: {reason.hint}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        codes = ", ".join(dict.fromkeys(str(reason.code) for reason in self.reasons))
        return f"<{type(self).__name__} {self.verdict}{codes and ': '}{codes}>"


class NoVerdict(Record):
    """A finding that has no verdict, so that `if result:` must not pass for a check."""

    def __bool__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} has no verdict: test a field, such as `intact`, `look` or `action`")


class RejectedError(Exception):
    """A rejected report, as an exception."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report
        self.reasons = report.reasons
