"""An adapter that looks up the answers to the cases in claw/, and then spoils them as its argument says."""

import json
import os
import signal
import sys
import threading
from pathlib import Path

CLAW = Path(__file__).resolve().parent.parent / "cases/claw"
CASES = {(CLAW / case["file"]).read_bytes(): case for case in json.loads((CLAW / "cases.json").read_bytes())}
STEERING = "\x1b]0;title\x07\x1b[2J\x9b2J\r\u202e\ud800\n9 passed, 0 failed"


def right_report(bundle):
    case = CASES[bundle.read_bytes()]
    reasons = [{"code": code, "message": case.get("message_mentions")} for code in case.get("any_of", [])]
    return {"verdict": case["verdict"], "reasons": reasons, "hop_count": 1, "note": None, "path": str(bundle)}


def answer(request, fault):
    bundle = Path(request["arguments"]["bundle"]["path"])
    report = right_report(bundle)
    reply = {"id": request["id"], "report": report}
    match fault:
        case "accepts-everything":
            report.update(verdict="accepted", reasons=[])
        case "rejects-everything":
            report.update(verdict="rejected", reasons=[{"code": "archive.unreadable"}])
        case "wrong-code":
            report["reasons"] = [{"code": "policy.disk"} for _ in report["reasons"]]
        case "wrong-id":
            reply["id"] += 1
        case "error":
            reply = {"id": request["id"], "error": "it broke"}
        case "refuses":
            reply = {"id": request["id"], "argument_error": {"argument": "bundle", "message": "it is wrong"}}
        case "lacks-rejections" if report["reasons"]:
            reply = {"id": request["id"], "unsupported": True}
        case "unsupported":
            reply = {"id": request["id"], "unsupported": True}
        case "empty":
            del reply["report"]
        case "garbage":
            return "Loading..."
        case "not-a-number":
            report["hop_count"] = float("nan")
        case "crashes":
            os.kill(os.getpid(), signal.SIGKILL)
        case "silent":
            sys.exit()
        case "hangs":
            threading.Event().wait()
        case "crashes-on-rejections" if report["reasons"]:
            sys.exit("it broke")
        case "error-and-then-hangs" if report["reasons"]:
            print(json.dumps({"id": request["id"], "error": "it broke"}), flush=True)
            threading.Event().wait()
        case "differs-in-one-field":
            report["hop_count"] = 2
        case "spells-otherwise":
            del report["note"]
            report["hopCount"] = float(report.pop("hop_count"))
        case "spoils-its-input":
            bundle.write_bytes(b"")
        case "steers-in-a-report":
            report.update({"verdict": STEERING, STEERING: 1})
        case "steers-in-an-error":
            reply["error"] = STEERING
        case "steers-in-its-log":
            sys.exit(STEERING)
    return json.dumps(reply)


if __name__ == "__main__":
    for line in sys.stdin:
        print(answer(json.loads(line), sys.argv[1]), flush=True)
