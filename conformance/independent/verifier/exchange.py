"""The verdict on a bundle of the exchange, by docs/reference/exchange-format.md."""

import itertools
import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import rfc8785

from .archive import UNSAFE_CHARACTER
from .forms import Form, is_boolean, is_count, is_key, is_signature, is_text, list_of, matching, optional
from .hashes import sha256
from .jsontext import Json, Number, Object, native, parse, without
from .keys import signed
from .outcome import Rejected, Report, report

LABEL = "clawmark.exchange.bundle.v1"
MAX_BYTES = 1 << 20
MAX_NORMAL_BYTES = MAX_BYTES - (16 << 10)
MAX_DEPTH = 32
MAX_FILE_BYTES = 256 << 20
MAX_CONTENT_BYTES = 1 << 30
TOO_LARGE, INVALID = "exchange.too_large", "exchange.invalid_field"


@dataclass(frozen=True)
class Block:
    """An object. A field that has no default is required."""

    fields: Mapping[str, "Form | Block | Blocks"]
    defaults: Object = field(default_factory=dict)
    keeps_unknown: bool = False


@dataclass(frozen=True)
class Blocks:
    each: Block
    most: int = sys.maxsize


def _text(least: int, most: int) -> Form:
    return lambda value: isinstance(value, str) and least <= len(value) <= most


def _word(words: str) -> Form:
    return lambda value: value in words.split()


def _short_list(form: Form, most: int) -> Form:
    return lambda value: isinstance(value, list) and len(value) <= most and list_of(form)(value)


def _is_object_of_texts(value: Json) -> bool:
    return isinstance(value, dict) and all(map(is_text, value.values()))


def _is_size(value: Json) -> bool:
    return isinstance(value, Number) and is_count(value) and value.value <= MAX_FILE_BYTES


FILE = Block(
    {"path": _text(1, 260), "sha256": matching("(sha256:)?[0-9a-fA-F]{64}"), "size": _is_size}, keeps_unknown=True
)
DEPENDENCY = Block(
    {
        "name": _text(1, 180),
        "kind": _word("python node system binary service api other"),
        "version_constraint": _text(1, 80),
        "source": optional(_text(0, 260)),
        "optional": is_boolean,
        "reason": optional(_text(0, 300)),
    },
    {"source": None, "optional": False, "reason": None},
)
ARTIFACT = Block(
    {
        "kind": _word("document spec script config test schema other"),
        "path": _text(1, 260),
        "sha256": optional(_text(0, 64)),
        "reason": optional(_text(0, 220)),
    },
    {"sha256": None, "reason": None},
)
MANIFEST = Block(
    {
        "schema_version": _word("1.0"),
        "summary": _text(3, 300),
        "files": Blocks(FILE, 200),
        "entrypoints": _short_list(_is_object_of_texts, 20),
        "compatibility": _short_list(_is_object_of_texts, 20),
        "capabilities_requested": _short_list(is_text, 50),
        "dependencies": Blocks(DEPENDENCY),
        "related_artifacts": Blocks(ARTIFACT),
        "provenance": lambda value: isinstance(value, dict),
    },
    {
        "schema_version": "1.0",
        "files": [],
        "entrypoints": [],
        "compatibility": [],
        "capabilities_requested": [],
        "provenance": {},
    },
)
BUNDLE = Block(
    {
        "name": _text(2, 120),
        "kind": _word("skill artifact document mixed"),
        "version": _text(1, 64),
        "summary": _text(10, 2000),
        "manifest": MANIFEST,
    }
)
SIGNATURE = Block({"key": is_key, "value": is_signature})


def check_exchange_bundle(bundle: bytes) -> Report:
    document = _read(bundle)
    signature: Any = document.get("signature")
    if faults := [*_faults(document, BUNDLE), *([] if signature is None else _faults(signature, SIGNATURE))]:
        return report(faults)
    normal = normal_form(document)
    if len(json.dumps(native(normal), ensure_ascii=False, separators=(",", ":")).encode()) > MAX_NORMAL_BYTES:
        raise Rejected(TOO_LARGE, "the normal form")
    if faults := list(_file_faults(normal["manifest"]["files"])):
        return report(faults)
    digest = digest_of(normal)
    if signature is not None and not signed(signature["key"], f"{LABEL} {digest}", signature["value"]):
        raise Rejected("exchange.signature", "it is not that of its key")
    folder = "".join(c if c.isalnum() or c in "_." else "-" for c in normal["name"][:60]).strip(".-") or "bundle"
    return report([], digest=digest, signed_by=signature and signature["key"].lower(), folder_name=folder)


def normal_form(document: Object) -> Any:
    """Of a bundle whose fields keep their rules."""
    normal = _filled(without(document, "signature"), BUNDLE)
    for file in normal["manifest"]["files"]:
        file["sha256"] = file["sha256"].removeprefix("sha256:").lower()
    return normal


def digest_of(normal: Object) -> str:
    content: Any = native(normal, _nearest_finite_double)
    return sha256(LABEL.encode() + b"\0" + rfc8785.dumps(content))


def _nearest_finite_double(number: Number) -> float:
    return max(-sys.float_info.max, min(float(number.spelling), sys.float_info.max))


def _read(data: bytes) -> Object:
    if len(data) > MAX_BYTES:
        raise Rejected(TOO_LARGE, "the document")
    try:
        return parse(data.decode("utf-8-sig"), MAX_DEPTH)
    except ValueError as error:
        raise Rejected("exchange.malformed", str(error)) from error


def _faults(value: Json, rule: Form | Block | Blocks) -> Iterator[str]:
    match rule, value:
        case Block(fields, defaults), dict(members):
            for name, form in fields.items():
                if name in members:
                    yield from _faults(members[name], form)
                elif name not in defaults:
                    yield "exchange.missing_field"
        case Blocks(each, most), list(items) if len(items) <= most:
            yield from next(filter(None, (list(_faults(item, each)) for item in items)), [])
        case _ if isinstance(rule, Block | Blocks) or not rule(value):
            yield INVALID


def _filled(value: Any, rule: Form | Block | Blocks) -> Any:
    match rule:
        case Block(fields, defaults, keeps_unknown):
            known = {name: _filled((defaults | value)[name], form) for name, form in fields.items()}
            return value | known if keeps_unknown else known
        case Blocks(each):
            return [_filled(item, each) for item in value]
    return value


def _file_faults(files: list[Any]) -> Iterator[str]:
    paths = [file["path"].lower() for file in files]
    has_odd_part = any(part in ("", ".", "..", ".git") for path in paths for part in path.split("/"))
    clashes = any(f"{inner}/".startswith(f"{outer}/") for inner, outer in itertools.permutations(paths, 2))
    if has_odd_part or clashes or any(map(UNSAFE_CHARACTER.search, paths)):
        yield "exchange.unsafe_path"
    if sum(file["size"].value for file in files) > MAX_CONTENT_BYTES:
        yield TOO_LARGE
