"""A turn takes few taps, each of which shows at once, and none skips anything by accident."""

import pytest
from playwright.sync_api import expect

from tests.engine.position import BUILD, DISCARD, MANEUVER, fleet, position
from tests.harness.game_driver import Table, button, card, expect_log, ship
from tests.harness.timing import linger

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


@pytest.fixture
def sit(open_page, site):
    return lambda game, **options: Table(open_page, site, game).open(**options)


def test_a_shot_makes_the_last_noise_which_one_tap_changes(sit):
    ann = fleet(red="cruiser cruiser cruiser", blue="cruiser", hand="beam beam beam beam")
    game = position(ann=ann, bob=fleet(red="dreadnought"))
    page = sit(game, permissions=["microphone"])

    def fire(target, *noise):
        card(page, "beam_blast").click()
        for action in noise:
            action()
        ship(page, target).click()

    def shout():
        linger(page)
        button(page, "Hold and shout").hover()
        page.mouse.down()
        # Its length counts from when the microphone has opened.
        expect(page.locator("#shout")).to_contain_class("recording")
        page.wait_for_timeout(600)
        page.mouse.up()
        expect(page.get_by_label("Your own noise")).to_have_value("♪♫ Your shout")

    fire(game.bob.dreadnought, button(page, "Vworp!").click)
    expect_log(page, "“Vworp!”")
    page.reload()
    fire(game.bob.dreadnought)
    expect(page.locator("#log [data-noise='Vworp!']")).to_have_count(2)
    fire(game.bob.dreadnought, button(page, "Zzzap!").click)
    expect_log(page, "“Zzzap!”")
    fire(game.bob.command_ship, shout)
    expect_log(page, "“♪♫”")


def test_a_tap_shows_before_the_server_has_answered(sit):
    game = position(DISCARD, ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout"))
    page = sit(game)
    page.route(lambda url: "/updates" not in url, lambda route: None)
    linger(page)
    keep = page.get_by_role("button", name="Keep my cards")
    for tapped in (ship(page, game.bob.scout), button(page, "Menu"), keep):
        tapped.click()
        expect(tapped).to_have_css("filter", "brightness(1.3)")


def test_a_turn_on_a_phone_says_what_is_final_and_keeps_what_matters_in_view(sit):
    ann = fleet(red="cruiser", hand="reinforcements spacedock")
    game = position(DISCARD, ann=ann, bob=fleet(), deck="spacedock spacedock spacedock")
    page = sit(game, **PHONE)
    expect(button(page, "Keep my cards and draw")).to_contain_text("This cannot be undone.")

    page = sit(position(BUILD, ann=ann, bob=fleet()), **PHONE)
    expect(page.locator("[data-move]")).to_have_text(["Finish building"])
    button(page, "Play Reinforcements").tap()
    expect(page.locator(".hand .ship")).to_be_in_viewport(ratio=1)
    expect(card(page, "spacedock")).to_be_in_viewport(ratio=1)

    page = sit(position(MANEUVER, ann=ann, bob=fleet()), **PHONE)
    expect(page.locator(".zone-ring")).to_contain_text("Blue is next to Yellow.")
    button(page, "On to the attack").tap()
    expect(page.locator("#undo")).to_be_visible()
    expect(page.locator(".caution:visible")).to_contain_text("exposed in: Yellow, Green, and Blue.")
    expect(page.locator("#question[data-idle]")).to_have_count(0)


def test_ending_the_turn_keeps_its_own_place_and_its_warning(sit):
    game = position(
        MANEUVER,
        ann=fleet(green="carrier", hand="fighter"),
        bob=fleet(green="destroyer destroyer destroyer"),
        **{name: fleet() for name in "cdefgh"},
    )
    page = sit(game, **PHONE)
    way_on = button(page, "On to the attack").bounding_box()
    button(page, "On to the attack").tap()
    end = button(page, "End your turn")
    place = end.bounding_box()
    assert place["x"] > way_on["x"] + way_on["width"] * 0.9
    card(page, "fighter").tap()
    ship(page, game.bob.destroyer).tap()
    expect(page.locator("#closeup .ship")).to_have_count(3)
    expect(page.locator(".caution:visible")).to_contain_text("You still have shots left.")
    assert end.bounding_box() == place
