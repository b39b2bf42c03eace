"""The cases cover what they must, and their inputs are what they say."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from runner import documents, inputs
from runner.case import Expectation, Step
from runner.catalogue import load_cases
from runner.table import OPERATIONS

ROOT = inputs.CASES.parent.parent
CASES = load_cases()
STEPS = [step for case in CASES for step in case.steps]


def test_every_code_that_is_not_a_hosts_is_required_by_a_case():
    rows = json.loads((ROOT / "schemas/reason-codes.json").read_bytes())
    known = {row["code"] for row in rows if not row["from_host"]}
    # This code needs a file that cannot be removed, which no case can make for a runner that is root. The Rust tests
    # of skills in use cover it.
    known.remove("skill.bytecode")
    assert {code for step in STEPS for code in step.expect.codes} == known


def test_every_operation_has_a_case_that_succeeds():
    assert {case.steps[0].operation for case in CASES if case.steps[0].expect.is_success} == OPERATIONS.keys()


def test_every_parameter_is_given_in_a_case_that_has_a_result():
    declared = {(name, parameter) for name, operation in OPERATIONS.items() for parameter in operation.parameters}
    given = {(step.operation, name) for step in STEPS if not step.expect.argument_error for name in step.arguments}
    assert sorted(declared - given) == []


def test_no_case_passes_on_any_answer():
    def checks_something(step):
        return step.declaration.result.has("reasons") or replace(step.expect, random=()) != Expectation()

    assert [case.title for case in CASES if not any(map(checks_something, case.steps))] == []


def test_a_misspelt_argument_is_refused():
    with pytest.raises(ValueError, match="no parameter peer"):
        Step("verify_bundle", {"peer": {"absent": True}}, Expectation())


@pytest.mark.parametrize("framework", ["miteclaw", "hermes", "openclaw", "claude-cowork", "grok-bot", "custom"])
def test_each_frameworks_profile_is_kept_at_every_step(framework):
    own = [case.steps[0] for case in CASES if case.group == f"framework-{framework}"]
    steps = {"parse_binding", "check_binding", "verify_binding", "project_binding", "new_handoff", "admit_handoff"}
    assert {step.operation for step in own if step.expect.keeps is not None} == steps


def test_titles_are_unique():
    assert [title for title, count in Counter(case.title for case in CASES).items() if count > 1] == []


def test_every_input_can_be_made(tmp_path):
    for number, case in enumerate(CASES):
        for name, described in case.inputs.items():
            path = tmp_path / str(number) / name
            inputs.create(described, path)
            assert path.exists() != ("absent" in described), case.title


@pytest.mark.parametrize(
    ("described", "content"),
    [
        ('{"json": {"b": 1.0, "a": [1E2, -0]}}', b'{"b": 1.0, "a": [1E2, -0]}'),
        ('{"json": {"a": 1, "b": 2}, "set": {"/c~1d": 0.10}, "remove": ["/a"]}', b'{"b": 2, "c/d": 0.10}'),
        ('{"json": {}, "embed": {"/a": {"text": "[1]"}}, "set": {"/a/0": 2}}', b'{"a": [2]}'),
        ('{"text": "a", "bom": true, "encoding": "utf-16-be"}', b"\xfe\xff\0a"),
        ('{"text": "aa", "replace": {"a": "b"}, "pad_to": 3, "zeros_to": 4}', b"ba \0"),
    ],
)
def test_an_input_has_the_bytes_that_it_describes(described, content, tmp_path):
    inputs.create(documents.parse(described), tmp_path / "input")
    assert (tmp_path / "input").read_bytes() == content


@pytest.mark.parametrize(
    "described",
    [
        {"text": "a", "pad-to": 4},
        {"text": "a", "replace": {"b": "c"}},
        {"json": {}, "set": {"/a/b": 1}},
        {"json": {}, "remove": ["/a"]},
        {"zip": "no-such-folder"},
    ],
)
def test_a_mistake_in_an_input_is_not_passed_over(described):
    with pytest.raises((ValueError, LookupError)):
        inputs.content(described)
