"""No conformance case can provoke a code that only a host gives, so the services' suites must."""

import ast
import json

from nodekit import ROOT


def expected_texts():
    """The texts in their assertions, and in the tables of cases that feed them."""
    for file in ROOT.glob("services/*/tests/test_*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            for holder in [node] if isinstance(node, ast.Assert) else getattr(node, "decorator_list", []):
                yield from (part.value for part in ast.walk(holder) if isinstance(part, ast.Constant))


def test_every_code_that_a_host_gives_is_asserted_somewhere():
    catalogue = json.loads((ROOT / "schemas/reason-codes.json").read_text())
    from_host = {entry["code"] for entry in catalogue if entry["from_host"]}
    assert from_host
    assert from_host - set(expected_texts()) == set()
