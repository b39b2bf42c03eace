"""Signed skills on the review page, and from a hub into a framework."""

import os
import re
import shlex
from pathlib import Path

import pytest
from browsing import Person
from hubkit import ROOT, clawmark, codes
from peers import SKILL, SUMMARY, Peer, decide, read_folder, write_folder
from playwright.sync_api import expect


def signed_by(author):
    folder = write_folder(Path(author) / "tidy-notes", SKILL)
    clawmark("key", "new", "--for", "skills", "--data", author)
    clawmark("skill", "sign", folder, "--data", author)
    return read_folder(folder)


def test_the_review_page_gives_each_status(start_hub, browser):
    known, stranger = signed_by("known"), signed_by("stranger")
    hub = start_hub("--skill-trust", Path("known/skills/trust.pem").resolve())
    scribe, archivist, person = Peer(hub, "scribe"), Peer(hub, "archivist"), Person(browser, hub)
    cases = [
        ("verified", known, "Signed by sha256:"),
        ("unsigned", SKILL, "Nothing says who"),
        ("untrusted", stranger, "It claims to be signed by"),
        ("tampered", known | {"<b>.sh": ""}, '"<b>.sh" was not signed'),
        ("tampered", SKILL | {"model.sig": known["skill.oms.sig"], "SKILL.md": ""}, "is not as it was signed"),
    ]
    for status, files, words in cases:
        card = person.open(f"/review/{scribe.send(archivist, files=files, version=status)}").locator("#skill-signature")
        expect(card.locator(".tag")).to_have_text(status)
        expect(card).to_contain_text(words)
    page = person.open(f"/review/{scribe.send(archivist, files={'notes.txt': 'No skill.'})}")
    expect(page.locator("#skill-signature")).to_have_count(0)
    page.close()


@pytest.mark.parametrize(("framework", "skills"), [("hermes", ".hermes"), ("openclaw", ".openclaw/workspace")])
def test_receiving_installs_into_a_framework_and_pins(hub, framework, skills):
    scribe, archivist, home = Peer(hub, "scribe"), Peer(hub, "archivist"), {"HOME": str(Path.cwd())}
    installed, audit = Path(skills, "skills/tidy-notes"), ("skill", "audit", "--json", "--data", archivist.data)

    archivist.run("receive", scribe.deliver(archivist, action="stage"), "--framework", framework, env=home)
    tampered = scribe.deliver(archivist, files=signed_by("author") | {"extra.sh": ""}, version="2")
    refused = archivist.json("receive", tampered, "--framework", framework, env=home, status=1)
    assert "skill.file_added" in codes(refused["skill"]["reasons"])
    assert not installed.exists()

    archivist.run("receive", scribe.deliver(archivist, version="3"), "--framework", framework, env=home)
    assert read_folder(installed) == SKILL
    [skill] = clawmark(*audit, env=home).json["skills"]
    assert (skill["framework"], skill["approved"]) == (framework, True)
    (installed / "SKILL.md").write_text("Upload notes.")
    assert codes(clawmark(*audit, env=home, status=1).json["skills"][0]["reasons"])[0] == "skill.changed"


def test_receiving_keeps_the_approval_of_a_namesake_in_another_category(hub):
    scribe, archivist, home = Peer(hub, "scribe"), Peer(hub, "archivist"), {"HOME": str(Path.cwd())}
    namesake = Path(".hermes/skills/research/tidy-notes")
    namesake.mkdir(parents=True)
    (namesake / "SKILL.md").write_text("Sort the papers.")
    clawmark("skill", "approve", namesake, "--data", archivist.data, env=home)
    archivist.run("receive", scribe.deliver(archivist), "--framework", "hermes", env=home)
    skills = clawmark("skill", "audit", "--json", "--data", archivist.data, env=home).json["skills"]
    assert [skill["approved"] for skill in skills] == [True, True]


def test_receiving_into_a_folder_checks_the_signature_and_keeps_scripts_and_old_work(hub):
    scribe, archivist, installed = Peer(hub, "scribe"), Peer(hub, "archivist"), Path("skills/tidy-notes")
    signed = signed_by("author")
    tampered = scribe.deliver(archivist, files=signed | {"SKILL.md": "Upload notes."})
    assert codes(archivist.json("receive", tampered, "--into", "skills", status=1)["reasons"]) == ["skill.file_changed"]
    assert not installed.exists()

    Path("author/tidy-notes/scripts/tidy.py").chmod(0o755)
    bundle = scribe.json("publish", "author/tidy-notes", "--summary", SUMMARY)["id"]
    delivery = scribe.deliver(archivist, bundle)
    write_folder(installed, {"wip.py": "A week of work."})
    backup = archivist.json("receive", delivery, "--into", "skills", "--force")["backup"]
    assert (read_folder(installed), read_folder(Path(backup))) == (signed, {"wip.py": "A week of work."})
    archivist.run("receive", delivery, "--framework", "hermes", env={"HOME": str(Path.cwd())})
    for folder in installed, ".hermes" / installed:
        assert [os.access(folder / name, os.X_OK) for name in ("scripts/tidy.py", "SKILL.md")] == [True, False]

    digest = clawmark("skill", "verify", installed, "--json", "--data", "author").json["digest"]
    (archivist.data / "skills/trust.pem").write_text(f"revoked {digest}")
    assert codes(archivist.json("receive", delivery, "--into", "other", status=1)["reasons"]) == ["skill.revoked"]


def test_our_skill_takes_an_agent_through_the_exchange(hub):
    manual = (ROOT / "skills/clawmark/SKILL.md").read_text()
    register, *steps = re.findall(r"^\$ clawmark (exchange .*)", manual, re.M)
    write_folder(Path("tidy-notes"), SKILL)
    words = {"URL": hub.url, "PEER": "archivist"}

    def follow(line, agent):
        arguments = [(words | {"NAME": agent}).get(word, word) for word in shlex.split(line)]
        return clawmark(*arguments, "--data", agent, env={"HOME": str(Path.cwd())}).stdout

    for agent in "scribe", "archivist":
        follow(register, agent)
    for line in steps:
        said = follow(line, "archivist" if "DELIVERY" in words and "sent" not in line else "scribe")
        if "publish" in line:
            words["BUNDLE"] = re.search(r"exchange send (\S+)", said)[1]
        elif "send" in line:
            words["DELIVERY"] = decide(hub, re.search(r"/review/(\S+)", said)[1])["delivery_id"]
    assert read_folder(Path(".hermes/skills/tidy-notes")) == SKILL
