"""Bundles in a sound zip, with changes to the manifest, the files and what the verifier is given."""

import json
import zipfile
from dataclasses import dataclass

from verifier.bundle import MAX_MANIFEST_BYTES
from verifier.hashes import MANIFEST, bundle_hashes, sha256
from verifier.jsontext import Number, Object, at, parse, write
from verifier.policy import DEFAULT_POLICY, RUNTIMES

from .case import OWNER, RELAY, SAMPLES, SIGNERS, Case
from .documents import edit, key_list, serialise
from .values import BY_NAME, ENDPOINTS
from .zip_writer import Member, write_zip

SAMPLE_BUNDLES = json.loads((SAMPLES / "claw/cases.json").read_bytes())
ACCEPTED = [SAMPLES / "claw" / sample["file"] for sample in SAMPLE_BUNDLES if sample["verdict"] == "accepted"]
IDENTITY_POINT = "01" + "00" * 31
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493
NEW_FILES = [
    *["code/a.py", "code/a/b", "code.txt", "code-x/a", "instructions/é", "state/\U0001f980", "state/\uffff"],
    *["state/manifest.json", "state.x", "Code/main.py", "history.log", "notes", "instructions"],
]


@dataclass
class Agent:
    manifest: Object
    files: dict[str, bytes]

    @classmethod
    def sample(cls, case: Case) -> "Agent":
        path = case.pick(ACCEPTED)
        case.note("from", path.name)
        with zipfile.ZipFile(path) as archive:
            files = {name.removeprefix("./"): archive.read(name) for name in archive.namelist() if name[-1] != "/"}
        return cls(parse(files.pop(MANIFEST).decode("utf-8-sig")), files)

    def sign(self, as_owner: bool = True) -> None:
        """Sign with the keys that the manifest names, so that a change is judged by its own rule."""
        integrity = self.manifest.get("integrity")
        if not isinstance(integrity, dict):
            return
        hashes = bundle_hashes(self.manifest, self.files)
        integrity.update(state_hash=hashes["state_hash"], bundle_hash=hashes["bundle_hash"])
        for signer in SIGNERS:
            if signer.key == str(integrity.get("hop_pubkey")).lower():
                integrity["hop_signature"] = signer.sign(hashes["bundle_hash"])
            if as_owner and signer.key == str(at(self.manifest, "agent.owner_pubkey")).lower():
                integrity.update(core_hash=hashes["core_hash"], core_signature=signer.sign(hashes["core_hash"]))

    def members(self, manifest: bytes | None = None) -> list[Member]:
        files = self.files | {MANIFEST: write(self.manifest).encode() if manifest is None else manifest}
        return [Member(name.encode(), content) for name, content in files.items()]


def content_case(case: Case) -> None:
    agent = Agent.sample(case)
    case.operation = "verify_bundle"
    case.arguments |= {"owners": key_list(case, OWNER), "peers": key_list(case, RELAY)}
    if case.chance(0.15):
        case.arguments["after"] = _checkpoint(case, agent)
    if case.chance(0.25):
        case.arguments["policy"] = _policy(case, agent)
    if case.chance(0.25):
        case.arguments["refuse_early"] = case.note("refuse early", True)
    if case.chance(0.2):
        _ask_for_more(case, agent)
    if case.chance(0.25):
        _change_file(case, agent.files)
    edit(case, agent.manifest, (0, 1, 1, 1, 2))
    if signer := case.choose("signed again by", ["owner"] * 8 + ["packer", None]):
        agent.sign(as_owner=signer == "owner")
    if case.chance(0.03):
        _sign_laxly(case, agent)
    members = agent.members(serialise(case, agent.manifest, 0.1, MAX_MANIFEST_BYTES))
    if case.chance(0.05):
        case.note("wrong CRC for", members[0].name)
        members[0].crc_error = 1
    case.arguments["bundle"] = write_zip(members)


def forecast_case(case: Case) -> None:
    agent = Agent.sample(case)
    case.operation = "check_policy"
    if case.chance(0.7):
        case.arguments["policy"] = _policy(case, agent)
    if case.chance(0.3):
        _ask_for_more(case, agent)
    match case.choose("integrity", ["kept", "kept", "absent", "null", "empty"]):
        case "absent":
            del agent.manifest["integrity"]
        case "null":
            agent.manifest["integrity"] = None
        case "empty":
            agent.manifest["integrity"] = {}
    edit(case, agent.manifest, (0, 0, 1, 1, 2))
    case.arguments["manifest"] = serialise(case, agent.manifest, 0.15, MAX_MANIFEST_BYTES)


def _ask_for_more(case: Case, agent: Agent) -> None:
    requests: list[tuple[str, Object]] = [
        ("permissions", {"may_replicate": True, "max_replicas": Number(case.pick(["1", "2.0", "0", "1.5", "1e30"]))}),
        ("permissions", {"network_egress": [case.pick(case.pick([ENDPOINTS, ENDPOINTS[:4]]))]}),
        ("migration", {"hop_count": Number(case.pick(["50", "51", "60", "61"])), "max_hops": Number("60")}),
        ("runtime", {"entrypoint": case.pick(BY_NAME["entrypoint"])}),
    ]
    name, request = case.pick(requests)
    block = agent.manifest[name]
    assert isinstance(block, dict)
    block.update(request)
    case.note("ask for", write(request))


def _sign_laxly(case: Case, agent: Agent) -> None:
    """Give the hop a signature that only a lax verifier takes."""
    integrity = agent.manifest.get("integrity")
    if not isinstance(integrity, dict):
        return
    if case.choose("hop signature with", ["a small-order key", "an unreduced scalar"]) == "a small-order key":
        integrity.update(hop_pubkey=f"ed25519:{IDENTITY_POINT}", hop_signature=f"ed25519:{IDENTITY_POINT}{'00' * 32}")
    else:
        signature = OWNER.sign(str(integrity.get("bundle_hash")))
        scalar = int.from_bytes(bytes.fromhex(signature[-64:]), "little") + GROUP_ORDER
        integrity.update(hop_pubkey=OWNER.key, hop_signature=signature[:-64] + scalar.to_bytes(32, "little").hex())


def _change_file(case: Case, files: dict[str, bytes]) -> None:
    if case.chance(0.3):
        del files[case.choose("remove", list(files))]
    else:
        files[case.choose("write", [*files, *NEW_FILES])] = case.random.randbytes(case.pick([0, 1, 100]))


def _policy(case: Case, agent: Agent) -> bytes:
    policy: Object = {name: value for name, value in DEFAULT_POLICY.items() if case.chance(0.5)}
    if case.chance(0.5):
        policy |= {"allow_replication": True, "allowed_egress": [ENDPOINTS[0]], "max_hops": Number("60")}
    for name, (request, _) in RUNTIMES.items():
        if case.chance(0.3):
            asked = str(at(agent.manifest, request))
            policy[name] = list(case.choose(name, [[asked], ["x", asked, asked], [asked.upper()], [asked[:-1]], []]))
    if case.choose("policy in", ["its own file", "a node's file"]) == "a node's file":
        policy = {"node_id": "a", "port": Number("7777"), "policy": policy}
    edit(case, policy, (0, 0, 1))
    return serialise(case, policy, 0.05)


def _checkpoint(case: Case, agent: Agent) -> bytes:
    history = agent.files.get("history.log", b"")
    earlier = case.choose("after a history of", [history, history, history[:10], b"", history + b"x", b"x"])
    migration = agent.manifest["migration"]
    assert isinstance(migration, dict)
    migration["hop_count"] = Number("2")
    checkpoint: Object = {
        "agent_id": case.choose("of agent", [at(agent.manifest, "agent.id")] * 4 + ["did:claw:other"]),
        "owner": case.choose("of owner", [OWNER.key] * 3 + [OWNER.key.upper(), RELAY.key]),
        "hop_count": Number(case.choose("after hop", ["0", "1", "1", "2"])),
        "history": {"len": Number(str(len(earlier))), "digest": sha256(earlier)},
    }
    return write(checkpoint).encode()
