"""The listing gate, and its receipts."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from clawmark._bridge import Document, call_for
from clawmark._keys import Keys, PrivateKey
from clawmark._types import Application, GateReport, ListingReceiptReport, SignedReceipt


def gate_listing(
    application: Application | Mapping[str, Any] | Document,
    *,
    blocked: bool = False,
    key: PrivateKey | None = None,
    destination: str | None = None,
    lifetime: timedelta | None = None,
    now: datetime | None = None,
) -> GateReport:
    """Decides a listing, as its destination. Only `active` is accepted.

    With `key` and your name as `destination`, the report has a signed receipt. It lasts one day by default.
    """
    return call_for(
        GateReport,
        "gate_listing",
        application=application,
        blocked=blocked,
        key=key,
        destination=destination,
        lifetime=lifetime,
        now=now,
    )


def verify_listing_receipt(
    receipt: SignedReceipt | Document,
    *,
    destination_keys: Keys | None = None,
    destination: str | None = None,
    allow_unauthenticated: bool = False,
    now: datetime | None = None,
) -> ListingReceiptReport:
    """Judges a receipt on its own. `project_binding` also shows that it is for your version and avatar."""
    return call_for(
        ListingReceiptReport,
        "verify_listing_receipt",
        receipt=receipt,
        destination_keys=destination_keys,
        destination=destination,
        allow_unauthenticated=allow_unauthenticated,
        now=now,
    )
