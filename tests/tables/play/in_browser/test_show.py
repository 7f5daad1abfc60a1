"""Cause, then effect: what the board shows of each shot, frame by frame."""

import pytest
from playwright.sync_api import expect

from engine.options import Ending, Rules
from tests.engine.position import fleet, position
from tests.harness.checks import assert_accessible
from tests.harness.chromium import PHONE
from tests.harness.film import Film
from tests.harness.game_driver import Table, button, card, expect_log

FOR_POINTS = Rules(ending=Ending.POINTS, rounds=3)
# Notes each oscillator's first pitch, and each buzz.
_LISTEN = """() => {
  window.felt = [];
  navigator.vibrate = (pattern) => felt.push(pattern);
  window.heard = [];
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 1) heard.push(value);
    return setValueAtTime.call(this, value, time);
  };
}"""


def watch(table, seat=None, **options):
    page = table.open(seat, viewport=PHONE, show=True, **options)
    page.evaluate(_LISTEN)
    page.keyboard.press("Shift")
    page.click(".progress")
    return Film(page)


def attack(table, film, *moves, noise="zot"):
    """Makes seat 0's moves, and waits until the page has their lines."""
    for move in moves:
        shots = film.page.locator("#log .shot")
        count = shots.count()
        table.move(0, move.key, noise)
        expect(shots).to_have_count(count + 1)


def first(game, kind, **details):
    [move, *_] = [
        move
        for move in game.ann.decision.moves
        if move in game.ann.offers(move.kind, kind, **details)
    ]
    return move


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_ship_is_aimed_at_hit_and_broken_up_and_only_then_scores(open_page, site, motion):
    game = position(
        rules=FOR_POINTS, ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout:3")
    )
    table = Table(open_page, site, game)
    film = watch(table, 1, reduced_motion=motion)
    attack(table, film, first(game, "beam"))
    expect(film.page.locator("#f0 .bubble")).to_have_text("zot")
    # A screen reader and the keyboard have the true board at once.
    expect(film.page.locator("#f1 button.ship")).to_have_count(0)
    story = film.run(
        6000,
        """[shows(".ray, .still"), texts("#f1 .face:not(.broken) .hull"),
          texts("#f0 [data-points]"), texts("#latest").split(" ")[1]].join()""",
    )
    assert story == [
        "false,8 3,0,fires",
        "true,8 3,0,fires",
        "true,8 0,0,hits",
        "true,8,0,destroys",
        "false,8,0,destroys",
        "false,8,3,scores",
        "false,8,3,takes",
    ]
    assert film.page.evaluate("[felt.length, count('.ghost, .earlier, .due, #effects *')]") == [
        2,
        0,
    ]


def test_a_blow_that_shakes_the_fleet_does_not_make_the_page_scroll(open_page, site):
    game = position(ann=fleet(blue="cruiser", hand="beam"), bob=fleet(blue="dreadnought"))
    table = Table(open_page, site, game)
    film = watch(table, 1)
    attack(table, film, first(game, "beam", at=game.bob.dreadnought))
    look = """[document.getElementById("f1").getBoundingClientRect().right > innerWidth,
      document.documentElement.scrollWidth > innerWidth]"""
    seen = film.run(2000, look)
    assert [True, False] in seen and not any(scrolls for _, scrolls in seen)


def test_each_weapon_has_its_look_and_sound_and_none_moves_if_motion_is_reduced(open_page, site):
    weapons = "laser beam mag fighter bomber ramming_speed"
    game = position(
        ann=fleet(red="carrier cruiser dreadnought", blue="scout", hand=weapons),
        bob=fleet(red="dreadnought dreadnought dreadnought", blue="dreadnought"),
    )
    table = Table(open_page, site, game)
    film, calm = watch(table), watch(table, reduced_motion="reduce")
    flying = """[...document.querySelectorAll(".path > :not(.sight)")]
      .filter((e) => e.checkVisibility({ opacityProperty: true }))
      .filter((e) => e.getBoundingClientRect().width)
      .map((e) => e.className).join()"""
    moving = "document.getAnimations().some((a) => a.effect.getKeyframes()[0]?.transform)"
    looks, sounds = set(), set()
    for weapon, target in zip(weapons.split(), (0, 0, 0, 1, 1, 3), strict=True):
        move = first(game, weapon, at=game.bob.ships[target])
        game.game.apply(0, move, "zot")
        attack(table, film, move)
        film.page.evaluate("heard.length = 0")
        looks.add(max(film.run(700, flying), key=len))
        sounds.add(str(film.page.evaluate("heard")))
        film.run(2000)
        expect(calm.page.locator("#log .shot")).to_have_count(len(looks))
        seen = calm.run(2700, f"[{moving}, count('.flash') > 0, count('.still') > 0]")
        assert [False, False, True] in seen and not any(any(each[:2]) for each in seen)
    assert len(looks - {""}) == len(sounds - {"[]"}) == 6


def test_a_miss_a_dodge_and_a_cancelled_card_are_named_on_the_board(open_page, site):
    game = position(
        ann=fleet(red="cruiser cruiser", hand="beam beam strategic_allocation"),
        bob=fleet(red="dreadnought", hand="evasive_action temporal_flux"),
    )
    table = Table(open_page, site, game)
    film = watch(table, locale="de")

    def words(moves, count):
        for seat, key, noise in moves:
            table.move(seat, key, noise)
        expect(film.page.locator("#log [data-verdict]")).to_have_count(count)
        return [each for each in film.run(5000, "texts('.label')") if each]

    assert words([(0, "fire", "")], 1) == ["Stumm: daneben!"]
    assert words([(0, "fire", "zot"), (1, "respond", "")], 2) == ["Ausgewichen!"]
    assert words([(0, "play", ""), (1, "respond", "")], 3) == [
        film.page.get_attribute("#table", "data-cancelled")
    ]


def volley():
    return position(
        rules=FOR_POINTS,
        ann=fleet("cruiser cruiser cruiser", "cruiser cruiser cruiser", hand="beam " * 6),
        bob=fleet("scout:3 scout:3 scout:3", "scout:3 scout:3 scout:3"),
    )


def test_a_show_that_is_behind_catches_up_with_three_flashes_a_second_at_most(open_page, site):
    game = volley()
    table = Table(open_page, site, game)
    film = watch(table, 1)
    for _ in range(6):
        move = first(game, "beam")
        game.game.apply(0, move, "zot")
        attack(table, film, move)
    film.page.evaluate("window.flashes = new Set()")
    flashes_so_far = """[...document.querySelectorAll(".flash")]
      .reduce((all, each) => all.add(each), flashes).size"""
    seen = film.timed(10_000, f"[{flashes_so_far}, count('#log .due')]")
    began = {}
    for time, (flashes, _) in seen:
        began.setdefault(flashes, time)
    assert len(began) > 5
    assert min(began[n + 3] - began[n] for n in range(1, len(began) - 3)) > 1000
    # At their own pace, these would take 16 seconds.
    assert seen[-1][1][1] == 0
    expect(film.page.locator("#f0 [data-points]")).to_have_text("18")


def test_a_command_ships_loss_stops_the_table_but_covers_no_decision(open_page, site):
    game = position(
        rules=FOR_POINTS,
        ann=fleet(red="dreadnought cruiser cruiser", hand="mag beam beam"),
        bob=fleet(blue="scout", command_hits="mag"),
        cy=fleet(red="carrier"),
    )
    table = Table(open_page, site, game)
    ann, cy = watch(table, 0), watch(table, 2)
    attack(table, ann, first(game, "mag", at=game.bob.command_ship))
    expect_log(cy.page, "It will be back!")
    assert cy.run(1400, "[count('#f1 .wreck'), count('#f1 .ship')]") == [[0, 1]]
    for film in (ann, cy):
        film.run(1000 if film is cy else 2000)
        expect(film.page.locator("#effects .banner")).to_contain_text("Ann destroys Bob’s command")
    expect(cy.page.locator(".gloom")).to_be_visible()
    expect(ann.page.locator(".gloom")).to_be_hidden()
    assert_accessible(ann.page)

    # The show stands still, and the next shot is made all the same.
    card(ann.page, "beam_blast").click()
    ann.page.click(f"#s{game.cy.carrier.id}")
    expect_log(cy.page, "Ann hits Cy’s Carrier")
    cy.run(6000)
    expect(cy.page.locator("#f1 .command.wreck")).to_be_visible()
    expect(cy.page.locator("#f1 .ship")).to_have_count(0)


def test_a_defeat_is_told_after_its_blow_though_the_others_play_on(open_page, site):
    game = position(
        ann=fleet(red="dreadnought cruiser cruiser", hand="mag beam beam"),
        bob=fleet(blue="scout", command_hits="mag"),
        cy=fleet(red="dreadnought"),
    )
    table = Table(open_page, site, game)
    film = watch(table, 1)
    attack(table, film, first(game, "mag", at=game.bob.command_ship))
    expect(film.page.locator(".downfall")).to_be_attached()
    attack(table, film, first(game, "beam", at=game.cy.dreadnought, ship="cruiser"))
    story = film.run(4500, "[count('#defeat:modal'), count('#log .due') > 0]")
    assert story[:2] == [[0, True], [1, True]]


def test_muting_takes_a_noise_out_of_a_show_that_is_under_way(open_page, site):
    game = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout:3"))
    table = Table(open_page, site, game)
    film = watch(table, 1)
    attack(table, film, first(game, "beam"), noise="rude")
    expect(film.page.locator("#latest")).to_contain_text("rude")
    button(film.page, "Menu").click()
    button(film.page, "Mute Ann").click()
    expect(film.page.locator("#latest")).to_contain_text("destroys")
    assert film.run(3000, "document.body.innerHTML.includes('rude') || count('.ghost')") == [0]
