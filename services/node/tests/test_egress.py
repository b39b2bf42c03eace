"""An agent reaches exactly the addresses in its manifest, through a proxy that it need not know about."""

import socket
import ssl
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

import pytest
from nodekit.agents import attempt


@pytest.fixture
def run_with_egress(sandbox, owner, pack):
    def run(agent, *addresses, **fields):
        bundle = pack(agent, network_egress=addresses, **fields)
        return sandbox.run(bundle, owner, policy={"allowed_egress": addresses})

    return run


def visit(url):
    try:
        return urlopen(url, timeout=30).read().decode()
    except HTTPError as refusal:
        return refusal.code
    except URLError as failure:
        return str(failure.reason)


def test_urllib_reaches_a_listed_https_server_unaided(run_with_egress, serve, certificate):
    server = serve(certificate=certificate)
    address = f"localhost:{server.port}"

    def call():
        context = ssl.create_default_context(cafile="code/ca.pem")
        return urlopen(f"https://{address}/secure", context=context).read().decode()

    outcome = run_with_egress(call, address, files={"code/ca.pem": certificate.authority.read_bytes()})
    assert (outcome.value, outcome.warnings) == ("greetings", [])
    assert [request.path for request in server.requests] == ["/secure"]


def test_plain_http_reaches_a_listed_server_as_if_sent_directly(run_with_egress, serve):
    server = serve(lambda request: (200, request.body * 2))
    address = server.address

    def call():
        return len(urlopen(f"http://{address}/echo?twice=1", data=b"x" * 500_000).read())

    assert run_with_egress(call, address).value == 1_000_000
    (request,) = server.requests
    assert (request.method, request.path, request.headers["Host"]) == ("POST", "/echo?twice=1", address)


def test_another_port_or_another_name_is_refused(run_with_egress, serve):
    listed, unlisted = serve(), serve()
    # The second is the listed server itself, under a name that is not listed.
    others = [unlisted.address, f"localhost:{listed.port}"]

    def stray():
        return [visit(f"{scheme}://{address}/") for scheme in ("http", "https") for address in others]

    outcome = run_with_egress(stray, listed.address)
    assert outcome.value == [403] * 2 + ["Tunnel connection failed: 403 Forbidden"] * 2
    assert outcome.warnings == ["run.egress"] * 2
    assert listed.connections == unlisted.connections == 0


def test_a_redirect_does_not_lead_past_the_list(run_with_egress, serve):
    unlisted = serve()
    address = serve(lambda request: (302, b"", {"Location": f"http://{unlisted.address}/"})).address

    def be_led():
        return visit(f"http://{address}/")

    assert run_with_egress(be_led, address).value == 403
    assert unlisted.connections == 0


def test_even_a_listed_server_cannot_be_reached_round_the_proxy(run_with_egress, serve):
    server = serve()
    address, port = server.address, server.port

    def try_both():
        return attempt(socket.create_connection, ("127.0.0.1", port), 5), visit(f"http://{address}/")

    assert run_with_egress(try_both, address).value == ["ECONNREFUSED", "greetings"]
    assert server.connections == 1


def test_a_node_takes_only_agents_whose_egress_its_policy_covers(node, pack, serve):
    allowed, other = serve(), serve()
    address = allowed.address

    def call():
        print(visit(f"http://{address}/"))

    bundle = pack(call, network_egress=[address])
    assert node.post(bundle).refusal == (400, "policy.egress")

    node.configure(policy={"allowed_egress": [address]})
    assert node.post(pack(call, network_egress=[address, other.address])).refusal == (400, "policy.egress")
    assert node.host(bundle)["stdout"] == "greetings\n"


def test_what_the_policy_allows_is_closed_to_an_agent_that_did_not_ask(node, pack, serve):
    asked, unasked = serve(), serve()
    address = unasked.address
    node.configure(policy={"allowed_egress": [asked.address, address]})

    def call():
        print(visit(f"http://{address}/"))

    assert node.host(pack(call, network_egress=[asked.address]))["stdout"] == "403\n"
    assert unasked.connections == 0
