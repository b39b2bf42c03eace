"""Reason codes."""

from __future__ import annotations

from clawmark._bridge import call
from clawmark._types import Explanation


def explain(code: str) -> Explanation | None:
    """What a reason code means and what to do about it, unless it is unknown."""
    known = call("explain", code=code)
    return Explanation(**known) if known else None
