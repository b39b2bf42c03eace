"""Values on both sides of each rule's edge."""

from verifier.jsontext import Json, Number
from verifier.scan import CODE_OF_NAME

from .case import SIGNERS


def numbers(spellings: str) -> list[Json]:
    return [Number(spelling) for spelling in spellings.split()]


def words(text: str) -> list[Json]:
    return list(text.split())


NUMBERS = numbers(
    "0 -0 0.0 -0.0 1 1.0 -1 2 0.5 1.5 50 51 5e1 512 513 600 600.5 1024 1024.0000000000002 1025 1E3 1e-5 0.0001 1e-400 "
    "5e-324 1e15 1e16 1e21 1e23 0.1e1 2.50 0.30000000000000004 9007199254740993 18446744073709551615 "
    "18446744073709551616 123456789012345678901234567890 1.7976931348623157e308 2.98023223876953125e-8"
)
OTHER_TYPES: list[Json] = [None, None, True, False, "", "x", Number("1"), [], {}, ["x"], [None], [{}], {"x": None}]
TEXTS: list[Json] = [
    *["", " ", "\t\n", "\xa0", "\u3000", "\u200b", "\x1f", "\x7f", "\x85", "\0", "-x", "a b", "x\n", 'q"\\/', "\u2028"],
    *["é", "e\u0301", "\U0001f980", "\uffff", "a" * 128, "a" * 129, "_a", "a.b:c-d_e", "a/b"],
]
SCANNED_TEXTS: list[Json] = [
    *["Bearer abcdefgh", "bearer of news", "a bearer 1abcdefg", "Authorization: basic x", "cookie: a=b", "cookie: no"],
    *["Basic dXNlcjpwdw==", "Basic training", "eyJhbGciOi.e30.", "-----BEGIN EC PRIVATE KEY", "see /tmp/x", "(./a)"],
    *["sk-" + "a" * 20, "sk-" + "a" * 19, "task-" + "a" * 20, "sk-" + "é" * 20, "AKIA" + "A" * 16, "xoxb-" + "1" * 10],
    *words(r"https://u:p@host https://host:1/a@b https://h/?token=1 https://h/?token= /home/u /homework/ /Users/u"),
    *words(r"~/x ../x C:\x \\host $HOME/x %TEMP%\x FILE:/x profile:/x data:image/png data:;base64, data:text"),
    "iVBORw0KGgoAAAANS",
]
NAMES = [
    *["x", "", "é", "\U0001f980", "\uffff", "Z", "a/b~", "maxTokens", "API-Key", "api key", "win_rate", "/home/u"],
    *["to\u212aen", "schema", "integrity", "code", *sorted(CODE_OF_NAME)[::12]],
]
TIMES: list[Json] = [
    *words("2026-08-27T00:00:00Z 2026-08-28T00:00:00Z 2026-08-28T00:00:01Z 2026-08-28T00:00:00.000000001Z"),
    *words("2026-08-28T00:05:00Z 2026-08-28T00:05:00.5Z 2026-08-28T00:05:01Z 2026-09-03T00:00:00Z"),
    *words("2026-08-28T02:00:00+02:00 2026-08-27T23:30:01-00:30 2026-08-27T00:00:00-00:00 2026-08-27t00:00:00z"),
    *words("2026-08-27T00:00:00+23:59 2026-08-27T00:00:00+24:00 2026-08-27T00:00:00+0200 2026-08-27T00:00:00+02"),
    *words("2026-08-27T00:00:00 2026-08-27 2026-08-27T00:00Z 20260827T000000Z 2026-08-27T24:00:00Z"),
    *words("2026-02-29T00:00:00Z 2028-02-29T00:00:00Z 2016-12-31T23:59:60Z 2026-08-27T00:00:00,5Z"),
    *words("0000-01-01T00:00:00Z 1969-12-31T23:59:59Z 9999-12-31T23:59:59Z 2026-08-27T00:00:00.1234567891Z"),
    *["2026-08-27 00:00:00Z", "2026-08-27T00:00:00.Z", "2026-08-27T00:00:00Z[UTC]"],
]
HASHES: list[Json] = [
    *["sha256:" + digit * 64 for digit in "aAbBcg"],
    *["sha256:" + "a" * 63, "sha256:" + "a" * 65, "SHA256:" + "a" * 64, "a" * 64],
]
KEYS: list[Json] = [*(signer.key for signer in SIGNERS), "ed25519:01" + "00" * 31, "ed25519:" + "02" + "00" * 31]
ENDPOINTS = words(
    "a.example:443 A.Example:443 a.example:0443 a.example:80 [::1]:1 ::1:80 a_b%c:65535 a:65536 a:0 a:+1 a: :1 a "
    "*.example:443 é.example:443 a/b:1"
)
STATES = words("not-listed review listed rejected blocked active Listed pending")

# A field whose name, in lower case, ends with the key gets one of these more often than not.
BY_NAME: dict[str, list[Json]] = {
    "at": TIMES,
    "hash": HASHES,
    "digest": HASHES,
    "key": KEYS,
    "egress": [[endpoint] for endpoint in ENDPOINTS],
    "marketplace": STATES,
    "state": STATES,
    "status": words("verified approved revoked draft active Verified"),
    "version": [*words("1 1. 1.0 1.0.0 1.x 2.0 10.0 01.0 v1 arena.agent.visual-binding.v2"), Number("1.0")],
    "schema": words("clawmark.admission.receipt.v1 clawmark.listing.receipt.v2 clawmark. clawmark other.v1"),
    "id": [*words("did:claw: did:claw:x did:web:x arena-agent-43"), *TEXTS[-5:]],
    "entrypoint": words(
        r"./code/main.py code//main.py code/./main.py code/main.py/ /code/main.py code/../code/main.py code code/ . "
        r"code/absent.py instructions/system.md state/count.txt state/absent code/../state/count.txt Code/main.py "
        r"code\main.py code/a:b manifest.json"
    ),
}
