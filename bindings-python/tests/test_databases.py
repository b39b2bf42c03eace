"""The search for secrets, in databases that the real SQLite has written."""

import random
import sqlite3
import string
from contextlib import closing

import clawmark
import pytest

ROWS = 600


def made_up_texts():
    """Each would read as a part of a longer word beside a role and a date."""
    dice = random.Random(0)
    while True:
        yield "ghp_" + "".join(dice.choices(string.ascii_letters + string.digits, k=36))
        yield "The key is " + "AKIA" + "Q7XK3MZP5RT2WVNB"
        yield "PIN: 739284"
        yield "pw=Vt4#rk83"


def pack_memory(folder, texts, setup="", options="", blob_bytes=6144, **arguments):
    """Packs an agent whose database is still open, so that its log is there too."""
    key, dice = clawmark.PrivateKey.generate(), random.Random(1)
    clawmark.new_agent(folder, name="notes", owner=key.public_key)
    with closing(sqlite3.connect(folder / "state/memory.db")) as database:
        database.executescript(
            f"{setup}; CREATE TABLE memory (id INTEGER PRIMARY KEY, role, text, at, embedding) {options}"
        )
        # The line break keeps two rows from sharing a line, which is reported only once.
        rows = ((id, text, b"\n" + dice.randbytes(blob_bytes)) for id, text in zip(range(ROWS), texts, strict=False))
        database.executemany("INSERT INTO memory VALUES (?, 'user', ?, '2026-03-04', ?)", rows)
        database.commit()
        return clawmark.pack_bundle(folder, key=key, **arguments)


@pytest.mark.parametrize(
    ("setup", "options", "blob_bytes", "file"),
    [
        ("", "", 6144, "memory.db"),
        ("", "", 0, "memory.db"),
        ("PRAGMA page_size = 512", "", 16, "memory.db"),
        ("PRAGMA page_size = 65536", "", 6144, "memory.db"),
        ("", "WITHOUT ROWID", 6144, "memory.db"),
        (
            "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 9999",
            "",
            6144,
            "memory.db-wal",
        ),
    ],
)
def test_each_secret_is_found_whatever_columns_it_touches(tmp_path, setup, options, blob_bytes, file):
    report = pack_memory(tmp_path / "agent", made_up_texts(), setup, options, blob_bytes, allow_secrets=True)
    assert [place.file for place in report.secrets] == [f"state/{file}"] * ROWS


def test_a_memory_without_secrets_is_packed(tmp_path):
    texts = ["task-5f3c9a1e7b2d4c6f8a0e1b3d5c7f9a2e is done", "The automated pass is green.", "PIN: none"] * ROWS
    assert pack_memory(tmp_path / "agent", texts).reasons == []


def test_a_password_whose_label_is_in_the_column_before_it_is_found(tmp_path):
    setup = "CREATE TABLE notes (label, value, at); INSERT INTO notes VALUES ('wifi password:', 'Vt4#rk83', '2026')"
    assert [reason.code for reason in pack_memory(tmp_path / "agent", [], setup).reasons] == ["pack.secret"]
