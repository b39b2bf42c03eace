"""The rules of Verify in docs/reference/binding-format.md: a profile against a registry's facts."""

from collections.abc import Iterator

from .forms import (
    is_boolean,
    is_filled_text,
    is_hash,
    is_id,
    is_key,
    is_signature,
    is_text,
    list_of,
    object_with,
    optional,
    same_hash,
)
from .jsontext import Json, Object, at
from .outcome import Mistake
from .profile import MAX_BYTES, lifecycle_faults
from .settings import read_settings

CODE_OF_HASH = {"artifactHash": "package.artifact_hash", "runtimeManifestHash": "package.runtime_manifest_hash"}
PACKAGE_FIELDS = {"packageId": is_id, "packageVersion": is_filled_text, **dict.fromkeys(CODE_OF_HASH, is_hash)}

_is_rights = object_with({"license": is_filled_text, "commercialUse": is_boolean, "redistribution": is_boolean})
_is_terms = object_with(
    {
        "avatarPermission": lambda word: word in ("onlyAuthor", "onlySeparatelyLicensedPerson", "everyone"),
        "commercialUsage": lambda word: word in ("personalNonProfit", "personalProfit", "corporation"),
        "modification": lambda word: word in ("prohibited", "allowModification", "allowModificationRedistribution"),
        "prohibitedUses": list_of(
            lambda word: word in ("violent", "sexual", "politicalOrReligious", "antisocialOrHate")
        ),
        **dict.fromkeys(("redistributionProhibited", "creditRequired"), is_boolean),
        **dict.fromkeys(("authors", "licenses"), list_of(is_text)),
    }
)
_is_version = object_with(
    {
        "agentId": is_id,
        "agentVersionId": is_id,
        "status": is_text,
        "ownerSubjectRef": is_filled_text,
        "frameworkId": optional(is_text),
        "pin": optional(object_with({"coreHash": is_hash, "ownerKey": is_key, "signature": is_signature})),
        "packageId": optional(is_id),
        "packageVersion": optional(is_text),
        **dict.fromkeys(CODE_OF_HASH, optional(is_hash)),
    }
)
_is_facts = object_with(
    {
        "authenticatedSubject": optional(is_text),
        "compatibilityProfiles": optional(list_of(is_text)),
        "agentVersion": optional(_is_version),
        "package": optional(
            object_with(
                {
                    **PACKAGE_FIELDS,
                    "lifecycleStatus": is_text,
                    "rights": optional(_is_rights),
                    "terms": optional(_is_terms),
                }
            )
        ),
    }
)


def read_facts(data: bytes) -> Object:
    facts = read_settings(data, MAX_BYTES, "facts")
    if not _is_facts(facts):
        raise Mistake("the facts do not fit their schema")
    return facts


def registry_faults(profile: Object, facts: Object) -> Iterator[str]:
    yield from _version_faults(profile, facts.get("agentVersion"))
    if facts.get("authenticatedSubject") != at(profile, "ownership.ownerSubjectRef"):
        yield "binding.owner_mismatch"
    bound, package = profile["avatarPackage"], facts.get("package")
    if same_package(package, bound):
        yield from lifecycle_faults(at(package, "lifecycleStatus"))
        yield from hash_faults(package, bound)
    else:
        yield "package.unknown"
    supported = facts.get("compatibilityProfiles")
    if not isinstance(supported, list) or at(bound, "compatibilityProfile") not in supported:
        yield "binding.incompatible"


def same_package(record: Json, bound: Json) -> bool:
    return all(at(record, name) == at(bound, name) for name in ("packageId", "packageVersion"))


def hash_faults(record: Json, bound: Json) -> Iterator[str]:
    for name, code in CODE_OF_HASH.items():
        if at(record, name) is not None and not same_hash(at(record, name), at(bound, name)):
            yield code


def _version_faults(profile: Object, version: Json) -> Iterator[str]:
    bound = profile["avatarPackage"]
    if at(version, "agentVersionId") != at(profile, "agent.agentVersionId"):
        yield "binding.unbound"
        return
    if same_package(version, bound):
        yield from hash_faults(version, bound)
    else:
        yield "binding.unbound"
    if at(version, "agentId") != at(profile, "agent.agentId"):
        yield "binding.agent_mismatch"
    if at(version, "ownerSubjectRef") != at(profile, "ownership.ownerSubjectRef"):
        yield "binding.owner_mismatch"
    if at(version, "status") != "active":
        yield "binding.version_revoked"
