#!/usr/bin/env python3
"""Adds a folder with one file of each format that users store, as today's version writes it. No earlier one changes.

Its keys are made for the purpose, and guard nothing.
"""

import argparse
import json
import os
import shutil
from datetime import datetime, timezone
from pathlib import Path

import clawmark

NOW = datetime(2026, 12, 1, tzinfo=timezone.utc)
PASSPHRASE = "open sesame"


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content.to_dict(), indent=2), "utf-8")


def bundles(key):
    relay, lost = clawmark.PrivateKey.generate(), clawmark.PrivateKey.generate()
    key.save("key.pem")
    key.save("sealed-key.pem", passphrase=PASSPHRASE)
    write("public.pem", clawmark.write_public_key(key.public_key))
    write("owners.txt", clawmark.revoke_key([key.public_key], lost.public_key, comment="lost").text)
    write("peers.txt", clawmark.trust_key([], relay.public_key, comment="a relay").text)
    write("policy.json", clawmark.read_policy({"max_hops": 60}))

    clawmark.new_agent("agent", name="tally", owner=key.public_key, now=NOW)
    clawmark.pack_bundle("agent", out="first.claw", key=key, now=NOW).raise_if_rejected()
    first = clawmark.unpack_bundle("first.claw", out="unpacked", owners=[key.public_key]).raise_if_rejected()
    write("checkpoint.json", first.checkpoint)
    clawmark.repack_bundle("unpacked", out="relayed.claw", key=relay, sender="north:7777", now=NOW).raise_if_rejected()


def bindings(key):
    made = clawmark.new_package(clawmark.generate_avatar("crab"), id="crab", version="1", out="crab", license="CC0-1.0")
    version = clawmark.new_version(made.package, agent_id="tally", owner="me", bundle="first.claw", key=key)
    profile = clawmark.new_binding(version.agent_version, now=NOW).binding
    record = made.record.replace(lifecycle_status="approved")
    facts = clawmark.Facts(
        authenticated_subject="me",
        compatibility_profiles=["arena-protocol:1.1"],
        agent_version=version.record,
        package=record,
    )
    application = {
        "agent_id": "tally",
        "agent_version_id": version.agent_version.agent_version_id,
        "commercial": False,
        "moderation": "approved",
        "evidence": {f"{kind}_evidence_ref": kind for kind in ("consent", "approval", "outcome", "settlement")},
        "registry": facts,
    }
    signing = {"key": key, "destination": "hub.example", "now": NOW}
    envelope = clawmark.new_handoff(profile, destination="hub.example", now=NOW).envelope
    write("version.json", version.agent_version.json)
    write("binding.json", profile.json)
    write("handoff.json", envelope.json)
    write("listing-receipt.json", clawmark.gate_listing(application, **signing).signed_receipt.json)
    write("admission-receipt.json", clawmark.admit_handoff(envelope, facts=facts, **signing).signed_receipt.json)


def skills(key):
    for name in "signed", "approved":
        write(f"{name}/SKILL.md", f"A skill that is {name}.\n")
    clawmark.trust_skill_signer(clawmark.new_skill_key("skill-key.pem"), settings="settings")
    clawmark.set_skill_mode("enforce", settings="settings")
    clawmark.sign_skill("signed", signing_key=Path("skill-key.pem"), now=NOW).raise_if_rejected()
    clawmark.approve_skill("approved", settings="settings", now=NOW).raise_if_rejected()

    needs = {"summary": "A skill.", "dependencies": [], "related_artifacts": [], "compatibility": []}
    draft = {"name": "signed", "kind": "skill", "version": "1", "summary": "A skill to send.", "manifest": needs}
    offer = clawmark.new_exchange_bundle("signed", draft=draft, key=key).raise_if_rejected()
    parties = {"publisher_agent_id": "ada", "target_agent_id": "bob", "reviewer": "admin", "destination": "hub.example"}
    terms = {"bundle_digest": offer.digest, "action": "stage", "has_content": True, "approved_at": NOW}
    write("exchange-bundle.json", offer.bundle.json)
    write("approval.json", clawmark.sign_approval("s-1", **parties, **terms, key=key, now=NOW).json)


def workspaces(key):
    write("hermes/SOUL.md", "Be brief.\n")
    write("hermes/memories/MEMORY.md", "The café opens at nine.\n")
    write("hermes/.env", "OPENROUTER_API_KEY=x\n")
    shutil.copytree("signed", "hermes/skills/signed")
    for name, locked in [
        ("plain", {}),
        ("for-a-key", {"encrypt_to": [clawmark.new_memory_key("memory-key.txt")]}),
        ("for-a-passphrase", {"memory_passphrase": PASSPHRASE}),
    ]:
        clawmark.export_workspace("hermes", out=f"{name}.claw", key=key, now=NOW, **locked).raise_if_rejected()
    Path("hermes/.env").unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", help="the release, which names the new folder")
    folder = Path(__file__).parent / parser.parse_args().version
    folder.mkdir()
    os.chdir(folder)
    key = clawmark.PrivateKey.generate()
    for fill in bundles, bindings, skills, workspaces:
        fill(key)


if __name__ == "__main__":
    main()
