"""Bundles of the exchange."""

from typing import Any

from verifier.exchange import LABEL, MAX_BYTES, check_exchange_bundle
from verifier.jsontext import parse, write
from verifier.outcome import Rejected

from .case import OWNER, SAMPLES, Case
from .documents import edit, serialise

LISTS = ["files", "entrypoints", "compatibility", "dependencies", "related_artifacts"]
PATHS = [
    "skill.MD",
    "SKILL.md/a",
    "docs",
    "docs2",
    "a/../b",
    "/a",
    "a/",
    "a\\b",
    "c:a",
    "a\x85",
    "a/.GIT/b",
    ".github/a",
]


def exchange_case(case: Case) -> None:
    case.operation = "check_exchange_bundle"
    bundle: Any = parse((SAMPLES / "fixtures/exchange/bundle.json").read_text(encoding="utf-8"))
    if case.chance(0.2):
        bundle["manifest"]["files"][-1]["path"] = case.choose("path", PATHS)
    edit(case, case.pick(bundle["manifest"][case.choose("in", LISTS)]), (0, 0, 1))
    edit(case, bundle, (0, 0, 1, 2))
    if case.chance(0.5):
        _sign(case, bundle)
        edit(case, bundle, (0, 0, 1))
    case.arguments["bundle"] = serialise(case, bundle, 0.15, MAX_BYTES)


def _sign(case: Case, bundle: Any) -> None:
    try:
        digest = check_exchange_bundle(write(bundle).encode()).get("digest")
    except Rejected:
        digest = None
    bundle["signature"] = {"key": OWNER.key, "value": OWNER.sign(f"{LABEL} {case.note('signed', digest)}")}
