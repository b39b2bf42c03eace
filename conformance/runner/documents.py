"""JSON that keeps the order of its members and the spelling of its numbers, and RFC 6901 pointers into it."""

import copy
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Json = Any


@dataclass(frozen=True)
class Number:
    """A number as it was written, so that `1.0` differs from `1` and `1e400` survives."""

    spelling: str


def parse(source: str | bytes) -> Json:
    """Bytes may be UTF-8 or UTF-16, with or without a byte order mark."""
    return json.loads(source, parse_int=Number, parse_float=Number, object_pairs_hook=unique_members)


def unique_members(members: Iterable[tuple[str, Json]]) -> dict[str, Json]:
    unique = {}
    for key, value in members:
        if key in unique:
            raise ValueError(f"the key {key!r} occurs twice")
        unique[key] = value
    return unique


def write(value: Json) -> str:
    match value:
        case Number(spelling):
            return spelling
        case dict():
            return "{" + ", ".join(f"{write(key)}: {write(member)}" for key, member in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(write, value)) + "]"
        case _:
            return json.dumps(value, ensure_ascii=False)


def plain(value: Json) -> Json:
    """The same value with each `Number` as an int or a float."""
    return json.loads(write(value))


def steps(pointer: str) -> list[str]:
    if pointer and not pointer.startswith("/"):
        raise ValueError(f"the pointer {pointer!r} does not begin with /")
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def follow(value: Json, path: Iterable[str]) -> Json:
    """What is at the end of the path, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def edited(document: Json, values: Mapping[str, Json], removals: Iterable[str] = ()) -> Json:
    """A copy with values set and others removed, by pointer. A new member goes last."""
    document = copy.deepcopy(document)
    for pointer, value in values.items():
        parent, key = _slot(document, pointer)
        parent[key] = copy.deepcopy(value)
    for pointer in removals:
        parent, key = _slot(document, pointer)
        del parent[key]
    return document


def _slot(document: Json, pointer: str) -> tuple[Json, str | int]:
    *path, last = steps(pointer)
    parent = follow(document, path)
    if not isinstance(parent, dict | list):
        raise LookupError(f"nothing holds {pointer}")
    return parent, int(last) if isinstance(parent, list) else last
