"""Ed25519 signatures, and lists of trusted keys."""

import re
from dataclasses import dataclass

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from .forms import is_key
from .jsontext import decode
from .outcome import Mistake

MAX_LIST_BYTES = 16 << 20


def signed(key: str, message: str, signature: str) -> bool:
    """libsodium is strict: it refuses small-order points and non-canonical encodings."""
    try:
        VerifyKey(_raw(key)).verify(message.encode(), _raw(signature))
    except BadSignatureError:
        return False
    return True


def _raw(text: str) -> bytes:
    return bytes.fromhex(text.partition(":")[2])


@dataclass(frozen=True)
class KeyList:
    """Keys are in lower case."""

    listed: frozenset[str] = frozenset()
    revoked: frozenset[str] = frozenset()

    @classmethod
    def read(cls, data: bytes) -> "KeyList":
        if len(data) > MAX_LIST_BYTES:
            raise Mistake("the key list is too large")
        if b"\0" in data and b"revoked" in data.lower():
            raise Mistake("the key list mixes UTF-8 and UTF-16")
        lines = re.split("\r\n?|\n", decode(data, errors="replace"))
        listed, revoked = set(), set()
        for number, line in enumerate(lines, start=1):
            if "\0" in line:
                raise Mistake(f"line {number} of the key list has a zero byte")
            match line.partition("#")[0].replace("\ufeff", " ").lower().split():
                case []:
                    pass
                case [key] if is_key(key):
                    listed.add(key)
                case ["revoked", key] if is_key(key):
                    revoked.add(key)
                case _:
                    raise Mistake(f"line {number} of the key list is not a key")
        return cls(frozenset(listed), frozenset(revoked))
