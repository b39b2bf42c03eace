"""The ways in which an operation ends."""

from collections.abc import Iterable

Report = dict[str, object]


class Rejected(Exception):
    """A fault that ends the check."""

    def __init__(self, code: str, why: str) -> None:
        super().__init__(f"{code}: {why}")
        self.code = code


class Mistake(Exception):
    """A fault in what the caller vouches for, such as a policy. It is an error, never a verdict."""


def report(codes: Iterable[str], **details: object) -> Report:
    reasons = [{"code": code} for code in sorted(set(codes))]
    return {"verdict": "rejected" if reasons else "accepted", "reasons": reasons, **details}
