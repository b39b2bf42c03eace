"""Keys, and requests signed by the rules in docs/embedding/requests.md."""

import base64
import hashlib
import json
import secrets
from datetime import datetime, timedelta, timezone

from nacl.signing import SigningKey

SCHEMA = "clawmark.request.v1"
# All of an Ed25519 key in PKCS#8 but its seed.
PKCS8_PREFIX = bytes.fromhex("302e020100300506032b657004220420")


class Key:
    def __init__(self, file):
        self._secret = SigningKey.generate()
        self.public = "ed25519:" + bytes(self._secret.verify_key).hex()
        self.file = file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        encoded = base64.b64encode(PKCS8_PREFIX + bytes(self._secret)).decode()
        file.write_text(f"-----BEGIN PRIVATE KEY-----\n{encoded}\n-----END PRIVATE KEY-----\n")

    def sign(self, action, subject, node, minutes=5):
        """The header that asks `node` for one thing, and lasts so many minutes."""
        request = {
            "schema": SCHEMA,
            "action": action,
            "subject": subject,
            "audience": node.key.public,
            "nonce": secrets.token_hex(16),
            "expires_at": (datetime.now(timezone.utc) + timedelta(minutes=minutes)).isoformat(timespec="seconds"),
            "key": self.public,
        }
        # For an object of ASCII texts, this is RFC 8785.
        canonical = json.dumps(request, sort_keys=True, separators=(",", ":"))
        digest = hashlib.sha256(f"{SCHEMA}\0{canonical}".encode()).hexdigest()
        signature = self._secret.sign(f"{SCHEMA} sha256:{digest}".encode()).signature
        return {"Clawmark-Request": json.dumps(request | {"signature": f"ed25519:{signature.hex()}"})}
