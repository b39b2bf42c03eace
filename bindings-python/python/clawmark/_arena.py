"""Handoffs, admissions and sessions."""

from __future__ import annotations

from datetime import datetime, timedelta

from clawmark._bindings import FactsLike
from clawmark._bridge import Document, call_for
from clawmark._keys import Keys, PrivateKey
from clawmark._types import AdmissionReport, Envelope, HandoffReport, Profile, Session, SignedReceipt


def new_handoff(profile: Profile | Document, *, destination: str, now: datetime | None = None) -> HandoffReport:
    """Checks a profile, and puts it in an envelope for an Arena destination."""
    return call_for(HandoffReport, "new_handoff", profile=profile, destination=destination, now=now)


def admit_handoff(
    envelope: Envelope | Document,
    *,
    destination: str,
    facts: FactsLike,
    key: PrivateKey | None = None,
    lifetime: timedelta | None = None,
    now: datetime | None = None,
) -> AdmissionReport:
    """Decides a handoff, as its destination. With `key`, an admission has a signed receipt."""
    return call_for(
        AdmissionReport,
        "admit_handoff",
        envelope=envelope,
        destination=destination,
        facts=facts,
        key=key,
        lifetime=lifetime,
        now=now,
    )


def verify_admission_receipt(
    receipt: SignedReceipt | Document,
    *,
    destination_keys: Keys,
    destination: str | None = None,
    profile: Profile | Document | None = None,
    now: datetime | None = None,
) -> AdmissionReport:
    """Verifies a stored admission offline. With `profile` it must be for that, which becomes `admitted`."""
    return call_for(
        AdmissionReport,
        "verify_admission_receipt",
        receipt=receipt,
        destination_keys=destination_keys,
        destination=destination,
        profile=profile,
        now=now,
    )


def session_look(
    agent_id: str,
    *,
    agent_version_id: str,
    receipt: SignedReceipt | Document | None = None,
    destination_keys: Keys | None = None,
    destination: str | None = None,
    now: datetime | None = None,
) -> Session:
    """What a competition shows of an agent: the avatar that it was admitted with, or the default look."""
    return call_for(
        Session,
        "session_look",
        agent_id=agent_id,
        agent_version_id=agent_version_id,
        receipt=receipt,
        destination_keys=destination_keys,
        destination=destination,
        now=now,
    )
