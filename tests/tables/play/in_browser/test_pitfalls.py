"""The page is never in the way, whatever the network and the other players do."""

import re

import pytest
from playwright.sync_api import expect

from tests.engine.position import ATTACK, BUILD, DISCARD, fleet, position
from tests.harness.game_driver import Table, button, card, decision_of, expect_log, ship
from tests.harness.processes import Site, wait_until
from tests.harness.timing import linger

HOSTILE = '<img src=x onerror="x()">&amp;'


def duel(phase=ATTACK):
    ann = fleet(red="cruiser", hand="beam beam reinforcements")
    return position(phase, ann=ann, bob=fleet(red="scout:3", hand="evasive_action"))


@pytest.fixture
def table_for(open_page, site):
    return lambda game, **options: Table(open_page, site, game, **options)


def fire(page):
    page.locator("#far .lit").click()


def test_a_double_click_ends_one_phase(table_for):
    table = table_for(duel(BUILD))
    page = table.open()
    button(page, "Finish building").click()
    # The worst case: the next phase's button is under the pointer before the second click.
    button(page, "On to the attack").and_(page.locator(".primary")).hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_label("Chat message").fill("after")
    page.keyboard.press("Enter")
    expect(page.locator("#talk")).to_contain_text("after")
    assert table.view().phase == "MANEUVER"


def test_an_update_leaves_focus_picks_and_typed_text(table_for):
    game = position(
        DISCARD,
        ann=fleet(red="cruiser", hand="beam beam mag"),
        bob=fleet(red="scout"),
        cy=fleet(),
        di=fleet(),
    )
    table = table_for(game)
    page = table.open()
    card(page, "mag_blast").click()
    table.act(3, lambda services, caller: services.play.concede(caller, table.id))
    expect_log(page, "Di concedes.")
    expect(card(page, "mag_blast")).to_be_focused()
    expect(card(page, "mag_blast")).to_have_attribute("aria-pressed", "true")

    button(page, "Discard without drawing").click()
    button(page, "On to the attack").click()
    expect(page.locator("#question")).to_contain_text("Attack")
    page.get_by_label("Chat message").fill("half a thou")
    card(page, "beam_blast").click()
    page.get_by_label("Your own noise").fill("kabl")
    table.act(2, lambda services, caller: services.play.concede(caller, table.id))
    expect_log(page, "Cy concedes.")
    expect(page.get_by_label("Chat message")).to_have_value("half a thou")
    page.keyboard.type("ooie\n")
    ship(page, game.bob.scout).click()
    expect_log(page, "“kablooie”")


def test_a_late_refresh_of_one_sheet_leaves_the_next_sheet_alone(table_for):
    table = table_for(duel())
    page, held = table.open(), []
    linger(page)
    page.click("#open-piles")
    expect(page.locator("#sheet-title")).to_have_text("Discard piles")
    page.route("**/piles", lambda route: held.append(route))
    table.say(1, "an update")
    wait_until(lambda: page.evaluate("0") or held)
    page.keyboard.press("Escape")
    button(page, "Menu").click()
    expect(page.locator("#sheet-title")).to_contain_text("Table")

    # The end of a request whose element has gone is told to the document.
    page.evaluate("""document.addEventListener("htmx:finally:request", ({ detail }) => {
      if (detail.ctx.request.action.endsWith("/piles")) window.late = detail.ctx.response?.status;
    })""")
    for route in held:
        route.continue_()
    page.wait_for_function("() => window.late === 200")
    expect(page.locator("#sheet-title")).to_contain_text("Table")


def test_a_hidden_tab_shows_the_attack_in_its_title_and_keeps_the_prompt(table_for):
    game = duel()
    table = table_for(game)
    page = table.open(1)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    expect(page).to_have_title("Mag Blast")
    table.move(0, "fire")
    expect(page).to_have_title("▶ Your move! · Mag Blast")
    expect(page.locator("#question")).to_have_text(
        f"Ann fires a Beam Blast at your Scout {game.bob.scout}. "
        "It would destroy the ship. Do you answer?"
    )
    expect(ship(page, game.bob.scout)).to_contain_class("aimed-at")


def test_a_reload_brings_back_the_question_and_its_answer_outlasts_a_restart(
    open_page, tmp_path, redis_server
):
    game = duel()
    game.ann.fires("beam")
    with Site(tmp_path, redis_server.url) as site:
        page = Table(open_page, site, game).open(1)
        asked = decision_of(page)
        page.reload()
        assert asked and decision_of(page) == asked
        site.kill()
        expect(page.get_by_role("alert")).to_have_text("The connection is lost. Trying again…")
        button(page, "Cancel it").click()
        site.start()
        expect_log(page, "Bob cancels Ann’s Beam Blast.")
        expect(page.locator("#offline")).to_be_hidden()


def test_a_refused_move_says_why_and_keeps_the_picks(table_for):
    page = table_for(duel()).open()
    card(page, "beam_blast").click()
    page.get_by_label("Your own noise").fill("pew\u202e")
    fire(page)
    expect(page.locator("#note")).to_have_text("The invisible character U+202E is not allowed.")
    fire(page)
    expect_log(page, "“Bzzzwomp!”")


def test_a_bubble_from_the_top_row_stays_below_the_header(table_for):
    table = table_for(position(ann=fleet(yellow="cruiser", hand="beam"), bob=fleet(yellow="scout")))
    page = table.open(1)
    linger(page)
    table.move(0, "fire", noise="zot")
    risen = page.locator(".bubble").evaluate("""(bubble) => {
      for (const animation of bubble.getAnimations()) animation.currentTime = 1000;
      return bubble.getBoundingClientRect().top;
    }""")
    assert risen >= page.locator("header.bridge").bounding_box()["height"]


def test_hostile_names_noises_and_chat_stay_text_and_chat_can_be_muted(table_for):
    table = table_for(duel(), names=[HOSTILE, "<hx-partial>"])
    ann, bob = table.open(0), table.open(1)
    linger(bob)
    ann.get_by_label("Chat message").fill(HOSTILE)
    ann.keyboard.press("Enter")
    expect(bob.locator("#talk span")).to_have_text(HOSTILE)
    card(ann, "beam_blast").click()
    ann.get_by_label("Your own noise").fill(f"'{HOSTILE}")
    fire(ann)
    expect(bob.locator(".bubble:not(.spoken)")).to_have_text(f"'{HOSTILE}")
    expect(bob.locator("#question")).to_contain_text(HOSTILE)
    button(bob, "Menu").click()
    button(bob, f"Mute {HOSTILE}").click()
    expect(button(bob, "Unmute")).to_be_visible()
    expect(bob.locator("#talk p")).to_be_hidden()
    assert ann.locator("img").count() == bob.locator("img").count() == 0
    bob.reload()
    expect(bob.locator("#name0")).to_have_text(HOSTILE)
    assert bob.locator("img, #talk p").count() == 0


def test_a_shout_is_recorded_and_played_to_the_table(table_for):
    table = table_for(duel())
    ann, bob = table.open(0, permissions=["microphone"]), table.open(1)
    bob.locator("#question").click()
    card(ann, "beam_blast").click()
    # It is held for too long, so the recording stops by itself.
    button(ann, "Hold and shout").hover()
    ann.mouse.down()
    expect(ann.get_by_label("Your own noise")).to_have_value("♪♫ Your shout")
    ann.mouse.up()
    with bob.expect_response("**/noises/*") as heard:
        fire(ann)
    assert heard.value.headers["content-type"] == "audio/webm"
    assert 1000 < int(heard.value.headers["content-length"]) <= 64 * 1024
    expect_log(bob, "“♪♫”")


def test_without_a_microphone_a_tap_still_fires(table_for):
    page = table_for(duel()).open(full=True, permissions=[])
    card(page, "beam_blast").click()
    button(page, "Hold and shout").click()
    expect(page.locator("#note")).to_contain_text("The microphone is not available.")
    button(page, "Zzzap!").click()
    fire(page)
    expect_log(page, "“Zzzap!”")


def test_the_countdown_ignores_the_browsers_date_and_settings_outlast_a_reload(table_for):
    page = table_for(duel(), phase_seconds=600).open()
    page.clock.set_fixed_time("2001-01-01")
    button(page, "Hide the tips").click()
    button(page, "Sound").click()
    button(page, "Menu").click()
    with page.expect_response("**/standing-answer"):
        page.get_by_label("Only when my side is the target").check()
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text(re.compile(r"^\s*[5-9]:\d\d\s*$"))
    expect(page.locator(".tip")).to_be_hidden()
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    button(page, "Menu").click()
    expect(page.get_by_label("Only when my side is the target")).to_be_checked()
    expect(page.get_by_role("dialog")).to_contain_text("10 minutes")
    page.click(".to-languages")
    button(page, "Deutsch").click()
    expect(page.locator("#question")).to_have_text("Greif an oder beende deinen Zug.")


def test_leaving_coming_back_conceding_and_the_rematch(table_for):
    table = table_for(duel())
    ann, bob = table.open(0), table.open(1)
    button(bob, "Menu").click()
    with bob.expect_navigation():
        button(bob, "Leave, and let a bot stand in").click()
    expect(ann.locator("#f1 .heading")).to_contain_text("Stand-in")
    bob.goto(table.path)
    button(bob, "Take my seat back").click()
    for page in (ann, bob):
        expect_log(page, "Bob is back.")
    button(bob, "Menu").click()
    bob.get_by_text("Concede…").click()
    button(bob, "Yes, give up").click()
    expect(ann.locator("#verdict")).to_have_text("You win!")
    button(bob, "Rematch").click()
    expect(ann.locator(".victory")).to_contain_text("gathering for the next game")
    expect(bob.locator("h1")).to_have_text("You are ready")
    button(ann, "Rematch").click()
    for page in (ann, bob):
        expect(page.locator("#question")).to_contain_text("Deploy")
    assert ann.url == bob.url
