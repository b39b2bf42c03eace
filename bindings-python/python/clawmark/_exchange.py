"""The exchange: its bundles, life cycles, approvals and deliveries."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from clawmark._bridge import Document, Path, call_for
from clawmark._keys import Keys, PrivateKey
from clawmark._types import (
    DeliveryEvent,
    DeliveryReport,
    DeliveryStatus,
    DeliveryStatusStepReport,
    ExchangeAction,
    ExchangeBundle,
    ExchangeBundleReport,
    ReviewChoice,
    SignedReceipt,
    Situation,
    SubmissionStatus,
    SubmissionStatusStepReport,
)

SituationLike: TypeAlias = Situation | Mapping[str, Any] | Document
"""What a receiver has and allows: the record, a `dict`, or its JSON."""


def check_exchange_bundle(bundle: ExchangeBundle | Document) -> ExchangeBundleReport:
    """Judges a bundle of the exchange and any signature on it, and gives its digest."""
    return call_for(ExchangeBundleReport, "check_exchange_bundle", bundle=bundle)


def new_exchange_bundle(
    folder: Path,
    *,
    draft: ExchangeBundle | Mapping[str, Any] | Document,
    key: PrivateKey | None = None,
    allow_secrets_at: Iterable[str] | None = None,
    allow_secrets: bool = False,
) -> ExchangeBundleReport:
    """The bundle that `draft` describes, with the files of `folder`. With `key` it is signed.

    A likely secret rejects it, unless it is allowed as in `pack_bundle`.
    """
    return call_for(
        ExchangeBundleReport,
        "new_exchange_bundle",
        folder=folder,
        draft=draft,
        key=key,
        allow_secrets_at=allow_secrets_at,
        allow_secrets=allow_secrets,
    )


def sign_exchange_bundle(bundle: ExchangeBundle | Document, *, key: PrivateKey) -> ExchangeBundleReport:
    """Signs a bundle as its publisher, in place of any other. The digest stays the same."""
    return call_for(ExchangeBundleReport, "sign_exchange_bundle", bundle=bundle, key=key)


def advance_submission(status: SubmissionStatus | str, *, decision: ReviewChoice | str) -> SubmissionStatusStepReport:
    """Where a decision leaves a submission. It is made once: even the same one again is rejected."""
    return call_for(SubmissionStatusStepReport, "advance_submission", status=status, decision=decision)


def advance_delivery(status: DeliveryStatus | str, *, event: DeliveryEvent | str) -> DeliveryStatusStepReport:
    """Where an event leaves a delivery. Every event is safe to repeat."""
    return call_for(DeliveryStatusStepReport, "advance_delivery", status=status, event=event)


def sign_approval(
    submission_id: str,
    *,
    bundle_digest: str,
    publisher_agent_id: str,
    target_agent_id: str,
    action: ExchangeAction | str,
    has_content: bool,
    reviewer: str,
    approved_at: datetime,
    key: PrivateKey,
    destination: str,
    lifetime: timedelta | None = None,
    now: datetime | None = None,
) -> SignedReceipt:
    """Signs a person's approval, as the hub called `destination`. It lasts one day by default."""
    return call_for(
        SignedReceipt,
        "sign_approval",
        submission_id=submission_id,
        bundle_digest=bundle_digest,
        publisher_agent_id=publisher_agent_id,
        target_agent_id=target_agent_id,
        action=action,
        has_content=has_content,
        reviewer=reviewer,
        approved_at=approved_at,
        key=key,
        destination=destination,
        lifetime=lifetime,
        now=now,
    )


def check_delivery(
    bundle: ExchangeBundle | Document,
    *,
    approval: SignedReceipt | Document,
    agent_id: str,
    destination_keys: Keys,
    destination: str | None = None,
    situation: SituationLike | None = None,
    action: ExchangeAction | str | None = None,
    now: datetime | None = None,
) -> DeliveryReport:
    """Judges a delivery as its target, in all but the bytes of its files.

    `action` may be less than was approved, never more. Without `situation`, nothing is installed or allowed.
    """
    return call_for(
        DeliveryReport,
        "check_delivery",
        bundle=bundle,
        approval=approval,
        agent_id=agent_id,
        destination_keys=destination_keys,
        destination=destination,
        situation=situation,
        action=action,
        now=now,
    )


def receive_delivery(
    bundle: ExchangeBundle | Document,
    *,
    approval: SignedReceipt | Document,
    agent_id: str,
    destination_keys: Keys,
    content: Path,
    out: Path | None = None,
    replace: bool = False,
    settings: Path | None = None,
    destination: str | None = None,
    situation: SituationLike | None = None,
    action: ExchangeAction | str | None = None,
    now: datetime | None = None,
) -> DeliveryReport:
    """As `check_delivery`, and judges the files in the folder `content`. Only an accepted delivery fills `out`.

    With `replace`, the folder or link at `out` is moved to the report's `backup`. A skill that differs from its own
    signature is rejected. `settings`, such as `skill_settings()`, has the signers and revocations to check it with.
    """
    return call_for(
        DeliveryReport,
        "receive_delivery",
        bundle=bundle,
        approval=approval,
        agent_id=agent_id,
        destination_keys=destination_keys,
        content=content,
        out=out,
        replace=replace or None,
        settings=settings,
        destination=destination,
        situation=situation,
        action=action,
        now=now,
    )
