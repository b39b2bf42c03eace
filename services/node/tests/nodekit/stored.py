"""The data folders that releases have left, in `stored/`."""

import hashlib
import shutil
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored"
RELEASES = sorted(path.parent for path in STORED.glob("*/answers.json"))
# Their outbox names this peer, so whoever starts a node on one must listen there first.
PEER = ("127.0.77.1", 27_777)


def restore(release, node):
    """A copy, in place of the folder of a node that has not started."""
    shutil.rmtree(node.data)
    shutil.copytree(release / "data", node.data)
    return node


def answers(node):
    """All that a node says of what it has stored, by run where that is a run's."""

    def about(run):
        route = f"/agents/{run['run_id']}"
        bundles = {which: hashlib.sha256(node.fetch(run["run_id"], which=which).data) for which in run["kept"]}
        digests = {which: digest.hexdigest() for which, digest in bundles.items()}
        return {"run": node.read(route), "logs": node.read(f"{route}/logs"), "bundles": digests}

    status, refused = node.status(), node.cli("quarantine", "--json").json["entries"]
    return {
        "identity": {name: status[name] for name in ("node_id", "public_key")},
        "policy": node.read("/policy"),
        "runs": {run["run_id"]: about(run) for run in node.runs()},
        "quarantine": [entry | {"file": Path(entry["file"]).name} for entry in refused],
    }
