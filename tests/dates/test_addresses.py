"""A date's form, sent to an address that no group has."""

import pytest


@pytest.mark.parametrize("group", ["/clubs/%E2%82%AC", "/clubs/a%0Ab"])
def test_an_unchanged_form_leads_back_whatever_its_address_holds(person, group):
    reply = person().post(f"{group}/date", headers={"hx-request": "true"})
    assert (reply.status_code, reply.headers["hx-redirect"]) == (204, group)
