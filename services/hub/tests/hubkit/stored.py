"""What is kept of a hub's answers, to hold a later version against."""

from pathlib import Path

from .clients import sha256

STORED = Path(__file__).resolve().parents[1] / "stored"
# Signed afresh for each reply, or changed by the passing of time.
FLEETING = {"approval", "listing_receipt", "admission_receipt", "reasons"}


def answer(client, path):
    reply = client.get(path)
    assert reply.status == 200, (path, reply)
    if reply.headers["Content-Type"] != "application/json":
        return sha256(reply.body)
    return {name: value for name, value in reply.json.items() if name not in FLEETING}


def as_known_to(earlier, later):
    """`later`, without the fields that have been added since `earlier`."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return {name: as_known_to(earlier[name], value) for name, value in later.items() if name in earlier}
    if isinstance(earlier, list) and isinstance(later, list) and len(earlier) == len(later):
        return list(map(as_known_to, earlier, later))
    return later
