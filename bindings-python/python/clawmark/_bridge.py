"""The way to the native module: arguments go as their kind and bytes, and the answer comes as plain values."""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from json.encoder import encode_basestring_ascii
from typing import Any, TypeVar

from clawmark import _native
from clawmark._record import Record, rfc_3339
from clawmark._shape import shape_of

T = TypeVar("T")


class PassphraseError(ValueError):
    """A private key is encrypted, and its passphrase is missing or wrong."""


class Secret:
    """Holds an unencrypted PEM, which travels apart from all other values."""

    __slots__ = ("_pem",)
    _pem: bytes


class Each:
    """A list whose items cross one by one, so that bytes and paths keep their kinds."""

    def __init__(self, items: object) -> None:
        self.items = items


def call(operation: str, /, **arguments: object) -> Any:
    """Runs an operation, leaving out the arguments that are None."""
    return _run(operation, arguments, None)


def call_for(result: type[T], operation: str, /, **arguments: object) -> T:
    """As `call`, with the answer as a `result`."""
    value: T = _run(operation, arguments, shape_of(result))
    return value


def _run(operation: str, arguments: dict[str, object], shape: _native.Shape | None) -> Any:
    encoded = []
    for name, value in arguments.items():
        if value is None:
            continue
        if type(value) is not Each:
            encoded.append(_encode(name, value))
        elif isinstance(value.items, Iterable) and not isinstance(value.items, (str, bytes, bytearray, memoryview)):
            encoded += [_encode(name, item) for item in value.items]
        else:
            raise TypeError(f"{name}: it must be a list")
    succeeded, answer = _native.call(operation, encoded, shape)
    if not succeeded:
        raise _exception(**answer)
    return answer


def _encode(name: str, value: object) -> tuple[str, str, bytes]:
    try:
        # Every verification passes a flag and a list of keys, and `json` takes longer to start than to write those.
        if value is False:
            return name, "json", b"false"
        if type(value) is list and set(map(type, value)) == {str}:
            return name, "json", f"[{','.join(map(encode_basestring_ascii, value))}]".encode()
        if isinstance(value, (bytes, bytearray, memoryview)):
            return name, "bytes", bytes(value)
        if isinstance(value, str):
            return name, "text", _utf8(value)
        if isinstance(value, Secret):
            return name, "key", value._pem
        if hasattr(value, "__fspath__"):
            return name, "path", os.fsencode(value)
        return name, "json", _ENCODER.encode(value).encode()
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def _utf8(text: str) -> bytes:
    """Half a surrogate pair stays invalid, so that it gets the verdict that such a file would."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")


def _as_json(value: object) -> object:
    match value:
        case Record():
            return value.to_dict()
        case datetime():
            return rfc_3339(value)
        case timedelta():
            return value.total_seconds()
        case Mapping():
            return dict(value)
        # An open file is iterable too, but its lines are not what its owner meant.
        case Iterable() if not isinstance(value, (bytes, bytearray)) and not hasattr(value, "read"):
            return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be used here")


_ENCODER = json.JSONEncoder(default=_as_json, allow_nan=False)


def _exception(kind: str, message: str, **details: Any) -> Exception:
    if kind == "file":
        # OSError picks the subclass, such as FileNotFoundError, from the number, and prints the path after the message.
        return OSError(getattr(errno, details["errno"]), message.removesuffix("."), details["path"])
    usual = {"wrong_type": TypeError, "wrong_value": ValueError, "passphrase": PassphraseError}
    return usual.get(kind, RuntimeError)(message)
