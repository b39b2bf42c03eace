"""The independent verifier as a conformance adapter. See ../PROTOCOL.md."""

import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from verifier.binding import check_binding, parse_binding, project_binding, verify_binding, verify_listing_receipt
from verifier.bundle import check_policy, verify_bundle
from verifier.exchange import check_exchange_bundle
from verifier.outcome import Mistake, Rejected, Report, report
from verifier.request import verify_request

OPERATIONS: dict[str, Callable[..., Report]] = {
    "verify_bundle": verify_bundle,
    "check_policy": check_policy,
    "parse_binding": parse_binding,
    "check_binding": check_binding,
    "verify_binding": verify_binding,
    "project_binding": project_binding,
    "verify_listing_receipt": verify_listing_receipt,
    "verify_request": verify_request,
    "check_exchange_bundle": check_exchange_bundle,
}


def answer(request: dict[str, Any]) -> dict[str, object]:
    operation = OPERATIONS.get(request["operation"])
    if operation is None or request["arguments"].keys() - inspect.signature(operation).parameters.keys():
        return {"unsupported": True}
    try:
        arguments = {
            name: Path(value["path"]).read_bytes() if isinstance(value, dict) else value
            for name, value in request["arguments"].items()
            if value is not None
        }
        return {"report": operation(**arguments)}
    except Rejected as fault:
        return {"report": report([fault.code])}
    except (Mistake, OSError) as error:
        return {"argument_error": {"message": str(error)}}


def main() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **answer(request)}), flush=True)


if __name__ == "__main__":
    main()
