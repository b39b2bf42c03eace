"""The Python package's conformance adapter."""

import json
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import clawmark


def argument(name: str, value: Any) -> object:
    match name, value:
        case "key", {"path": path}:
            return clawmark.PrivateKey.from_pem(Path(path))
        case "bundles", _:
            return [argument("bundle", file) for file in value]
        case "folder" | "content" | "out" | "into" | "settings" | "lock", {"path": path}:
            return Path(path)
        case _, {"path": path}:
            return Path(path) if Path(path).is_dir() else Path(path).read_bytes()
        case "now" | "approved_at", _:
            return datetime.fromisoformat(value.replace("Z", "+00:00"))
        case "lifetime", _:
            return timedelta(seconds=value)
    return value


def answer(operation: str, given: dict[str, Any]) -> dict[str, Any]:
    try:
        arguments: dict[str, Any] = {name: argument(name, value) for name, value in given.items()}
        if operation in ("verify_bundle", "unpack_bundle", "inspect_bundle", "restore_workspace"):
            arguments["data"] = arguments.pop("bundle")
        if operation in ("project_binding", "verify_listing_receipt"):
            arguments["allow_unauthenticated"] = True
        if operation == "sign_request":
            key, signer = arguments.pop("key"), arguments.pop("signer")
            arguments |= {"request": clawmark.sign_request(**arguments, key=key), "signer": signer}
            operation = "verify_request"
        return {"report": getattr(clawmark, operation)(**arguments).to_dict()}
    except (OSError, TypeError, ValueError) as error:
        return {"error": str(error)}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request["operation"], request["arguments"])}), flush=True)
