import json

import pytest

from tests.harness.client import HTTP, Client
from tests.harness.node import FOLDER, run_node

ME = "{ me { name } }"
ELSEWHERE = "https://elsewhere.example"


@pytest.mark.slow
def test_all_61_checks_of_the_graphql_over_http_audit_pass(site):
    results = json.loads(run_node(FOLDER / "audit.mjs", f"{site.url}/graphql"))
    assert [result for result in results if result["status"] != "ok"] == []
    assert len(results) == 61


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("application/graphql-response+json, application/json;q=0.9", "graphql-response+json"),
        ("application/graphql-response+json;q=0.5, application/json", "json"),
        ("application/graphql-response+json;q=oops", "json"),
    ],
)
def test_the_media_type_follows_the_weights_in_accept(site, accept, media_type):
    reply = Client(site, accept=accept).post(ME)
    assert reply.headers["content-type"] == f"application/{media_type}; charset=utf-8"


def test_a_browser_that_opens_the_endpoint_gets_the_api_page(site):
    reply = HTTP.get(f"{site.url}/graphql", headers={"accept": "text/html,*/*"})
    assert reply.headers["location"] == "/api"


def test_a_token_works_from_any_origin_and_a_cookie_is_never_allowed(site):
    asking = {"access-control-request-method": "POST", "origin": ELSEWHERE}
    asking["access-control-request-headers"] = "authorization, content-type"
    preflight = HTTP.options(f"{site.url}/graphql", headers=asking)
    reply = Client(site, Client.guest(site).token, origin=ELSEWHERE).post(ME)
    for each in (preflight, reply):
        assert each.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in each.headers
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    assert reply.json()["data"] == {"me": {"name": "Ann"}}


@pytest.mark.parametrize(
    ("headers", "trusted"),
    [
        ({}, True),
        ({"origin": "OURS"}, True),
        ({"sec-fetch-site": "same-origin"}, True),
        ({"origin": ELSEWHERE}, False),
        ({"origin": "null"}, False),
        ({"origin": "http://127.0.0.1:1"}, False),
        ({"sec-fetch-site": "same-site"}, False),
    ],
)
def test_the_cookie_counts_only_on_our_own_site(site, headers, trusted):
    headers = {name: value.replace("OURS", site.url) for name, value in headers.items()}
    headers["cookie"] = f"magblast_token={Client.guest(site).token}"
    expected = {"name": "Ann"} if trusted else None
    assert Client(site, **headers).query(ME)["me"] == expected
    with Client(site).socket(**headers) as socket:
        assert socket.subscribe(ME).next() == expected


def test_a_form_or_a_link_cannot_send_a_mutation(site):
    url, body = f"{site.url}/graphql", {"query": "mutation { createTable { table { id } } }"}
    as_text = HTTP.post(url, content=json.dumps(body), headers={"content-type": "text/plain"})
    assert as_text.status_code == HTTP.post(url, data=body).status_code == 415
    assert HTTP.get(url, params=body).status_code == 405
