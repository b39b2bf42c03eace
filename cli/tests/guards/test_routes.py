"""The docs' table of routes is made from the marks on the other tests. CLAWMARK_UPDATE_SNAPSHOTS=1 writes it."""

import importlib
import inspect
import os
import re
from collections import defaultdict
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs/using/protect.md"
GENERATED = re.compile(r"(?<=<!-- routes -->\n).*(?=<!-- end of routes -->)", re.DOTALL)
FRAMEWORKS = {"openclaw": "OpenClaw", "hermes": "Hermes", "claude_code": "Claude Code", "codex": "Codex"}
# The routes that most frameworks have come first, in this order.
COMMON = [
    *("description", "picked by the model", "typed by the user", "preloaded", "scheduled job", "sub-agent"),
    *("file-reading tool", "shell", "inline shell", "project skill", "plugin skill", "changed while running"),
    *("renamed", "self-approval", "guard missing", "guard hangs"),
]

# The routes that exist, and have no test.
UNTESTED = [("project skill", "Hermes")]


def routes_of(test):
    marks = list(getattr(test, "pytestmark", []))
    for mark in [mark for mark in marks if mark.name == "parametrize"]:
        marks += [each for case in mark.args[1] for each in getattr(case, "marks", [])]
    return [mark.args for mark in marks if mark.name == "route"]


def render():
    outcomes, reasons = defaultdict(lambda: defaultdict(set)), []
    for module, title in FRAMEWORKS.items():
        for _, test in inspect.getmembers(importlib.import_module(f"test_{module}"), inspect.isfunction):
            for name, outcome in routes_of(test):
                outcomes[name][title].add("**open**" if outcome == "open" else outcome)
                if outcome == "open":
                    reasons.append(f"- **{title}, {name}.** {' '.join(test.__doc__.split())}\n")
    for name, title in UNTESTED:
        outcomes[name][title].add("not tested")
    rows = [["route", *FRAMEWORKS.values()], ["---"] * (len(FRAMEWORKS) + 1)]
    for name in [*COMMON, *sorted(outcomes.keys() - COMMON)]:
        rows.append([name, *(", or ".join(sorted(outcomes[name][title])) or "-" for title in FRAMEWORKS.values())])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\nThe open routes:\n\n" + "".join(reasons)


def test_the_docs_promise_what_is_tested():
    if os.environ.get("CLAWMARK_UPDATE_SNAPSHOTS"):
        PAGE.write_text(GENERATED.sub(lambda _: render(), PAGE.read_text()))
    assert GENERATED.search(PAGE.read_text())[0] == render()
