"""Holds a report, and whatever the operation wrote, against a case."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from . import documents, inputs
from .case import Case, Expectation
from .documents import Json
from .reports import Mismatch, differences, normalised_at, shown, value_at


def judge(case: Case, report: Json, folder: Path, *, is_partial: bool = False) -> Iterator[Mismatch]:
    """`report` is normalised, and `folder` holds the case's inputs as the adapter left them."""
    expect = case.expect
    if report.get("verdict") != expect.verdict:
        yield Mismatch("verdict", shown(expect.verdict), shown(report.get("verdict")))
    if case.operation not in ("sign_approval", "find_agents"):
        yield from _reasons(expect, report.get("reasons"), is_partial)
    if expect.never_prints and shown(expect.never_prints)[1:-1] in shown(report):
        yield Mismatch("the report", f"no {shown(expect.never_prints)}", shown(report))
    yield from _values(expect.values, _relative_to(folder, report), is_partial)
    if expect.keeps is not None:
        yield from _kept_profile(case, expect.keeps, report)
    if "out" in case.arguments:
        yield from _output(expect, folder / "out")
    if "into" in case.arguments:
        yield from _workspace(case, folder / "into")


def _relative_to(folder: Path, value: Json) -> Json:
    """With each path into the case's folder made relative, so that a case can state it."""
    if isinstance(value, dict):
        return {key: _relative_to(folder, member) for key, member in value.items()}
    if isinstance(value, list):
        return [_relative_to(folder, item) for item in value]
    return value.removeprefix(f"{folder}/") if isinstance(value, str) else value


def _reasons(expect: Expectation, reasons: Json, is_partial: bool) -> Iterator[Mismatch]:
    if not isinstance(reasons, list) or not all(map(_has_code, reasons)):
        yield Mismatch("reasons", "a list of objects, each with a code", shown(reasons))
        return
    codes = sorted({reason["code"] for reason in reasons})
    if expect.any_of:
        if set(codes).isdisjoint(expect.any_of):
            yield Mismatch("codes", f"one of {shown(expect.any_of)}", shown(codes))
    elif codes != sorted(expect.codes):
        yield Mismatch("codes", shown(sorted(expect.codes)), shown(codes))
    texts = [str(reason[key]) for reason in reasons for key in ("message", "hint") if key in reason]
    if is_partial and not texts:
        return
    if expect.message_mentions and not any(expect.message_mentions in text for text in texts):
        yield Mismatch("messages and hints", f"a mention of {shown(expect.message_mentions)}", shown(texts))


def _has_code(reason: Json) -> bool:
    return isinstance(reason, dict) and isinstance(reason.get("code"), str)


def _values(values: Mapping[str, Json], report: Json, is_partial: bool) -> Iterator[Mismatch]:
    """A partial adapter may leave a value out, but one that it gives must be right."""
    for pointer, value in values.items():
        for mismatch in differences(normalised_at(pointer, documents.plain(value)), value_at(report, pointer), pointer):
            if not (is_partial and mismatch.found == shown(None)):
                yield mismatch


def _kept_profile(case: Case, edits: Mapping[str, Json], report: Json) -> Iterator[Mismatch]:
    if "envelope" in case.arguments:
        given = inputs.document(case.arguments["envelope"])["binding"]
    else:
        given = inputs.document(case.arguments["profile"])
    expected = documents.edited(given, edits.get("set", {}), edits.get("remove", []))
    text = value_at(report, "/envelope/binding/json" if case.operation == "new_handoff" else "/binding/json")
    try:
        found = documents.parse(text)
    except (TypeError, ValueError, RecursionError):
        yield Mismatch("binding.json", "the text of the profile", shown(text))
        return
    yield from _changes(expected, found, given, "binding.json#")


def _changes(expected: Json, found: Json, given: Json, place: str) -> Iterator[Mismatch]:
    """Spelling, nulls and order all count here, but a member that was not `given` may go anywhere."""
    if isinstance(expected, dict) and isinstance(found, dict):
        given = given if isinstance(given, dict) else {}
        expected_order, found_order = ([key for key in keys if key in given] for keys in (expected, found))
        if expected.keys() != found.keys() or expected_order != found_order:
            yield Mismatch(f"the keys of {place}", shown(list(expected)), shown(list(found)))
        for key in filter(found.__contains__, expected):
            yield from _changes(expected[key], found[key], given.get(key), f"{place}/{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, item in enumerate(expected):
            yield from _changes(item, found[index], documents.follow(given, [str(index)]), f"{place}/{index}")
    elif expected != found:
        yield Mismatch(place, documents.write(expected), documents.write(found))


def _output(expect: Expectation, out: Path) -> Iterator[Mismatch]:
    is_due = expect.verdict == "accepted"
    if out.exists() != is_due:
        yield Mismatch("out", *(("output", "nothing") if is_due else ("nothing", "output")))
        return
    try:
        for name, described in expect.writes.items():
            expected, found = None if described is None else inputs.content(described), _written(out, name)
            if expected != found:
                yield Mismatch(f"out/{name}", repr(expected), repr(found))
        if expect.writes_manifest:
            manifest = json.loads(_written(out, "manifest.json") or b"")
            for pointer, value in expect.writes_manifest.items():
                found_value = documents.follow(manifest, documents.steps(pointer))
                yield from differences(documents.plain(value), found_value, f"out/manifest.json#{pointer}")
    except (OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        yield Mismatch("out", "a readable bundle or folder", str(error))


def _workspace(case: Case, into: Path) -> Iterator[Mismatch]:
    """It holds what it did, with `writes` applied, and nothing else."""
    before = inputs.entries(case.arguments["into"]) if "folder" in case.arguments["into"] else {}
    expected = {name: inputs.content(each) for name, each in {**before, **case.expect.writes}.items() if each}
    found = {path.relative_to(into).as_posix(): path.read_bytes() for path in into.rglob("*") if path.is_file()}
    for name in sorted(expected | found):
        if expected.get(name) != found.get(name):
            yield Mismatch(f"into/{name}", repr(expected.get(name)), repr(found.get(name)))


def _written(out: Path, name: str) -> bytes | None:
    if out.is_dir():
        return (out / name).read_bytes() if (out / name).exists() else None
    with zipfile.ZipFile(out) as archive:
        return archive.read(name) if name in archive.namelist() else None
