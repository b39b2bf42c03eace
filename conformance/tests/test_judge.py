"""Each kind of expectation passes a right report, and fails a wrong one."""

from pathlib import Path

import pytest
from runner import documents, inputs
from runner.case import Case, Expectation
from runner.judge import judge
from runner.reports import differences, normalised

ACCEPTED = {"verdict": "accepted", "reasons": []}


def passes(expect, report, arguments=None, folder=Path(), is_partial=False):
    case = Case("group", "name", "operation", arguments or {}, Expectation(**{"verdict": "accepted", **expect}))
    return not list(judge(case, normalised(ACCEPTED | report), folder, is_partial=is_partial))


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
        return passes(expect, {"verdict": expect.get("verdict", "accepted")}, {"out": {"absent": True}}, tmp_path)

    assert holds(verdict="rejected")
    assert not holds()
    inputs.create({form: None, "with": {"a": {"text": "1"}, "manifest.json": {"json": {"n": 1}}}}, tmp_path / "out")
    assert holds(writes={"a": {"text": "1"}, "b": None}, writes_manifest=documents.parse('{"/n": 1}'))
    assert not holds(verdict="rejected")
    assert not holds(writes={"a": {"text": "2"}})
    assert not holds(writes={"a": None})
    assert not holds(writes_manifest={"/n": 2})


def test_times_are_compared_to_the_millisecond():
    def at(fraction):
        return normalised({"expires_at": f"2026-08-28T00:00:00{fraction}Z"})

    assert at("") == at(".000") and at(".5") == at(".500999")
    assert at(".5") != at(".501")
