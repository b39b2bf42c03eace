"""The content scan, with the lists of schemas/content-scan.json."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from .jsontext import Json

FORBIDDEN = "binding.forbidden_content"

_LISTS = json.loads((Path(__file__).resolve().parents[3] / "schemas/content-scan.json").read_bytes())
CODE_OF_NAME: dict[str, str] = {name: group["code"] for group in _LISTS["names"] for name in group["names"]}


def _compile(pattern: str, ignore_case: bool) -> re.Pattern[str]:
    # Python's `$` also matches before a final line end.
    return re.compile(re.sub(r"(?<!\\)\$", r"\\Z", pattern), re.ASCII | (re.IGNORECASE if ignore_case else 0))


PATTERNS = [_compile(text["pattern"], text["ignore_case"]) for text in _LISTS["texts"]]


def scan_faults(value: Json) -> Iterator[str]:
    match value:
        case str() if any(pattern.search(value) for pattern in PATTERNS):
            yield FORBIDDEN
        case list():
            for item in value:
                yield from scan_faults(item)
        case dict():
            for name, item in value.items():
                codes = list(_name_faults(name))
                yield from codes
                if FORBIDDEN not in codes:
                    yield from scan_faults(item)


def _name_faults(name: str) -> Iterator[str]:
    if name.isascii() and (code := CODE_OF_NAME.get(name.lower().replace("_", "").replace("-", ""))):
        yield code
    yield from scan_faults(name)
