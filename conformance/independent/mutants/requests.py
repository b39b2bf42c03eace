"""Signed requests."""

from verifier.jsontext import Object
from verifier.request import LABEL, MAX_BYTES
from verifier.signing import signed_text

from .case import OWNER, RELAY, STRANGER, Case
from .documents import edit, serialise

NOW = "2026-08-28T00:00:00Z"
EDGES = ["2026-08-27T23:54:59Z", "2026-08-27T23:55:00Z", "2026-08-28T00:04:59Z", "2026-08-28T00:05:00Z"]


def request_case(case: Case) -> None:
    case.operation = "verify_request"
    purpose = {"action": "node.fetch", "subject": case.pick(["run-1", "é \U0001f980"]), "audience": RELAY.key}
    case.arguments |= {**purpose, "signer": case.pick([OWNER.key, OWNER.key.upper()])}
    case.arguments["now"] = case.choose("now", EDGES) if case.chance(0.2) else NOW

    signer = STRANGER if case.chance(0.05) else OWNER
    request: Object = {"schema": LABEL, **purpose, "nonce": case.random.randbytes(16).hex()}
    request |= {"expires_at": "2026-08-28T00:05:00Z", "key": signer.key}
    edit(case, request, (0, 0, 1, 1, 2))
    request["signature"] = signer.sign(signed_text(LABEL, request))
    case.note("signed by", signer.key[:12])
    edit(case, request, (0, 0, 0, 1))
    case.arguments["request"] = serialise(case, request, 0.15, MAX_BYTES)
