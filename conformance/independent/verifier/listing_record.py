"""What a profile remembers of its receipts, in `marketplaceListing`."""

from datetime import datetime, timezone
from fractions import Fraction

from .forms import is_id
from .jsontext import Object
from .profile import RECEIPT_FIELDS
from .times import instant


def is_superseded(record: Object, kept: Object, state: str) -> bool:
    """Whether a receipt in `state`, of which the profile would keep `kept`, may not follow `record`."""
    issued, newest, rejected = (
        instant(time) for time in (kept.get("issued_at"), record.get("issued_at"), record.get("rejected_at"))
    )
    if issued is not None and newest is not None and issued < newest:
        return True
    if rejected is None or state == "rejected":
        return False
    return not _is_another_listing(record, kept) if issued is None else issued <= rejected


def next_record(record: Object, kept: Object, state: str, now: Fraction) -> Object:
    lasting = ["issued_at"] if _is_another_listing(record, kept) else [*RECEIPT_FIELDS, "issued_at"]
    result = kept | {name: record[name] for name in lasting if name not in kept and record.get(name) is not None}
    if state == "rejected":
        known = [instant(kept.get("issued_at")), instant(record.get("rejected_at"))]
        result["rejected_at"] = _in_utc(max((time for time in known if time is not None), default=now))
    return result


def _is_another_listing(record: Object, kept: Object) -> bool:
    ids = record.get("listing_id"), kept.get("listing_id")
    return all(map(is_id, ids)) and ids[0] != ids[1]


def _in_utc(time: Fraction) -> str:
    seconds, part = divmod(time, 1)
    digits = f".{int(part * 10**9):09}".rstrip("0") if part else ""
    return f"{datetime.fromtimestamp(seconds, timezone.utc).replace(tzinfo=None).isoformat()}{digits}Z"
