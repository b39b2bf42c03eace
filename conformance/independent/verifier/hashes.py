"""The three hashes of a bundle."""

import hashlib
import json
from collections.abc import Mapping

from .jsontext import Object, native, without

MANIFEST = "manifest.json"
OWNER_BLOCKS = ("schema_version", "agent", "runtime", "resources", "permissions")

Files = Mapping[str, bytes]


def sha256(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()


def bundle_hashes(manifest: Object, files: Files) -> dict[str, str]:
    """Each hash under its name in `integrity`."""
    content = {path: data for path, data in files.items() if path != MANIFEST}
    owner_part = {block: manifest.get(block) for block in OWNER_BLOCKS}
    return {
        "state_hash": _tree(content, "state/"),
        "bundle_hash": _joined(_tree(content, ""), _json(without(manifest, "integrity"))),
        "core_hash": _joined(
            "code", _tree(content, "code/"), "instructions", _tree(content, "instructions/"), _json(owner_part)
        ),
    }


def _tree(files: Files, folder: str) -> str:
    inside = sorted((path[len(folder) :].encode(), data) for path, data in files.items() if path.startswith(folder))
    return sha256(b"".join(b"%s\0%d\0%s" % (path, len(data), data) for path, data in inside))


def _joined(*parts: str) -> str:
    return sha256("\0".join(parts).encode())


def _json(value: Object) -> str:
    return json.dumps(native(value), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
