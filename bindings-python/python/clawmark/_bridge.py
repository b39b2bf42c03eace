"""The way to the native module: arguments go as their kind and bytes, and the answer comes as plain values."""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from json.encoder import encode_basestring_ascii
from typing import Any, TypeAlias, TypeVar

from clawmark import _native
from clawmark._record import Record, converter, rfc_3339

T = TypeVar("T")

Path: TypeAlias = str | os.PathLike[str]
Binary: TypeAlias = bytes | bytearray | memoryview | Path
"""A bundle or a model: its bytes, or its path."""
Document: TypeAlias = bytes | bytearray | memoryview | str | os.PathLike[str]
"""A document: its bytes, its text, or a path object. A string is never taken for a path."""


class PassphraseError(ValueError):
    """A private key is encrypted, and its passphrase is missing or wrong."""


class Secret:
    """Holds an unencrypted PEM, which travels apart from all other values."""

    __slots__ = ("_pem",)
    _pem: bytes


def call(operation: str, /, **arguments: object) -> Any:
    """Runs an operation, leaving out the arguments that are None."""
    return _run(operation, arguments)


def call_for(result: type[T], operation: str, /, **arguments: object) -> T:
    """As `call`, with the answer as a `result`."""
    return _as(result, _run(operation, arguments))


def call_on_each(result: type[T], operation: str, name: str, items: Iterable[object], /, **arguments: object) -> T:
    """As `call_for`, with a list that crosses item by item, so that bytes and paths keep their kinds."""
    if isinstance(items, (str, bytes, bytearray, memoryview)) or not isinstance(items, Iterable):
        raise TypeError(f"{name}: it must be a list")
    return _as(result, _run(operation, arguments, [_encode(name, item) for item in items]))


def _as(result: type[T], value: Any) -> T:
    convert = converter(result)
    converted: T = convert(value) if convert else value
    return converted


def _run(operation: str, arguments: dict[str, object], listed: Iterable[tuple[str, str, bytes]] = ()) -> Any:
    named = [_encode(name, value) for name, value in arguments.items() if value is not None]
    answer = _native.call(operation, [*named, *listed])
    if "failure" in answer:
        raise _exception(**answer["failure"])
    return answer["result"]


def _encode(name: str, value: object) -> tuple[str, str, bytes]:
    try:
        # Every verification passes a list of keys, and `json` takes longer to start than to write it.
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
        # OSError picks the subclass, such as FileNotFoundError, from the number.
        return OSError(getattr(errno, details["errno"]), message, details["path"])
    usual = {"wrong_type": TypeError, "wrong_value": ValueError, "passphrase": PassphraseError}
    return usual.get(kind, RuntimeError)(message)
