"""Each kind of expectation passes a right report, and fails a wrong one."""

from pathlib import Path

import pytest
from runner import documents, inputs
from runner.adapter import ArgumentError
from runner.case import Expectation, Step
from runner.judge import judge, judge_argument_error, snapshot
from runner.reports import differences, normalised
from runner.run import Run
from runner.table import OPERATIONS

ACCEPTED = {"verdict": "accepted", "reasons": []}


def passes(expect, report, arguments=None, folder=Path(), is_partial=False, operation="check_binding"):
    step = Step(operation, arguments or {}, Expectation(**{"verdict": "accepted", **expect}))
    report = normalised(ACCEPTED | report, step.declaration.result)
    return not list(judge(step, report, Run(folder), is_partial=is_partial))


@pytest.mark.parametrize(("codes", "is_right"), [("ab", True), ("baa", True), ("a", False), ("abc", False)])
def test_codes_are_an_exact_set(codes, is_right):
    assert passes({"codes": ["a", "b"]}, {"reasons": [{"code": code} for code in codes]}) == is_right


@pytest.mark.parametrize("reasons", [None, "", [1], [{"code": []}], [{"code": "a"}]])
def test_an_acceptance_has_an_empty_list_of_reasons(reasons):
    assert not passes({}, {"reasons": reasons})


def test_message_mentions():
    expect = {"codes": ["a"], "message_mentions": "Finder"}
    assert passes(expect, {"reasons": [{"code": "a", "hint": "It is Finder's."}]})
    assert not passes(expect, {"reasons": [{"code": "a"}]})
    assert passes(expect, {"reasons": [{"code": "a"}]}, is_partial=True)
    assert not passes(expect, {"reasons": [{"code": "a", "hint": "Other."}]}, is_partial=True)


def test_never_prints():
    assert passes({"never_prints": "C:\\Zoë"}, {"notes": ["a path"]})
    assert not passes({"never_prints": "C:\\Zoë"}, {"notes": ["at C:\\Zoë\\crab"]})


def test_values():
    expect = {"values": {"/a_b/json/c": 1, "/gone": None}}
    assert passes(expect, {"aB": {"json": '{"c": 1.0}'}, "gone": None})
    assert not passes(expect, {"aB": {"json": '{"c": 1}'}, "gone": False})
    assert not passes(expect, {})
    assert passes(expect, {}, is_partial=True)
    assert not passes(expect, {"aB": {"json": '{"c": 2}'}}, is_partial=True)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (1, True),
        (2**53 + 1, float(2**53)),
        ("1", 1),
        ('{"a":1}', '{"a": 1}'),
        ([], None),
        ([1], [1, 1]),
        ({}, {"a": 0}),
    ],
)
def test_what_differs(left, right):
    assert list(differences(left, right))
    assert list(differences(right, left))


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ('{"b":1.0,"a":[{"y":null,"x":"\\u00e9"}],"state":"new","added":true}', True),
        ('{"added":true,"b":1.0,"a":[{"y":null,"x":"é"}],"state":"new"}', True),
        ('{"b":1,"a":[{"y":null,"x":"é"}],"state":"new","added":true}', False),
        ('{"b":1.0,"a":[{"x":"é","y":null}],"state":"new","added":true}', False),
        ('{"b":1.0,"a":[{"x":"é"}],"state":"new","added":true}', False),
        ('{"b":1.0,"a":[{"y":null,"x":"é"}],"state":"old","added":true}', False),
        ('{"b":1.0,"a":[{"y":null,"x":"é"}],"state":"new"}', False),
        ('{"b":1.0,"a":[{"y":null,"x":"é"}],"state":"new","added":true,"stale":0}', False),
        ("{", False),
        (None, False),
    ],
)
def test_a_profile_is_kept_but_for_the_stated_edits(text, is_kept):
    profile = {"text": '{"b": 1.0, "a": [{"y": null, "x": "é"}], "state": "old", "stale": 0}'}
    edits = {"set": {"/state": "new", "/added": True}, "remove": ["/stale"]}
    assert passes({"keeps": edits}, {"binding": {"json": text}}, {"profile": profile}) == is_kept


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_what_is_written(form, tmp_path):
    def holds(**expect):
        return passes(
            expect,
            {"verdict": expect.get("verdict", "accepted")},
            {"out": {"absent": True}},
            tmp_path,
            operation="unpack_bundle",
        )

    assert holds(verdict="rejected")
    assert not holds()
    inputs.create({form: None, "with": {"a": {"text": "1"}, "manifest.json": {"json": {"n": 1}}}}, tmp_path / "out")
    assert holds(writes={"a": {"text": "1"}, "b": None}, writes_manifest=documents.parse('{"/n": 1}'))
    assert not holds(verdict="rejected")
    assert not holds(writes={"a": {"text": "2"}})
    assert not holds(writes={"a": None})
    assert not holds(writes_manifest={"/n": 2})


def test_times_are_compared_to_the_millisecond():
    def at(fraction, key="expiresAt"):
        return normalised({key: f"2026-08-28T00:00:00{fraction}Z"}, OPERATIONS["sign_approval"].result)

    assert at("") == at(".000") and at(".5") == at(".500999")
    assert at(".5") != at(".501")
    assert at("", "destination") != at(".000", "destination"), "the schema does not call this one a time"


def test_the_keys_of_a_map_keep_their_spelling():
    def report(field, key):
        return normalised({"bundle": {"manifest": {field: [{key: "a"}]}}}, OPERATIONS["check_exchange_bundle"].result)

    assert report("entrypoints", "main_file") != report("entrypoints", "mainFile")
    assert report("dependencies", "version_constraint") == report("dependencies", "versionConstraint")


def test_a_partial_adapter_may_not_leave_out_the_whole_result():
    step = Step("write_public_key", {}, Expectation(values={"": "a key"}))
    assert list(judge(step, None, Run(Path()), is_partial=True))


@pytest.mark.parametrize(("field", "right", "wrong"), [("same_as", "a", "b"), ("differs_from", "b", "a")])
def test_a_value_is_compared_with_an_earlier_one(field, right, wrong):
    run = Run(Path(), [(Step("generate_key", {}, Expectation()), {"public_key": "a"})])
    step = Step("read_public_key", {}, Expectation(**{field: {"": {"result": "/publicKey"}}}), 2)
    assert not list(judge(step, right, run))
    assert list(judge(step, wrong, run))
    assert list(judge(step, None, run))


def test_a_private_file(tmp_path):
    step = Step("new_memory_key", {"path": {"absent": True}}, Expectation(private=["path"]))
    assert list(judge(step, "age1", Run(tmp_path)))
    (tmp_path / "path").touch()
    for mode, is_private in [(0o600, True), (0o640, False)]:
        (tmp_path / "path").chmod(mode)
        assert (not list(judge(step, "age1", Run(tmp_path)))) == is_private


def test_an_argument_error_names_its_argument_and_changes_no_file(tmp_path):
    step = Step("verify_bundle", {}, Expectation(argument_error="bundle", message_mentions="folder"))
    before = snapshot(tmp_path)

    def is_right(argument, message="it is a folder", is_partial=False):
        error = ArgumentError(argument, message)
        return not list(judge_argument_error(step, error, before, tmp_path, is_partial=is_partial))

    assert is_right("bundle") and is_right("data") and is_right(None, is_partial=True)
    assert not (is_right(None) or is_right("owners") or is_right("owners", is_partial=True) or is_right("bundle", "no"))
    (tmp_path / "left-behind").touch()
    assert not is_right("bundle")
