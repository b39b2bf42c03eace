"""A case as it is being made, and the keys of the samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from nacl.signing import SigningKey

T = TypeVar("T")

SAMPLES = Path(__file__).resolve().parents[2] / "cases"


class Signer:
    def __init__(self, seed_byte: int) -> None:
        self._secret = SigningKey(bytes([seed_byte]) * 32)
        self.key = "ed25519:" + bytes(self._secret.verify_key).hex()

    def sign(self, message: str) -> str:
        return "ed25519:" + self._secret.sign(message.encode()).signature.hex()


OWNER, RELAY, STRANGER = SIGNERS = Signer(1), Signer(2), Signer(3)


@dataclass
class Case:
    random: Random
    operation: str = ""
    arguments: dict[str, bytes | str | bool] = field(default_factory=dict)
    changes: list[str] = field(default_factory=list)
    # Damage often breaks several rules of the archive at once, and a reader stops at the first that it meets.
    damaged_zip: bool = False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def note(self, what: str, value: T) -> T:
        self.changes.append(f"{what} {value!a:.100}")
        return value

    def choose(self, what: str, choices: Sequence[T]) -> T:
        return self.note(what, self.pick(choices))
