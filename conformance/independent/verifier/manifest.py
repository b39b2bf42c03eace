"""A bundle's manifest and its rules."""

import re
from dataclasses import dataclass

from .forms import is_boolean, is_count, is_key, is_signature, is_text, list_of, matching, object_with, optional
from .jsontext import Json, Number, Object, at, decode, parse
from .outcome import Rejected

ENDPOINT = re.compile(r"([\w.:\[\]%-]+):0*([1-9][0-9]{0,4})")
NODES = ("origin_node", "previous_node", "requested_next")
RESOURCES = ("memory_mb", "cpu_cores", "disk_mb", "max_runtime_seconds")


def endpoint(value: Json) -> tuple[bytes, int] | None:
    """The host and port of `host:port`, in a form that compares. Only ASCII letters lose their case."""
    found = ENDPOINT.fullmatch(value) if isinstance(value, str) else None
    return (found[1].encode().lower(), int(found[2])) if found and int(found[2]) <= 65535 else None


def is_endpoint(value: Json) -> bool:
    return endpoint(value) is not None


def _is_positive(value: Json) -> bool:
    return isinstance(value, Number) and value.value > 0


def _is_whole(value: Json) -> bool:
    return isinstance(value, Number) and value.value >= 0 and value.value % 1 == 0


_is_argument = matching(r"(?!-)[^\x00-\x1f\x7f-\x9f]+")
_is_lower_case_hash = matching("sha256:[0-9a-f]{64}")

_has_its_fields = object_with(
    {
        "schema_version": is_text,
        "agent": object_with(
            {
                "id": matching("did:claw:.+"),
                "name": is_text,
                "version": is_text,
                "created_at": is_text,
                "owner_pubkey": is_key,
            }
        ),
        "runtime": object_with({"entrypoint": matching(".+"), "interpreter": _is_argument, "image": _is_argument}),
        "resources": object_with(dict.fromkeys(RESOURCES, _is_positive)),
        "permissions": object_with(
            {
                "network_egress": list_of(is_endpoint),
                "filesystem_write": list_of(is_text),
                "may_replicate": is_boolean,
                "max_replicas": _is_whole,
            }
        ),
        "migration": object_with(
            {"hop_count": is_count, "max_hops": is_count, **dict.fromkeys(NODES, optional(is_text))}
        ),
    }
)
_is_integrity = object_with(
    {
        **dict.fromkeys(("core_hash", "state_hash", "bundle_hash"), _is_lower_case_hash),
        **dict.fromkeys(("core_signature", "hop_signature"), is_signature),
        "hop_pubkey": is_key,
    }
)


@dataclass(frozen=True)
class Manifest:
    """A manifest that keeps its rules, so each field has its type."""

    fields: Object

    @classmethod
    def read(cls, data: bytes, is_packed: bool = True) -> "Manifest":
        """Outside a bundle, a manifest may be UTF-16, and need not be signed yet."""
        try:
            manifest = cls(parse(data.decode("utf-8-sig") if is_packed else decode(data)))
        except ValueError as error:
            raise Rejected("manifest.malformed", str(error)) from error
        if manifest.fields.get("schema_version", "1.0") != "1.0":
            raise Rejected("manifest.unsupported_version", "not 1.0")
        integrity = manifest.fields.get("integrity")
        integrity_fits = _is_integrity(integrity) or (not is_packed and integrity in (None, {}))
        if not (_has_its_fields(manifest.fields) and integrity_fits and manifest._is_consistent()):
            raise Rejected("manifest.invalid_field", "a field is absent or breaks its rule")
        return manifest

    def text(self, path: str) -> str:
        value = at(self.fields, path)
        assert isinstance(value, str)
        return value

    def number(self, path: str) -> int | float:
        value = at(self.fields, path)
        assert isinstance(value, Number)
        return value.value

    @property
    def owner(self) -> str:
        return self.text("agent.owner_pubkey").lower()

    @property
    def packer(self) -> str:
        return self.text("integrity.hop_pubkey").lower()

    @property
    def may_replicate(self) -> bool:
        return at(self.fields, "permissions.may_replicate") is True

    def _is_consistent(self) -> bool:
        migration = self.fields["migration"]
        return (
            isinstance(migration, dict)
            and all(node in migration for node in NODES)
            and self.number("migration.hop_count") <= self.number("migration.max_hops")
            and self.may_replicate == (self.number("permissions.max_replicas") > 0)
        )
