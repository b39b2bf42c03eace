"""The forms that a field can be required to have."""

import re
from collections.abc import Callable, Mapping

from .jsontext import Json, Number

Form = Callable[[Json], bool]

# Unicode's White_Space. `str.isspace` would add U+001C to U+001F.
WHITE_SPACE = "\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"


def matching(pattern: str) -> Form:
    compiled = re.compile(pattern, re.DOTALL)
    return lambda value: isinstance(value, str) and compiled.fullmatch(value) is not None


def optional(form: Form) -> Form:
    return lambda value: value is None or form(value)


def list_of(form: Form) -> Form:
    return lambda value: isinstance(value, list) and all(map(form, value))


def object_with(fields: Mapping[str, Form]) -> Form:
    """An object with at least these fields. One that is absent is judged as null."""
    return lambda value: isinstance(value, dict) and all(form(value.get(name)) for name, form in fields.items())


def is_text(value: Json) -> bool:
    return isinstance(value, str)


def is_boolean(value: Json) -> bool:
    return isinstance(value, bool)


def is_count(value: Json) -> bool:
    return isinstance(value, Number) and isinstance(value.value, int) and value.value >= 0


is_blank = matching(f"[{WHITE_SPACE}]*")
is_id = matching("[A-Za-z0-9][A-Za-z0-9._:-]{0,127}")
is_hash = matching("sha256:[0-9a-fA-F]{64}")
is_key = matching("[eE][dD]25519:[0-9a-fA-F]{64}")
is_signature = matching("[eE][dD]25519:[0-9a-fA-F]{128}")


def is_filled_text(value: Json) -> bool:
    return is_text(value) and not is_blank(value)


def same_hash(left: Json, right: Json) -> bool:
    return isinstance(left, str) and isinstance(right, str) and left.lower() == right.lower()
