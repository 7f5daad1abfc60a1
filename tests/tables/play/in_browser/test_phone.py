"""On a phone: taps mean what was meant, and nothing is missed."""

import pytest
from playwright.sync_api import expect

from tests.engine.position import DISCARD, MANEUVER, fleet, position
from tests.harness.game_driver import Table, button, card, expect_log, ship
from tests.harness.timing import linger, tap_quickly, wait_for_show

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
# Headless browsers neither buzz nor sound, so both are counted.
_COUNT_CALLS = """() => {
  window.calls = { buzzes: 0, tones: 0 };
  navigator.vibrate = () => calls.buzzes++;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => calls.tones++;
}"""


@pytest.fixture
def table_for(open_page, site):
    return lambda game, **options: Table(open_page, site, game, **options)


def tap_above(page, element):
    """A tap that misses a ship, and lands on the line of its fleet's name."""
    box = element.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] - 8)


def test_a_tap_among_small_ships_asks_which_one_at_either_end_of_a_shot(
    table_for,
):
    game = position(
        ann=fleet(green="cruiser gunship carrier", hand="beam fighter"),
        bob=fleet(green="destroyer destroyer destroyer"),
        **{name: fleet() for name in "cdefgh"},
    )
    first, second, _ = (each for each in game.bob.fleet.ships if each.zone == "GREEN")
    page = table_for(game).open(**PHONE)
    card(page, "beam_blast").tap()
    expect(page.locator("#question")).to_have_text("Pick a lit target to fire at.")
    shooter = game.ann.gunship.id
    tap_above(page, ship(page, game.ann.gunship))
    expect(page.locator("#closeup .picked")).to_have_attribute("data-for", f"s{shooter}")
    tap_above(page, ship(page, first))
    expect(page.locator("#closeup .ship")).to_have_count(3)
    page.tap(f"[data-for=s{second.id}]")
    expect(page.locator("#log [data-effect^=shot]")).to_have_attribute(
        "data-effect", f"shot s{shooter} s{second.id} card-beam_blast c{game.ann.fleet.hand[0]}"
    )

    wait_for_show(page)
    card(page, "fighter").tap()
    tap_above(page, ship(page, first))
    page.tap(f"[data-for=s{first.id}]")
    expect(page.locator("#log .shot[data-effect*=card-fighter]")).to_have_count(1)


def test_a_tap_on_a_ship_in_a_lit_zone_picks_it_and_a_double_tap_moves_once(table_for):
    game = position(MANEUVER, ann=fleet(green="cruiser", red="scout", hand="laser"), bob=fleet())
    page = table_for(game).open(**PHONE)
    ship(page, game.ann.scout).tap()
    expect(page.locator("#f0-green")).to_be_visible()
    ship(page, game.ann.cruiser).tap()
    expect(page.locator("#near .picked")).to_have_id(f"s{game.ann.cruiser.id}")
    tap_quickly(page)
    # Older WebKit gives a click neither its pointer's type nor a count.
    page.evaluate("""() => {
      const tap = (element) => {
        const at = { bubbles: true, clientX: 50, clientY: 50 };
        element.dispatchEvent(new PointerEvent("pointerdown", { ...at, pointerType: "touch" }));
        element.dispatchEvent(new MouseEvent("click", { ...at, detail: 1 }));
      };
      tap(document.getElementById("f0-red"));
      tap(document.querySelector("[aria-label=Menu]"));
    }""")
    expect_log(page, "moves Cruiser")
    expect(page.locator("#log [data-effect^=arrive]")).to_have_count(1)
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_question_and_the_end_come_before_whatever_is_open(table_for):
    game = position(
        ann=fleet(red="cruiser cruiser", hand="beam beam laser"),
        bob=fleet(red="dreadnought", hand="evasive_action"),
    )
    table = table_for(game)
    page = table.open(1, **PHONE)
    expect(page.locator("#silent")).to_be_visible()
    page.evaluate(_COUNT_CALLS)
    ship(page, game.ann.command_ship).tap()
    expect(page.locator("#sheet")).to_contain_text("No ship guards this zone.")
    table.move(0, "fire")
    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator("#question")).to_contain_text("Do you answer?")
    calls = page.evaluate("calls")
    assert calls["buzzes"] == 1 and calls["tones"] > 0
    button(page, "Let it happen").tap()
    expect_log(page, "for 3 damage")
    wait_for_show(page)

    linger(page)
    table.say(0, "Ha!")
    expect(page.locator("#f0 .heading")).to_contain_text("Ha!")
    expect(page.locator("#unread")).to_have_text("1 unread")
    page.tap("#open-talk")
    expect(page.locator("#unread")).to_be_hidden()
    page.get_by_label("Chat message").fill("just you w")
    table.move(0, "fire")
    expect(page.locator("#radio")).to_be_hidden()
    expect(ship(page, game.bob.dreadnought)).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Chat message")).to_have_value("just you w")

    button(page, "Menu").tap()
    expect(page.locator("#sheet")).to_be_visible()
    table.act(0, lambda services, caller: services.play.concede(caller, table.id))
    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator("#verdict")).to_be_in_viewport()


def test_a_cancelled_card_and_the_damage_since_the_last_turn_are_told(table_for):
    game = position(
        ann=fleet(red="cruiser cruiser", hand="beam beam minefield"),
        bob=fleet(red="gnat", hand="evasive_action"),
    )
    game.ann.fires("beam")
    table = table_for(game)
    ann, bob = table.open(0, **PHONE), table.open(1, **PHONE)
    button(bob, "Cancel it").tap()
    expect(ann.locator("#latest:visible")).to_have_text(
        "Cancelled! Bob answers Ann’s Beam Blast with Evasive Action."
    )
    table.move(0, "fire")
    expect_log(ann, "Ann destroys")
    card(ann, "minefield").tap()
    ann.tap("#fleet1")
    expect(bob.locator("#recap")).to_have_text(
        "Since your last turn: You lost Scout Gnat to Ann. Ann laid Minefield on your fleet."
    )
    # Nothing ends a trapped player's turn for them.
    button(bob, "Go on without drawing").tap()
    expect(bob.locator("#question")).to_have_text("Your fleet is stuck in a Minefield.")
    expect(bob.locator("#question[data-idle], #recap p")).to_have_count(0)


def test_the_keyboard_goes_card_by_card_reaches_own_ships_and_never_loses_its_place(table_for):
    ann = fleet(red="cruiser gunship", hand="laser beam bomber")
    game = position(DISCARD, ann=ann, bob=fleet(red="dreadnought"))
    page = table_for(game).open()

    def press(element, key="Enter"):
        element.focus()
        page.keyboard.press(key)

    def expect_focus():
        expect(page.locator("#table :focus-visible")).to_be_visible()

    press(card(page, "laser_blast"))
    page.keyboard.press("ArrowRight")
    expect(card(page, "beam_blast")).to_be_focused()
    press(card(page, "bomber"))
    press(button(page, "Hide the tips"))
    expect_focus()
    press(button(page, "Discard without drawing"))
    press(button(page, "On to the attack"))
    expect(page.locator("#question")).to_contain_text("Attack")
    press(card(page, "beam_blast"))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#near .ship:focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(card(page, "beam_blast")).to_be_focused()
    for _ in ("card", "target"):
        page.keyboard.press("Enter")
    expect_log(page, "it is Bob’s turn")
    expect_focus()


def test_every_mark_shows_in_forced_colours(table_for):
    game = position(ann=fleet(red="gunship", hand="beam"), bob=fleet(red="gnat", blue="scout"))
    page = table_for(game).open(forced_colors="active", **PHONE)
    card(page, "beam_blast").tap()
    expect(ship(page, game.bob.gnat)).to_have_css("outline-style", "solid")
    expect(page.locator("#f1 .blue .ship")).to_have_css("outline-style", "none")
    expect(card(page, "beam_blast")).to_have_css("outline-style", "double")
    text = page.locator("#question").evaluate("(each) => getComputedStyle(each).color")
    expect(page.locator("#near .guns .laser")).to_have_css("color", text)


def test_two_quick_presses_leave_no_microphone_on(table_for):
    page = table_for(position(ann=fleet(red="cruiser", hand="beam"), bob=fleet())).open(
        permissions=["microphone"]
    )
    card(page, "beam_blast").click()
    page.evaluate("""() => {
      const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      window.streams = [];
      navigator.mediaDevices.getUserMedia = (wish) => streams[streams.length] = ask(wish);
      for (const name of ["pointerdown", "pointerup", "pointerdown", "pointerup"])
        document.getElementById("shout").dispatchEvent(new PointerEvent(name));
    }""")
    expect(page.locator("#note")).to_contain_text("Hold the button down")
    live = "async () => (await Promise.all(streams)).map((stream) => stream.active)"
    assert page.evaluate(live) == [False]
