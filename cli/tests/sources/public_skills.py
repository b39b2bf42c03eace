"""Adding and syncing the public collections in CLAWMARK_COLLECTIONS. The release check runs this."""

import os
import subprocess
from pathlib import Path

import pytest

CHECKOUTS = sorted(found.parent for found in Path(os.environ["CLAWMARK_COLLECTIONS"]).glob("*/.git"))


def git(checkout, *arguments, stdin=None):
    return subprocess.run(["git", "-C", checkout, *arguments], input=stdin, check=True, capture_output=True).stdout


def committed(checkout, folder, left_out):
    """The content of each file below `folder`, by its path there. A link stands for the file that it leads to."""
    paths = git(checkout, "ls-tree", "-r", "-z", "--name-only", f"HEAD:{folder}").decode().split("\0")[:-1]
    taken = [path for path in paths if not any(Path(path).is_relative_to(other) for other in left_out)]
    requests = {path: f"HEAD:{Path(folder, path)}\n".encode() for path in taken}
    read = "cat-file", "--batch=", "--follow-symlinks"
    return {path: git(checkout, *read, stdin=request)[1:-1] for path, request in requests.items()}


@pytest.mark.parametrize("checkout", CHECKOUTS, ids=lambda checkout: checkout.name)
def test_a_collection_reaches_an_empty_home_as_it_was_committed(user, colleague, lock, checkout):
    add = "add", checkout.as_uri(), "--framework", "hermes", "--approve", "--lock", lock
    added = user.json(*add, status=(0, 1))["skills"]
    # Some publishers have changed a skill since they signed it, or have two with one name.
    assert {skill["outcome"] for skill in added} <= {"installed", "occupied", "rejected"}
    assert all(skill["report"]["signature_file"] for skill in added if skill["outcome"] == "rejected")

    synced = colleague.json("sync", "--lock", lock)["skills"]
    assert len(synced) == sum(skill["outcome"] == "installed" for skill in added) > 0
    for skill in synced:
        folder = Path(skill["folder"])
        found = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        assert found == committed(checkout, skill["origin"].get("path", ""), skill["left_out"])
