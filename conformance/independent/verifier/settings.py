"""The caller's own JSON files, in which a fault is a mistake and not a verdict."""

from .jsontext import Object, decode, parse
from .outcome import Mistake


def read_settings(data: bytes, max_bytes: int, what: str) -> Object:
    if len(data) > max_bytes:
        raise Mistake(f"the {what} file is too large")
    try:
        return parse(decode(data))
    except ValueError as error:
        raise Mistake(f"the {what} file is not JSON: {error}") from error
