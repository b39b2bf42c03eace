"""Keys, key lists and policies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypeAlias

from clawmark._bridge import Document, Path, Secret, call, call_for
from clawmark._types import KeyList, Policy

Keys: TypeAlias = Iterable[str] | KeyList | Document
"""Public keys, each `ed25519:<hex>`; or a key list, which can also revoke."""
PolicyLike: TypeAlias = Policy | Mapping[str, Any] | Document


class PrivateKey(Secret):
    """An Ed25519 private key. It signs bundles, pins and receipts, and never bytes that someone else chose."""

    __slots__ = ("_public_key",)
    _public_key: str

    def __init__(self) -> None:
        raise TypeError("use PrivateKey.generate() or PrivateKey.from_pem()")

    @classmethod
    def generate(cls) -> PrivateKey:
        """A new key, from the system's random source."""
        return cls._of(call("generate_key"))

    @classmethod
    def from_pem(cls, pem: Document, *, passphrase: str | None = None) -> PrivateKey:
        """Reads a PKCS#8 PEM: its bytes, its text, or a path object."""
        return cls._of(call("read_private_key", pem=pem, passphrase=passphrase))

    @property
    def public_key(self) -> str:
        """The half that others trust, as `ed25519:<hex>`."""
        return self._public_key

    def to_pem(self, *, passphrase: str | None = None) -> str:
        """The key as a PKCS#8 PEM, encrypted if there is a passphrase."""
        return call_for(str, "write_private_key", key=self, passphrase=passphrase)

    def save(self, path: Path, *, passphrase: str | None = None) -> None:
        """Writes a new file that only its owner may read. It never replaces one."""
        call("save_private_key", key=self, path=path, passphrase=passphrase)

    def __repr__(self) -> str:
        return f"<PrivateKey for {self.public_key}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a PrivateKey is not pickled by accident: use to_pem()")

    @classmethod
    def _of(cls, pair: dict[str, str]) -> PrivateKey:
        key = object.__new__(cls)
        key._pem, key._public_key = pair["pem"].encode(), pair["public_key"]
        return key


def read_public_key(pem: Document) -> str:
    """The key in a `PUBLIC KEY` PEM, as `ed25519:<hex>`."""
    return call_for(str, "read_public_key", pem=pem)


def write_public_key(public_key: str) -> str:
    """A key as a `PUBLIC KEY` PEM."""
    return call_for(str, "write_public_key", public_key=public_key)


def read_key_list(keys: Keys) -> KeyList:
    """Reads a list of trusted and revoked keys, such as `Path("trusted_keys.txt")`."""
    return call_for(KeyList, "read_key_list", keys=keys)


def trust_key(keys: Keys, public_key: str, *, comment: str | None = None) -> KeyList:
    """The list with one more key. An unsound or revoked one is refused."""
    return call_for(KeyList, "trust_key", keys=keys, public_key=public_key, comment=comment)


def revoke_key(keys: Keys, public_key: str, *, comment: str | None = None) -> KeyList:
    """The list with a key marked as revoked, whether or not it was listed."""
    return call_for(KeyList, "revoke_key", keys=keys, public_key=public_key, comment=comment)


def remove_key(keys: Keys, public_key: str) -> KeyList:
    """The list without any line for a key."""
    return call_for(KeyList, "remove_key", keys=keys, public_key=public_key)


def read_policy(policy: PolicyLike | None = None) -> Policy:
    """A policy or a `node_config.json`, with its defaults filled in. With no argument, the default policy."""
    return call_for(Policy, "read_policy", policy=policy)
