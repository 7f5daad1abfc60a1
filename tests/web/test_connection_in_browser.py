"""What every page's requests have in common: portals, hidden pages, Retry-After and refreshes."""

import pytest
from playwright.sync_api import expect

from tests.engine.random_games import RandomGame
from tests.harness.client import lobby
from tests.harness.game_driver import Table
from tests.harness.processes import wait_until
from tests.harness.staging import stage
from tests.tables.play.in_browser.test_network import duel, set_hidden


def open_lobby(open_page, site):
    table_id, ann = lobby(site, "Ann")
    return open_page(f"/tables/{table_id}", ann.token), "**/lobby?*", "#lobby"


def open_game(open_page, site):
    return Table(open_page, site, duel()).open(), "**/updates?*", "#question"


@pytest.mark.parametrize("opened", [open_lobby, open_game])
def test_a_poll_says_when_its_page_is_hidden_and_takes_nothing_from_a_portal(
    open_page, site, opened
):
    page, poll, content = opened(open_page, site)
    with page.expect_request(lambda request: "&hidden" in request.url and "hold=" in request.url):
        set_hidden(page, True)
    page.route(poll, lambda route: route.fulfill(body="<h1>Hotel</h1>", content_type="text/html"))
    with page.expect_request(
        lambda request: "hold=0" in request.url and "hidden" not in request.url
    ):
        set_hidden(page, False)
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator(content)).to_be_visible()
    expect(page.get_by_text("Hotel")).to_have_count(0)
    page.unroute(poll)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_list_rests_while_it_is_hidden_or_told_to_wait(open_page, site):
    page, asked = open_page("/rules"), []
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto("/tables")
    page.expose_function("note", lambda: asked.append(True))
    page.evaluate("""() => {
      const headers = { "retry-after": "30" };
      window.fetch = async () => (await note(), new Response("Wait", { status: 429, headers }));
    }""")

    def requests_in(seconds):
        before = len(asked)
        for _ in range(seconds):
            page.clock.run_for(1000)
            expect(page.locator(".htmx-request")).to_have_count(0)
        return len(asked) - before

    assert [requests_in(seconds) for seconds in (5, 25, 10)] == [1, 0, 1]
    set_hidden(page, True)
    assert requests_in(40) == 0
    set_hidden(page, False)
    wait_until(lambda: page.evaluate("0") or len(asked) == 3)
    expect(page.get_by_text("Wait", exact=True)).to_have_count(0)


def test_a_refresh_keeps_the_focus_and_does_not_bring_back_dismissed_news(open_page, site):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    page = open_page("/me/tables", bob.token)
    link = page.locator(".table-card a").first
    link.focus()
    ann.do("startGame", tableId=table_id)
    expect(page.locator(".state")).to_contain_text("Your move")
    expect(link).to_be_focused()

    page.locator("#my-news").get_by_role("button").click()
    page.add_init_script(
        "addEventListener('htmx:finally:request', ({target}) => (target.dataset.asked = ''))"
    )
    page.reload()
    expect(page.locator("#my-news[data-asked]")).to_be_empty()


def test_a_replay_that_cannot_step_says_so_and_stays_where_it_is(open_page, site):
    played = RandomGame(0).finish()
    table_id = stage(site.redis_url, played.game, ["Ann", "Bob"], played.events).table_id
    page = open_page(f"/tables/{table_id}/replay")
    page.route("**/replay?*", lambda route: route.fulfill(status=502, body="<h1>Proxy</h1>"))
    page.click("#last")
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#scrubber")).to_have_value("1")
    page.unroute("**/replay?*")
    page.click("#on")
    expect(page.locator("#moment")).to_have_attribute("data-step", "2")
    expect(page.locator("#trouble")).to_be_hidden()
