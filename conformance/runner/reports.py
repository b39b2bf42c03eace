"""Compares reports under the key rule of PROTOCOL.md."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import documents
from .documents import Json

VERBATIM_KEYS = {"compatibility", "entrypoints"}
TIME_KEYS = {"approvedat", "expiresat", "issuedat", "verifiedat"}
TIME = re.compile(r"(.{19})(?:\.(\d+))?Z")


@dataclass(frozen=True)
class Mismatch:
    subject: str
    expected: str
    found: str


def normalised(value: Json) -> Json:
    """Without null members, with every key in lower case and without `_`, and with times in milliseconds."""
    if isinstance(value, dict):
        members = (_member(key, member) for key, member in value.items() if member is not None)
        return documents.unique_members(members)
    if isinstance(value, list):
        return [normalised(item) for item in value]
    return value


def normalised_at(pointer: str, value: Json) -> Json:
    """A value as a normalised report would have it at that pointer."""
    return _member(pointer.rpartition("/")[2], value)[1]


def value_at(report: Json, pointer: str) -> Json:
    """What a normalised report has at a pointer in any spelling, or None. It may lead on into a text of JSON."""
    value = report
    for step in documents.steps(pointer):
        if isinstance(value, str):
            with contextlib.suppress(ValueError, RecursionError):
                value = normalised(json.loads(value))
        value = documents.follow(value, [_key(step)])
    return value


def differences(expected: Json, found: Json, pointer: str = "") -> Iterator[Mismatch]:
    """Each place where two values differ. Members may be in any order, and 1 equals 1.0."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected | found:
            yield from differences(expected.get(key), found.get(key), f"{pointer}/{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, (expected_item, found_item) in enumerate(zip(expected, found, strict=True)):
            yield from differences(expected_item, found_item, f"{pointer}/{index}")
    # To Python, True equals 1.
    elif expected != found or isinstance(expected, bool) != isinstance(found, bool):
        yield Mismatch(pointer, shown(expected), shown(found))


def shown(value: Json) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False)


def _key(key: str) -> str:
    return key.replace("_", "").lower()


def _member(key: str, value: Json) -> tuple[str, Json]:
    """A publisher's own keys are exact. A JavaScript date has nothing finer than milliseconds."""
    if key in VERBATIM_KEYS:
        return key, value
    if _key(key) in TIME_KEYS and isinstance(value, str) and (time := TIME.fullmatch(value)):
        return _key(key), f"{time[1]}.{time[2] or '':0<3.3}Z"
    return _key(key), normalised(value)
