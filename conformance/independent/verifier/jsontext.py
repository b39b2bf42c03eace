"""Strict JSON that keeps the order of keys and the spelling of numbers."""

import codecs
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, TypeAlias

MAX_DEPTH = 64
MAX_DIGITS = 4300


@dataclass(frozen=True)
class Number:
    spelling: str

    @property
    def value(self) -> int | float:
        return int(self.spelling) if self.spelling.lstrip("-").isdigit() else float(self.spelling)


Json: TypeAlias = "bool | str | Number | list[Json] | dict[str, Json] | None"
Object: TypeAlias = dict[str, Json]


def decode(data: bytes, errors: str = "strict") -> str:
    """Read a file that people edit: UTF-8, or UTF-16 with a byte order mark. Raises ValueError."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors)


def parse(text: str, max_depth: int = MAX_DEPTH) -> Object:
    """Read one object. Raises ValueError."""
    try:
        value: Json = json.loads(
            text, object_pairs_hook=_object, parse_int=_number, parse_float=_number, parse_constant=_constant
        )
    except RecursionError as error:
        raise ValueError("too many levels") from error
    if not isinstance(value, dict):
        raise ValueError("not an object")
    _check_depth_and_surrogates(value, max_depth)
    return value


def write(value: Json) -> str:
    match value:
        case Number():
            return value.spelling
        case list():
            return "[" + ",".join(map(write, value)) + "]"
        case dict():
            return "{" + ",".join(f"{write(key)}:{write(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def native(value: Json, number: Callable[[Number], int | float] = lambda number: number.value) -> object:
    """The same value with Python's numbers, for a library to write."""
    match value:
        case Number():
            return number(value)
        case list():
            return [native(item, number) for item in value]
        case dict():
            return {key: native(item, number) for key, item in value.items()}
    return value


def at(value: Json, path: str) -> Json:
    """The value at a dotted path, or None if there is none."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def without(value: Object, key: str) -> Object:
    return {name: item for name, item in value.items() if name != key}


def _object(members: list[tuple[str, Json]]) -> Object:
    value = dict(members)
    if len(value) != len(members):
        raise ValueError("a repeated key")
    return value


def _number(spelling: str) -> Number:
    whole_part = spelling.lstrip("-").lower().partition("e")[0].partition(".")[0]
    if len(whole_part) > MAX_DIGITS:
        raise ValueError("too many digits")
    number = Number(spelling)
    if number.value in (math.inf, -math.inf):
        raise ValueError("a double that overflows")
    return number


def _constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _check_depth_and_surrogates(value: Json, levels_left: int) -> None:
    if isinstance(value, str):
        value.encode()  # Fails on half a surrogate pair.
    elif isinstance(value, list | dict):
        if levels_left == 0:
            raise ValueError("too many levels")
        for child in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_depth_and_surrogates(child, levels_left - 1)
