#!/usr/bin/env python3
"""Time the verification of a signed skill beside model-signing, and print the ratios.

It needs maturin and model-signing in the Python that runs it, and `npm ci` to have run in bindings-node. Both sides
verify what model-signing signed, read the trusted key anew for each call, and take turns.
"""

import argparse
import importlib
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

from bundles import CLAWMARK, Timing, build, compared, holding, in_turns, median_seconds, run
from languages import build_packages

ROUNDS = 11
RUNS = 21
SIGNATURE = "skill.oms.sig"
# The median skill of github.com/NVIDIA/skills has about as many files and bytes.
FILES = ["SKILL.md", *(f"references/{number}.md" for number in range(8))]
FILE_BYTES = 8000

model_signing = importlib.import_module("model_signing")
x509 = importlib.import_module("cryptography.x509")
ec, hashes, serialization = (
    importlib.import_module(f"cryptography.hazmat.primitives.{name}")
    for name in ("asymmetric.ec", "hashes", "serialization")
)
PEM = serialization.Encoding.PEM


@dataclass(frozen=True)
class Signer:
    key: Path
    trust: Path
    # The key's own certificate and its issuer's, or none.
    chain: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Skill:
    folder: Path
    signer: Signer


def write_skill(folder: Path) -> Path:
    (folder / "references").mkdir(parents=True)
    for name in FILES:
        (folder / name).write_text(random.randbytes(FILE_BYTES // 2).hex())
    return folder


def new_signer(folder: Path, *, has_chain: bool) -> Signer:
    """A P-256 key, or a P-384 key under an issuer and a root, as NVIDIA's is."""
    key_file, trust, own, issuer = (folder / f"{name}.pem" for name in ("key", "trust", "own", "issuer"))
    key = ec.generate_private_key(ec.SECP384R1() if has_chain else ec.SECP256R1())
    key_file.write_bytes(key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
    if not has_chain:
        trust.write_bytes(key.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo))
        return Signer(key_file, trust)
    keys = {trust: ec.generate_private_key(key.curve), issuer: ec.generate_private_key(key.curve), own: key}
    start = datetime.now(timezone.utc) - timedelta(days=1)
    for file, above in (trust, trust), (issuer, trust), (own, issuer):
        names = [x509.Name.from_rfc4514_string(f"CN={each.stem}") for each in (above, file)]
        fields = x509.CertificateBuilder(*names, keys[file].public_key(), 1, start, start + timedelta(days=2))
        usage = x509.KeyUsage(file == own, False, False, False, False, file != own, False, False, False)
        fields = fields.add_extension(x509.BasicConstraints(file != own, None), True).add_extension(usage, True)
        file.write_bytes(fields.sign(keys[above], hashes.SHA384()).public_bytes(PEM))
    return Signer(key_file, trust, (own, issuer))


def their_config(kind: Any) -> Any:
    """Their command leaves the signature out by itself, and their library has to be told."""
    return kind.Config().set_hashing_config(model_signing.hashing.Config().set_ignored_paths(paths=[SIGNATURE]))


def their_verify(skill: Skill) -> None:
    config = their_config(model_signing.verifying)
    if skill.signer.chain:
        config.use_certificate_verifier(certificate_chain=[skill.signer.trust])
    else:
        config.use_elliptic_key_verifier(public_key=skill.signer.trust)
    config.verify(skill.folder, skill.folder / SIGNATURE)


class Bench:
    def __init__(self, command: Path, scratch: Path) -> None:
        self.command, self.scratch, self.package = command, scratch, importlib.import_module("clawmark")
        os.environ["CLAWP2P_DATA_DIR"] = str(scratch / "data")

    def new_skill(self, *, has_chain: bool) -> Skill:
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        folder, signer = write_skill(home / "skill"), new_signer(home, has_chain=has_chain)
        config = their_config(model_signing.signing)
        if has_chain:
            own, *above = signer.chain
            config.use_certificate_signer(private_key=signer.key, signing_certificate=own, certificate_chain=above)
        else:
            config.use_elliptic_key_signer(private_key=signer.key)
        config.sign(folder, folder / SIGNATURE)
        return Skill(folder, signer)

    def timing(self, runs: int, operation: Callable[[], object]) -> Timing:
        return partial(median_seconds, runs, operation, self.scratch / "nothing")

    def in_process(self, ours: Iterator[Skill], theirs: Iterator[Skill]) -> str:
        def verify(skill: Skill) -> None:
            self.package.verify_skill(skill.folder, trust=skill.signer.trust).raise_if_rejected()

        timings = [self.timing(RUNS, lambda: verify(next(ours))), self.timing(RUNS, lambda: their_verify(next(theirs)))]
        return compared(*in_turns(ROUNDS, timings))

    def as_a_command(self, skill: Skill) -> str:
        folder, trust = skill.folder, skill.signer.trust
        method = ("certificate", "--certificate_chain") if skill.signer.chain else ("key", "--public_key")
        ours = partial(run, self.command, "skill", "verify", folder, "--trust", trust, "--json")
        their_arguments = ("verify", *method, trust, "--signature", folder / SIGNATURE, folder)
        theirs = partial(run, sys.executable, "-m", "model_signing", *their_arguments)
        return compared(*in_turns(ROUNDS, [self.timing(RUNS, ours), self.timing(1, theirs)]))

    def measure(self) -> dict[str, str]:
        by_key, by_chain = self.new_skill(has_chain=False), self.new_skill(has_chain=True)
        # The core remembers the signatures on certificates, so a first call is one with a chain that it has not seen.
        unseen = [self.new_skill(has_chain=True) for _ in range(ROUNDS * RUNS)]
        return {
            "from Python, a P-256 key (target: 3×)": self.in_process(repeat(by_key), repeat(by_key)),
            "from Python, a P-384 chain, the first call (target: 3×)": self.in_process(iter(unseen), iter(unseen)),
            "from Python, a P-384 chain, later calls (target: 3×)": self.in_process(repeat(by_chain), repeat(by_chain)),
            "as a command, a P-256 key (target: 30×)": self.as_a_command(by_key),
            "as a command, a P-384 chain (target: 30×)": self.as_a_command(by_chain),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--command", type=holding(""), help="build nothing: time this `clawmark`, and the package that Python finds"
    )
    command = parser.parse_args().command
    with tempfile.TemporaryDirectory() as scratch:
        if command is None:
            build()
            build_packages(Path(scratch, "site"))
            sys.path.insert(0, str(Path(scratch, "site")))
        rows = Bench(command or CLAWMARK, Path(scratch)).measure()
    print("| | |\n|---|---|")
    for name, figure in rows.items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
