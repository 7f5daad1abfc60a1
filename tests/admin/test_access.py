"""Nobody but an operator can see or do anything of an operator's."""

import base64
import re

import pytest

from api.admin.pages import COOKIE, ROUTES
from api.web import assets
from tests.engine.position import fleet, position
from tests.harness.client import seated
from tests.harness.forms import form_of, forms_in
from tests.harness.processes import wait_until


def test_a_link_works_once_and_a_preview_does_not_use_it_up(admin, person):
    link, phone, thief = admin("login"), person(), person()
    late = form_of(thief.get(link), "Sign in")
    assert thief.get("/admin").status_code == 404
    signed_in = phone.press(link, "Sign in")
    assert (signed_in.status_code, signed_in.url.path) == (200, "/admin")
    cookie = signed_in.history[0].headers["set-cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", "path=/admin"))
    assert [thief.submit(late).status_code, thief.get(link).status_code] == [404, 404]
    assert thief.get("/admin").status_code == 404


def test_signing_out_ends_a_session_and_logout_ends_them_all(admin, operator, person):
    copy, other, link = person(like=operator), person(), admin("login")
    other.press(admin("login"), "Sign in")
    operator.press("/admin", "Sign out as the operator")
    assert [each.get("/admin").status_code for each in (copy, other)] == [404, 200]
    admin("logout")
    assert [other.get(path).status_code for path in ("/admin", link)] == [404, 404]


@pytest.mark.slow
def test_every_page_and_action_is_refused_without_the_right(site, admin, operator, case, person):
    drawn = position(troll=fleet(red="cruiser", hand="beam"), ann=fleet(red="dreadnought"))
    game, troll, ann = seated(site, drawn)
    troll.do("play", recording=base64.b64encode(b"OggS").decode(), **troll.answer(game, "FIRE"))
    ann.do("reportPlayer", tableId=game, author=0)
    admin("ban-address", "203.0.113.50", "-r", "Spam")
    admin("notice", "Soon", "-r", "Restart")
    wait_until(lambda: operator.ask("{ siteNotice }")["siteNotice"] == "Soon")
    home = operator.get("/admin")
    sound = re.search(r'src="(/admin/reports/[^"]+)"', home.text)[1]
    assert operator.get(sound).content == b"OggS"
    pages = ["/admin", f"/admin?table={case.table}", f"/admin/tables/{case.table}", sound]
    forms = {
        (form.action, form.fields["do"].split()[0]): form
        for form in forms_in(home) + forms_in(operator.get(pages[2]))
        if "do" in form.fields
    }
    assert {verb for _, verb in forms} == {
        *("close", "hide", "reset-name", "ban", "ban-widely", "ban-address", "unban", "delete"),
        *("notice", "notice-off", "log-out"),
    }
    assert len({route.path for route in ROUTES}) == 4, "add the new page to this test"
    before = admin("log")

    nobody, player, forger = person(), person(), person(authorization=f"Bearer {ann.token}")
    player.cookies.set("magblast_token", ann.token)
    forger.cookies.set(COOKIE, ann.token)
    unused_link = person()
    unused_link.cookies.set(COOKIE, (link := admin("login")).rpartition("/")[2])
    typed = {"reason": "x", "target": f"/tables/{case.table}"}
    for visitor in (nobody, player, forger, unused_link):
        visitor.get("/")
        assert {visitor.get(path).status_code for path in pages} == {404}
        for form in forms.values():
            assert visitor.post(form.action, data=form.fields | typed).status_code == 404
    assert player.post(f"/admin/login/{ann.token}").status_code == 404

    for foreign in ({"sec-fetch-site": "cross-site"}, {"origin": "http://other.invalid"}):
        for form in forms.values():
            sent = operator.post(form.action, data=form.fields | typed, headers=foreign)
            assert sent.status_code == 403
        assert nobody.post(link, headers=foreign).status_code == 403

    assert admin("log").partition("Reason: - ")[2].startswith(before[:200])
    assert "Troll-chat" in str(ann.events(case.table)) and nobody.get(link).status_code == 200
    admin("notice", "", "-r", "Over")
    admin("unban", "203.0.113.50", "-r", "Over")


def test_the_operator_is_shown_no_hand_and_nothing_that_gets_a_seat(site, admin, operator):
    drawn = position(ann=fleet(red="cruiser", hand="spacedock"), bob=fleet(hand="minefield"))
    table_id, *players = seated(site, drawn)
    players[0].do("reportPlayer", tableId=table_id, author=1)
    paths = "/admin", f"/admin/tables/{table_id}"
    shown = (
        admin("table", table_id) + admin("reports") + "".join(operator.get(p).text for p in paths)
    )
    # Every page holds the drawings of all cards.
    shown = shown.replace(assets.content("art.svg").decode(), "")
    secrets = ["spacedock", "minefield", drawn.game.state.seed]
    for player in players:
        secrets += [player.query("{ me { id } }")["me"]["id"]]
        secrets += player.table(table_id, "{ seatCode }").values()
    assert "Bob" in shown
    assert [secret for secret in secrets if secret.lower() in shown.lower()] == []
    assert operator.table(f"/tables/{table_id}", "game { hand { kind } }") == {
        "game": {"hand": None}
    }
