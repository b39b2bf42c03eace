"""Profiles, facts and listing receipts."""

import copy

from verifier.facts import CODE_OF_HASH, PACKAGE_FIELDS
from verifier.jsontext import Object, at, parse
from verifier.profile import MAX_BYTES as MAX_PROFILE_BYTES
from verifier.receipt import LABEL, listing_of, owner_digest
from verifier.receipt import MAX_BYTES as MAX_RECEIPT_BYTES
from verifier.signing import signed_text

from .case import OWNER, SAMPLES, STRANGER, Case
from .documents import edit, key_list, serialise

NOW = "2026-08-28T00:00:00Z"
DESTINATION = "market.example"


def _load_samples() -> list[Object]:
    samples = parse('{"all": ' + (SAMPLES / "binding/cases.json").read_text(encoding="utf-8") + "}")["all"]
    assert isinstance(samples, list)
    return [sample for sample in samples if isinstance(sample, dict)]


SAMPLE_CASES = _load_samples()


def profile_case(case: Case) -> None:
    case.operation = case.pick(["parse_binding", "check_binding", "check_binding"])
    _give_profile(case, (0, 1, 1, 1, 2, 3))
    if case.operation == "check_binding":
        _give_time(case)


def registry_case(case: Case) -> None:
    case.operation = "verify_binding"
    _give_profile(case, (0, 0, 0, 1))
    _give_time(case)
    facts = _sample(case, "facts")
    version, package = facts.get("agentVersion"), facts.get("package")
    if isinstance(version, dict) and isinstance(package, dict) and case.chance(0.4):
        version.update({name: package[name] for name in CODE_OF_HASH})
        package["rights"] = {"license": "CC0-1.0", "commercialUse": True, "redistribution": True}
    edit(case, facts, (0, 1, 1, 2))
    case.arguments["facts"] = serialise(case, facts, 0.05, MAX_PROFILE_BYTES)


def projection_case(case: Case) -> None:
    case.operation = "project_binding"
    _give_profile(case, (0, 0, 0, 1))
    _give_time(case)
    if case.chance(0.9):
        _give_receipt(case)
    if case.chance(0.2):
        case.arguments["blocked"] = case.note("blocked", True)


def receipt_case(case: Case) -> None:
    case.operation = "verify_listing_receipt"
    _give_time(case)
    _give_receipt(case)


def _sample(case: Case, part: str) -> Object:
    """That part of some sample. Most are from accepted ones, since one more fault in a rejected one shows less."""
    accepted_only = case.chance(0.85)
    having = [sample for sample in SAMPLE_CASES if isinstance(sample.get(part), dict)]
    sample = case.pick([sample for sample in having if sample["verdict"] == "accepted" or not accepted_only])
    case.note(f"{part} of", sample["name"])
    document = copy.deepcopy(sample[part])
    assert isinstance(document, dict)
    return document


def _give_profile(case: Case, edits: tuple[int, ...]) -> None:
    profile = _sample(case, "binding")
    destinations = profile["destinations"]
    if isinstance(destinations, dict) and case.chance(0.2):
        times = ["2026-08-27T11:59:59Z", "2026-08-27T12:00:00Z", "2026-08-27T14:00:01+02:00"]
        dates: Object = {name: case.choose(name, times) for name in ("issued_at", "rejected_at") if case.chance(0.5)}
        profile["marketplaceListing"] = listing_of(_sample(case, "receipt")) | dates
        destinations["marketplace"] = case.choose("marketplace", ["listed", "review"])
    edit(case, profile, edits)
    case.arguments["profile"] = serialise(case, profile, 0.1 * sum(edits) / len(edits), MAX_PROFILE_BYTES)


def _give_time(case: Case) -> None:
    edges = ["2026-08-26T23:54:59Z", "2026-08-26T23:55:00Z", "2026-09-02T23:59:59Z", "2026-09-03T00:00:00Z"]
    case.arguments["now"] = case.choose("now", edges) if case.chance(0.1) else NOW


def _give_receipt(case: Case) -> None:
    receipt = _sample(case, "receipt")
    if case.chance(0.3):
        receipt["state"] = case.choose("state", ["rejected", "review"])
        receipt["reason_codes"] = ["owner_mismatch", {"code": "x.y", "note": "kept"}]
    is_signed = case.note("signed", case.chance(0.6))
    if is_signed or case.chance(0.3):
        receipt["avatar_package"] = {
            name: at(SAMPLE_CASES[0], f"binding.avatarPackage.{name}") for name in PACKAGE_FIELDS
        }
        receipt["owner_digest"] = owner_digest("arena-agent-42-v3", "destination-subject-ref")
    if is_signed:
        _seal(case, receipt)
    else:
        edit(case, receipt, (0, 1, 1, 2))
    case.arguments["receipt"] = serialise(case, receipt, 0.08, MAX_RECEIPT_BYTES)
    if case.chance(0.6 if is_signed else 0.1):
        case.arguments["destination_keys"] = key_list(case, OWNER)
        case.note("keys given", True)
    if case.chance(0.2 if "destination_keys" in case.arguments else 0.95):
        case.arguments["allow_unauthenticated"] = case.note("allow_unauthenticated", True)
    if case.chance(0.6 if "destination_keys" in case.arguments else 0.02):
        case.arguments["destination"] = case.choose("destination", [DESTINATION] * 4 + [DESTINATION.upper()])


def _seal(case: Case, receipt: Object) -> None:
    signer = STRANGER if case.chance(0.05) else OWNER
    receipt |= {"schema": LABEL, "destination": DESTINATION, "key": signer.key}
    receipt |= {"issued_at": "2026-08-27T12:00:00Z", "expires_at": "2026-08-28T12:00:00Z"}
    receipt |= {"reason_codes": receipt.get("reason_codes", []), "commercial": False, "core_hash": None, "rights": None}
    edit(case, receipt, (0, 1, 1, 2))
    receipt["signature"] = signer.sign(signed_text(LABEL, receipt))
    case.note("sealed by", signer.key[:12])
    edit(case, receipt, (0, 0, 0, 0, 1))
