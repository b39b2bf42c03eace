"""Compares reports by the rules under "Reports" in PROTOCOL.md."""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import documents
from .documents import Json
from .table import Shape

_TIME = re.compile(r"(.{19})(?:\.(\d+))?Z")


@dataclass(frozen=True)
class Mismatch:
    subject: str
    expected: str
    found: str


def normalised(value: Json, shape: Shape) -> Json:
    """A value without its null members, with keys as the schema spells them, and with times in milliseconds."""
    if isinstance(value, dict):
        members = ((*shape.member(key), member) for key, member in value.items() if member is not None)
        return documents.unique_members((key, normalised(member, inner)) for key, inner, member in members)
    if isinstance(value, list):
        return [normalised(item, shape.item()) for item in value]
    # A JavaScript date holds nothing finer than milliseconds.
    if shape.is_time and isinstance(value, str) and (time := _TIME.fullmatch(value)):
        return f"{time[1]}.{time[2] or '':0<3.3}Z"
    return value


def locate(report: Json, shape: Shape, pointer: str) -> tuple[Json, Shape]:
    """The value at a pointer into a normalised report, or None, and its shape. It may lead into a text of JSON."""
    value = report
    for step in documents.steps(pointer):
        if isinstance(value, str):
            with contextlib.suppress(ValueError, RecursionError):
                value = normalised(json.loads(value), shape)
        key, shape = (step, shape.item()) if isinstance(value, list) else shape.member(step)
        value = documents.follow(value, [key])
    return value, shape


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
