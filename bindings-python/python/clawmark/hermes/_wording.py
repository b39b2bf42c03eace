"""What a person, or the model, is told of a skill."""

from __future__ import annotations

import shlex

import clawmark

_MOST_REASONS = 8


def printable(text: str) -> str:
    """A skill's author chooses its names, and must not be able to steer a terminal or forge a line with them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def cause(error: BaseException) -> str:
    # The core's message for a file names it already, and `OSError` would do so again.
    if isinstance(error, OSError) and error.strerror and str(error.filename) in error.strerror:
        return printable(error.strerror)
    return printable(str(error) or type(error).__name__)


def standing(report: clawmark.SkillReport) -> str:
    if report.approved:
        return f"{report.status}, approved"
    return f"{report.status}, changed" if report.since_approval else str(report.status)


def reasons(report: clawmark.SkillReport) -> list[str]:
    shown = report.reasons[:_MOST_REASONS]
    lines = [printable(f"{reason.code}: {reason.message}") for reason in shown]
    if more := len(report.reasons) - len(shown):
        lines.append(f"And {more} more.")
    return lines + list(dict.fromkeys(printable(reason.hint) for reason in shown if reason.hint))


def is_approvable(report: clawmark.SkillReport) -> bool:
    """Whether approval is worth suggesting. The core decides when it is tried."""
    return bool(report.digest) and report.status in ("unsigned", "untrusted")


def next_step(report: clawmark.SkillReport, name: str) -> str:
    """For a skill that is in place, and rejected."""
    if is_approvable(report):
        return (
            f"If they have read it and trust it, they can run: hermes clawmark approve {printable(shlex.quote(name))}"
        )
    return "It cannot be approved. They can replace it with a sound copy: hermes clawmark install FOLDER --replace"
