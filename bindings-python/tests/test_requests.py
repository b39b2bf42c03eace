from datetime import datetime, timedelta, timezone

import clawmark
import pytest

KEY = clawmark.PrivateKey.generate()
PURPOSE = {"action": "node.fetch", "subject": "蟹", "audience": "a node"}


def signed(**changes):
    return clawmark.sign_request(**{**PURPOSE, "key": KEY, **changes})


def judge(request, **changes):
    return clawmark.verify_request(request, **{**PURPOSE, "signer": KEY.public_key, **changes})


def test_a_request_is_one_line_that_lasts_five_minutes():
    now = datetime(2026, 8, 28, tzinfo=timezone.utc)
    line = signed(now=now)
    assert line.isascii() and line.isprintable()
    request = judge(line, now=now).raise_if_rejected().request
    assert (request.schema, request.expires_at) == ("clawmark.request.v1", now + timedelta(minutes=5))
    assert judge(line.encode(), now=request.expires_at).has(clawmark.Code.REQUEST_EXPIRED)


def test_each_request_has_its_own_nonce():
    assert len({judge(signed()).raise_if_rejected().request.nonce for _ in range(3)}) == 3


def test_a_request_fits_one_purpose():
    assert judge(signed(subject="run-2")).has("request.wrong_purpose")
    assert judge("junk").has("request.malformed")


def test_a_wrong_argument_is_an_error():
    with pytest.raises(ValueError, match="blank"):
        signed(subject=" ")
    with pytest.raises(ValueError, match="4 KiB"):
        signed(subject="a" * 4096)
    with pytest.raises(TypeError, match=r"^signer: "):
        judge(signed(), signer=None)
