"""Each state of the table at each size: nothing overlaps, is cut off or is out of reach."""

import pytest
from playwright.sync_api import expect

from api.tables.model.standing_answers import StandingAnswer
from engine.events import TurnStarted
from engine.options import Ending, OpeningRule, Rules
from engine.terms import Ability
from tests.engine.position import BUILD, DISCARD, MANEUVER, dealt, fleet, position
from tests.harness.checks import LAYOUT_FAULTS, assert_accessible
from tests.harness.chromium import sign_in
from tests.harness.game_driver import Table, card, crowded
from tests.harness.timing import LINGER, wait_for_extras, wait_for_show

_ASKED = "#question, #clock, #near, #noise button"
_CONTROLS = f"{_ASKED}, #controls button:not(.salvage *)"
_EVERYTHING = f"{_CONTROLS}, .fleet"
USUAL = {"width": 390, "height": 720}
# By size, what must be in view without any scrolling. The laptop is last, since it closes panels.
SIZES = {
    (390, 720): _EVERYTHING,
    (360, 560): _EVERYTHING,
    (844, 340): f"{_ASKED}, .fleet",
    # A laptop and a phone at 200% zoom.
    (683, 325): "#question, #clock, #near",
    (195, 360): "",
    (1366, 650): _EVERYTHING,
}
NAMES = ["Ada", "Bartholomäus", "Cleo", "Dmitri", "Eve", "Finn the Destroyer", "Gus", "Hanna"]
LONGEST = [letter * 32 for letter in "WMABCDEF"]


class Screen:
    """One page, resized. It gathers the faults of all its states, so that one run shows all."""

    viewport = USUAL

    def __init__(self, open_page, site, language, cold=False):
        self.open_page, self.site, self.faults = open_page, site, []
        self.page = open_page("/healthz", viewport=self.viewport, locale=language, cold=cold)
        # Or a bubble could go, and a phase with nothing to do could end, between two sizes.
        self.page.add_init_script(LINGER)

    def sign_in(self, token):
        sign_in(self.page, self.site, token)

    def sit(self, game, seat=0, names=NAMES, **options):
        names = names[: len(game.players)]
        # Three days, for the widest clock.
        options = {"phase_seconds": 259_200, "response_seconds": 259_200} | options
        self.table = Table(self.open_page, self.site, game, names=names, **options)
        self.sign_in(self.table.tokens[seat])
        self.page.set_viewport_size(self.viewport)
        self.page.goto(self.table.path)
        wait_for_extras(self.page)
        return self.page

    def check(self, state, crowding=False, axe=False):
        """With `crowding`, so much is shown that the list of fleets may scroll.

        axe-core is slow, so it runs only where `axe` asks for it.
        """
        wait_for_show(self.page)
        for (width, height), in_view in SIZES.items():
            self.page.set_viewport_size({"width": width, "height": height})
            in_view = in_view.replace(", .fleet", "") if crowding else in_view
            found = self.page.evaluate(LAYOUT_FAULTS, in_view)
            self.faults += [f"{state}, {width}x{height}: {fault}" for fault in found]
        self.page.set_viewport_size(self.viewport)
        if axe:
            assert_accessible(self.page)

    def assert_faultless(self):
        if self.faults:
            pytest.fail("\n".join(self.faults), pytrace=False)


@pytest.fixture
def screen(open_page, site):
    """In German, whose words are longer than the English ones."""
    return Screen(open_page, site, "de")


def test_eight_full_fleets_with_the_longest_names(screen):
    page = screen.sit(crowded(), names=LONGEST)
    screen.check("attack")
    card(page, "beam_blast").click()
    page.fill("#own-noise", "W" * 60)
    screen.check("aiming", axe=True)
    page.locator("#far .lit").first.click()
    expect(page.locator(".bubble")).to_be_attached()
    screen.check("bubble")
    page.locator("#f1 .command").click()
    expect(page.locator("#sheet")).to_be_visible()
    screen.check("a fleet in full", axe=True)
    page.keyboard.press("Escape")
    screen.table.say(1, "W" * 300)
    expect(page.locator("#talk")).to_contain_text("W" * 300)
    page.click("#open-talk")
    screen.check("chat", crowding=True)
    screen.assert_faultless()


def table_of(seats, phase, rules=None, round=2, answer="", **mine):
    others = {
        name: fleet("cruiser scout", "destroyer", "carrier" * (seats < 8), hand=answer)
        if name in "bc"
        else fleet("scout", "destroyer", "cruiser", "carrier")
        for name in "bcdefgh"[: seats - 1]
    }
    ann = fleet("dreadnought", "minesweeper gunship gunship", "carrier+laser", **mine)
    piles = {"ship_discards": "dreadnought", "discards": "beam"}
    return position(phase, rules=rules, round=round, ann=ann, **others, **piles)


def test_the_questions_of_a_game(screen):
    page = screen.sit(dealt("a b c d e f g h"))
    page.locator(".hand .ship").first.click()
    screen.check("setup")

    hand = "beam mag:S fighter:SD bomber:DD strategic_allocation"
    screen.sit(table_of(8, DISCARD, hand=hand, ability=Ability.OVERSEERS))
    card(page, "mag_blast").click()
    screen.check("discard")

    large = f"{hand} reinforcements direct_hit:C laser laser"
    game = table_of(4, BUILD, hand=large, ability=Ability.TRI_BOT)
    game.events += [TurnStarted(0, 2)] * 60
    screen.sit(game)
    screen.check("nine cards and a long log", axe=True)

    screen.sit(table_of(2, MANEUVER, hand=f"{hand} catastrophic_damage:S", ability=Ability.FREEP))
    page.locator("#near .ship.lit").first.click()
    screen.check("manoeuvre")

    game = table_of(8, MANEUVER, answer="temporal_flux", hand="beam evasive_action spacedock laser")
    game.ann.ends_phase()
    game.ann.fires("beam", at=game.b.destroyer)
    screen.sit(game, seat=1)
    screen.check("answer")
    page.click("header [hx-get$=menu]")
    expect(page.locator("#sheet")).to_be_visible()
    screen.check("menu", axe=True)
    screen.assert_faultless()


# The cards whose names are hidden, leave the card, or break where no hyphen is drawn.
_UNREADABLE = """() => [...document.querySelectorAll(".hand .action-card > b")].filter((name) => {
  name.style.overflowWrap = "normal";
  const { bottom, width } = name.getBoundingClientRect();
  const card = name.parentElement.getBoundingClientRect();
  return width < 50 || name.scrollWidth > card.width || bottom > card.bottom - 12;
}).map((name) => name.textContent)"""


@pytest.mark.parametrize(("language", "sizes"), [("en", [12]), ("de", [6, 7, 12])])
def test_each_card_of_a_large_hand_shows_its_name(open_page, site, language, sizes):
    screen = Screen(open_page, site, language)
    hand = """strategic_allocation catastrophic_damage reinforcements evasive_action temporal_flux
        concussive_blast boarding_party ramming_speed minefield asteroids bomber:DD spacedock"""
    for size in sizes:
        page = screen.sit(table_of(8, DISCARD, hand=" ".join(hand.split()[:size])))
        expect(page.locator(".hand .action-card")).to_have_count(size)
        for width, height in ((390, 844), (1366, 768)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(_UNREADABLE) == []
            assert page.evaluate(LAYOUT_FAULTS, _EVERYTHING) == []


def test_teams_points_notices_and_the_end(screen):
    rules = Rules(opening=OpeningRule.TRUCE, ending=Ending.POINTS, rounds=10, teams=True)
    game = table_of(8, MANEUVER, rules, round=1, hand="beam laser mag", under="asteroids:b")
    page = screen.sit(game)
    table = screen.table
    answer = StandingAnswer.WHEN_TARGETED
    table.act(0, lambda each, caller: each.play.set_standing_answer(caller, table.id, answer))
    page.click("[data-then=attack]")
    expect(page.locator("#undo")).to_be_visible()
    screen.check("teams, points and tools")
    table.act(1, lambda services, caller: services.play.pause(caller, table.id))
    expect(page.locator("#resume")).to_be_visible()
    screen.check("a notice", crowding=True, axe=True)

    game = table_of(8, MANEUVER, hand="beam laser")
    game.ann.ends_phase()
    game.ann.fires("beam", at=game.d.scout)
    game.ann.fires("laser", at=game.d.cruiser)
    game.skip_to(game.d, DISCARD)
    screen.sit(game, seat=3)
    expect(page.locator(".recap")).to_be_visible()
    screen.check("recap")

    for seat in range(1, 8):
        game.game.concede(seat)
    screen.sit(game, names=LONGEST)
    expect(page.locator("#result:modal")).to_be_visible()
    screen.check("the end", axe=True)
    page.click("#put-away")
    expect(page.locator("body")).to_contain_class("looking-back")
    screen.check("the board at the end", crowding=True)
    screen.assert_faultless()


def test_orders_and_a_new_ship(screen):
    rules = Rules(ending=Ending.POINTS, rounds=10)
    game = table_of(8, MANEUVER, rules, hand="beam mag laser fighter reinforcements")
    game.skip_to(game.h)
    page = screen.sit(game)
    screen.check("waiting")
    for number, kind in enumerate(("beam_blast", "mag_blast", "laser_blast", "fighter"), 1):
        card(page, kind).click()
        page.locator("#far .lit").last.click()
        expect(page.locator(".order")).to_have_count(number)
    screen.check("four orders", crowding=True)

    screen.sit(table_of(8, BUILD, hand="beam mag laser fighter reinforcements"))
    page.click("[data-offer]:visible")
    expect(page.locator(".hand .ship")).to_be_visible()
    screen.check("a new ship")
    screen.assert_faultless()
