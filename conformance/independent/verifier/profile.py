"""The rules of Check in docs/reference/binding-format.md."""

from collections.abc import Iterator
from fractions import Fraction

from .forms import Form, is_filled_text, is_hash, is_id, is_text, list_of
from .jsontext import Json, Object, at, decode, parse
from .outcome import Rejected
from .scan import FORBIDDEN, scan_faults
from .times import CLOCK_SKEW, instant, is_time

MAX_BYTES = 256 << 10
SCHEMA_VERSION = "arena.agent.visual-binding.v1"
MARKETPLACE_STATES = ("not-listed", "review", "listed", "rejected", "blocked")
AUTHORITY = {
    "avatar": "cosmetic-projection-only",
    "marketplace": "destination-owned",
    "gameplay": "arena-relay-authoritative",
}
RECEIPT_FIELDS = {"listing_id": is_id, "gate_hash": is_hash, "manifest_digest": is_hash}
EVIDENCE_FIELDS = [f"{kind}_evidence_ref" for kind in ("consent", "approval", "outcome", "settlement")]

UNBOUND, MISSING, INVALID, OPTIONAL = "binding.unbound", "binding.missing_field", "binding.invalid_field", None
CODE_OF_MALFORMED_TEXT = {is_id: "binding.malformed_id", is_hash: "binding.malformed_hash"}

# For each field, the code for its absence, and its form or its own fields.
Fields = dict[str, tuple[str | None, "Form | Fields"]]

LISTING_FIELDS: Fields = {
    **{name: (OPTIONAL, form) for name, form in RECEIPT_FIELDS.items()},
    **dict.fromkeys(EVIDENCE_FIELDS, (OPTIONAL, is_text)),
}
FIELDS: Fields = {
    "schemaVersion": (MISSING, is_text),
    "bindingId": (MISSING, is_id),
    "agent": (
        UNBOUND,
        {
            "agentId": (UNBOUND, is_id),
            "agentVersionId": (UNBOUND, is_id),
            "frameworkId": (MISSING, is_filled_text),
            **dict.fromkeys(("version", "externalAgentId", "adapterId", "adapterVersion"), (OPTIONAL, is_text)),
        },
    ),
    "avatarPackage": (
        MISSING,
        {
            "packageId": (MISSING, is_id),
            "packageVersion": (MISSING, is_filled_text),
            "artifactHash": (MISSING, is_hash),
            "runtimeManifestHash": (MISSING, is_hash),
            "lifecycleStatus": (MISSING, is_text),
            "compatibilityProfile": (MISSING, is_filled_text),
        },
    ),
    "ownership": (MISSING, {"ownerSubjectRef": (MISSING, is_filled_text), "bindingEvidenceRef": (OPTIONAL, is_text)}),
    "destinations": (
        MISSING,
        dict.fromkeys(("localMiteClaw", "home", "office3d", "arenaGlobal"), (OPTIONAL, is_text)),
    ),
    "authority": (MISSING, dict.fromkeys(AUTHORITY, (MISSING, lambda _: True))),
    "evidence": (
        MISSING,
        {
            "profileVersion": (MISSING, is_text),
            "verifiedAt": (MISSING, is_time),
            "expiresAt": (MISSING, is_time),
            "reasonCodes": (MISSING, list_of(lambda code: isinstance(code, str | dict))),
        },
    ),
    "marketplaceListing": (OPTIONAL, LISTING_FIELDS),
}


def read_profile(data: bytes) -> Object:
    if len(data) > MAX_BYTES:
        raise Rejected("binding.too_large", "the profile")
    try:
        profile = parse(decode(data))
    except ValueError as error:
        raise Rejected("binding.malformed", str(error)) from error
    if profile.get("schemaVersion") not in (None, SCHEMA_VERSION):
        raise Rejected("binding.unsupported_version", "schemaVersion")
    return profile


def is_well_formed(profile: Object) -> bool:
    """Whether it is fit to be compared with facts or a receipt."""
    return not any(field_faults(profile, FIELDS)) and FORBIDDEN not in scan_faults(profile)


def parse_faults(profile: Object) -> Iterator[str]:
    yield from field_faults(profile, FIELDS)
    yield from scan_faults(profile)
    version = at(profile, "evidence.profileVersion")
    if isinstance(version, str) and version.partition(".")[0] != "1":
        yield "binding.unsupported_version"
    verified, expires = _validity(profile)
    if verified is not None and expires is not None and verified >= expires:
        yield INVALID
    if any(at(profile, f"authority.{name}") not in (None, disclaimer) for name, disclaimer in AUTHORITY.items()):
        yield "binding.claims_authority"
    marketplace = at(profile, "destinations.marketplace")
    if marketplace not in (None, *MARKETPLACE_STATES):
        yield "listing.unknown_state"
    if marketplace == "listed":
        yield from listed_faults(profile.get("marketplaceListing"))


def check_faults(profile: Object, now: Fraction) -> Iterator[str]:
    yield from parse_faults(profile)
    yield from lifecycle_faults(at(profile, "avatarPackage.lifecycleStatus"))
    verified, expires = _validity(profile)
    if expires is not None and now >= expires:
        yield "binding.expired"
    if verified is not None and verified > now + CLOCK_SKEW:
        yield "binding.not_yet_valid"


def lifecycle_faults(status: Json) -> Iterator[str]:
    if isinstance(status, str) and status not in ("verified", "approved"):
        yield "package.revoked" if status == "revoked" else "package.not_verified"


def listed_faults(listing: Json) -> Iterator[str]:
    if not all(form(at(listing, name)) for name, form in RECEIPT_FIELDS.items()):
        yield "listing.no_receipt"
    if not all(is_filled_text(at(listing, name)) for name in EVIDENCE_FIELDS):
        yield "listing.missing_evidence"


def field_faults(parent: Object, fields: Fields) -> Iterator[str]:
    for name, (code_if_absent, form) in fields.items():
        value = parent.get(name)
        if value is None:
            yield from [code_if_absent] if code_if_absent else []
        elif isinstance(form, dict):
            yield from field_faults(value, form) if isinstance(value, dict) else [INVALID]
        elif not form(value):
            yield CODE_OF_MALFORMED_TEXT.get(form, INVALID) if isinstance(value, str) else INVALID


def _validity(profile: Object) -> tuple[Fraction | None, Fraction | None]:
    return instant(at(profile, "evidence.verifiedAt")), instant(at(profile, "evidence.expiresAt"))
