"""Tells the native module how to build each type of result."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache, partial
from types import UnionType
from typing import Any, get_args, get_origin

from clawmark._native import Shape
from clawmark._record import Record, Word, fields_of


def _shape(hint: Any) -> Shape | None:
    """None for a type that JSON has already, such as `str` or `dict`."""
    if get_origin(hint) in (UnionType, list):
        return shape_of(get_args(hint)[0])
    if get_origin(hint) is dict:
        return None
    if issubclass(hint, Record):
        fields = [(name, shape_of(field)) for name, field in fields_of(hint).items()]
        return Shape(partial(object.__new__, hint), fields)
    if issubclass(hint, Word):
        # Looking up a member of an Enum is slow.
        return Shape(lru_cache(hint), [])
    return Shape(_moment, []) if hint is datetime else None


shape_of: Callable[[object], Shape | None] = cache(_shape)


def _moment(text: str) -> datetime:
    """RFC 3339 has a year 0 and nanoseconds, and `datetime` has neither."""
    seconds, _, fraction = max(text, "0001-01-01T00:00:00Z").removesuffix("Z").partition(".")
    return datetime.fromisoformat(f"{seconds}.{fraction:0<6.6}+00:00")
