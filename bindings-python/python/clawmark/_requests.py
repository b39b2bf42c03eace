"""Signed requests."""

from __future__ import annotations

from datetime import datetime

from clawmark._bridge import Document, call_for
from clawmark._keys import PrivateKey
from clawmark._types import RequestCheckReport


def sign_request(action: str, *, subject: str, audience: str, key: PrivateKey, now: datetime | None = None) -> str:
    """Asks the service `audience` to do `action` to `subject`, in one line of ASCII that lasts five minutes."""
    return call_for(str, "sign_request", action=action, subject=subject, audience=audience, key=key, now=now)


def verify_request(
    request: Document, *, action: str, subject: str, audience: str, signer: str, now: datetime | None = None
) -> RequestCheckReport:
    """Judges whether a request asks for exactly this, is signed by the public key `signer`, and is current.

    It remembers nothing. For a request to work once, keep its `nonce` until its `expires_at`.
    """
    return call_for(
        RequestCheckReport,
        "verify_request",
        request=request,
        action=action,
        subject=subject,
        audience=audience,
        signer=signer,
        now=now,
    )
