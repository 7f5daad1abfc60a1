"""The game page on a network that loses things. Tests move its clock, and wait for no time-out."""

import pytest
from playwright.sync_api import expect

from tests.engine.position import ATTACK, fleet, position
from tests.harness.game_driver import ASKED, Table, button, card, expect_log, ship
from tests.harness.network import Network
from tests.harness.processes import wait_until
from tests.harness.timing import wait_for_extras

TIMED = {"phase_seconds": 600, "response_seconds": 600}
# The browser's own lock would be refused without a screen.
COUNT_WAKE_LOCKS = """
window.locks = 0;
// As Safari does, it wants a tap first.
let tapped = false;
addEventListener("pointerdown", () => (tapped = true));
navigator.wakeLock.request = async () => {
  if (!tapped) throw new DOMException("", "NotAllowedError");
  return locks++, { release: () => locks-- };
};
navigator.audioSession = { type: "auto" };
"""


@pytest.fixture
def network(site):
    with Network(site) as network:
        yield network


def duel(answer=""):
    ann = fleet(red="carrier", blue="cruiser", hand="fighter fighter beam")
    return position(ATTACK, ann=ann, bob=fleet(red="dreadnought", blue="scout", hand=answer))


def open_paused(open_page, table, seat=0):
    """The page's timers stand still until the test lets time pass."""
    # Not the table, which would send one more poll as it is left.
    page = open_page("/healthz", table.tokens[seat], at=table.site)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(table.path)
    page.clock.run_for(1)
    wait_for_extras(page)
    return page


def let_pass(page, network, seconds):
    """However slow the site is, its replies take none of the page's time."""
    for _ in range(round(seconds * 10)):
        network.settle()
        page.clock.run_for(100)


def let_pass_until(page, network, check):
    wait_until(lambda: network.settle() or page.clock.run_for(250) or check(), seconds=60)


def launch(page, game):
    card(page, "fighter").click()
    ship(page, game.bob.dreadnought).click()


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def launches(table):
    return len(table.view().fleets[0].squadrons_out)


def test_a_move_whose_reply_is_lost_shows_by_itself_and_counts_once(open_page, network):
    game = duel()
    table = Table(open_page, network, game, **TIMED)
    page = open_paused(open_page, table)
    network.lose_reply("/move")
    launch(page, game)
    wait_until(lambda: launches(table))
    let_pass_until(page, network, lambda: network.count("/move") >= 2)
    expect(page.locator(".hand .fighter")).to_have_count(1)
    let_pass(page, network, 0.5)
    assert launches(table) == 1
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#note")).to_be_empty()


def test_a_launch_made_offline_is_sent_when_the_network_is_back(open_page, network):
    game = duel()
    table = Table(open_page, network, game, **TIMED)
    page = table.open()
    network.go_offline()
    launch(page, game)
    expect(page.locator("#offline")).to_be_visible()
    assert launches(table) == 0
    network.go_online()
    expect(page.locator(".hand .fighter")).to_have_count(1)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#note")).to_be_empty()
    assert launches(table) == 1


def test_what_was_unsent_at_a_reload_is_sent_or_said_to_be_lost(open_page, site):
    game = duel()
    table = Table(open_page, site, game)
    page = table.open()

    def reload_with_the_network_back():
        page.goto("/rules")
        page.unroute("**/move?*")
        page.goto(table.path)

    page.route("**/move?*", lambda route: route.abort())
    card(page, "beam_blast").click()
    ship(page, game.bob.scout).click()
    expect(page.locator("#question")).to_have_text("Sending your move…")
    reload_with_the_network_back()
    expect(page.locator(".hand .beam_blast")).to_have_count(0)
    assert table.view().fleets[1].ships != game.game.view(0).fleets[1].ships
    expect(page.locator("#note")).to_be_empty()

    page.route("**/move?*", lambda route: route.abort())
    launch(page, game)
    table.move(0, "end_phase")
    reload_with_the_network_back()
    expect(page.locator("#note")).to_have_text("Your last move did not get through.")

    page.route("**/pause", lambda route: route.abort())
    button(page, "Menu").click()
    button(page, "Pause").click()
    expect(page.locator("#offline")).to_be_visible()
    page.reload()
    expect(page.locator("#note")).to_contain_text("may not have got through")


def test_when_all_connections_go_silent_a_question_arrives_within_8_seconds(open_page, network):
    table = Table(open_page, network, duel("evasive_action"), **TIMED)
    page = open_paused(open_page, table, seat=1)
    network.go_silent()
    table.move(0, "fire")
    page.clock.run_for(5000)
    expect(page.locator(ASKED)).to_have_count(0)
    let_pass(page, network, 3)
    expect(page.locator(ASKED)).to_contain_text("Do you answer?")

    # The answer is lost on its way, too.
    let_pass(page, network, 0.5)
    network.go_silent()
    page.locator("[data-offer]:visible").first.click()
    let_pass_until(page, network, lambda: "Bob cancels" in page.locator("#log").text_content())


def test_after_a_move_a_poll_has_its_time_again_and_no_more(open_page, network):
    game = duel()
    table = Table(open_page, network, game, **TIMED)
    page = open_paused(open_page, table)
    network.go_silent("/updates?")
    page.clock.run_for(4000)
    launch(page, game)
    expect(page.locator(".hand .fighter")).to_have_count(1)
    table.move(0, "end_phase")
    let_pass(page, network, 5)
    expect(page.locator(ASKED)).to_have_count(1)
    let_pass(page, network, 3)
    expect(page.locator(ASKED)).to_have_count(0)


def test_without_clocks_a_post_or_waking_up_restarts_a_silent_poll(open_page, network):
    game = duel()
    table = Table(open_page, network, game)
    page = open_paused(open_page, table)
    network.go_silent("/updates?")
    launch(page, game)
    expect(page.locator(".hand .fighter")).to_have_count(1)
    table.say(1, "after a move")
    let_pass(page, network, 5)
    expect(page.locator("#talk")).to_contain_text("after a move")

    for name, wake in {
        "another app": lambda: [set_hidden(page, True), set_hidden(page, False)],
        "another network": lambda: page.evaluate("dispatchEvent(new Event('online'))"),
        "sleep": lambda: page.clock.fast_forward(10_000),
    }.items():
        network.go_silent()
        table.say(1, name)
        wake()
        let_pass(page, network, 1)
        expect(page.locator("#talk")).to_contain_text(name)


def test_a_warning_goes_when_the_network_is_back(open_page, network):
    page = open_paused(open_page, Table(open_page, network, duel()))
    network.go_offline()
    button(page, "Menu").click()
    let_pass_until(
        page, network, lambda: "did not get through" in page.locator("#note").text_content()
    )
    network.go_online()
    let_pass_until(page, network, lambda: not page.locator("#note").text_content())
    expect(page.locator("#offline")).to_be_hidden()


def test_the_screen_is_kept_awake_only_while_a_live_game_is_in_view(open_page, site):
    table = Table(open_page, site, duel())
    page = table.open()
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.reload()

    def expect_locks(count):
        wait_until(lambda: page.evaluate("locks") == count, what=f"{count} wake locks")

    expect_locks(0)
    for session in ("ambient", "playback"):
        page.locator("#sound").click()
        assert page.evaluate("navigator.audioSession.type") == session
    expect_locks(1)
    set_hidden(page, True)
    expect_locks(0)
    set_hidden(page, False)
    expect_locks(1)
    table.act(1, lambda services, caller: services.play.concede(caller, table.id))
    expect_log(page, "Bob concedes.")
    expect_locks(0)


def test_a_chat_line_whose_reply_is_lost_is_said_once(open_page, network):
    table = Table(open_page, network, duel())
    page = open_paused(open_page, table)
    network.lose_reply(f"POST {table.path}/chat")
    page.get_by_label("Chat message").fill("once")
    page.keyboard.press("Enter")
    expect(page.locator("#talk")).to_contain_text("once")
    let_pass(page, network, 0.5)
    expect(page.locator("#say-status")).to_have_text("Sending: once")
    let_pass_until(page, network, lambda: not page.locator("#say-status").text_content())
    assert network.count(f"POST {table.path}/chat") >= 2
    table.say(1, "the end")
    let_pass_until(page, network, lambda: "the end" in page.locator("#talk").text_content())
    assert page.locator("#talk").text_content().count("once") == 1
