"""The table on a TV, from the invitation to the next game."""

from playwright.sync_api import expect

from api.tables.storage.snapshot import TAIL
from engine.moves import MoveKind
from engine.options import Ending, Preparation, Rules
from tests.engine.position import MANEUVER, deployed, fleet, position
from tests.harness.checks import assert_accessible, assert_whole
from tests.harness.chromium import PHONE, TV
from tests.harness.client import Client, lobby
from tests.harness.film import Film
from tests.harness.game_driver import Table, crowded

_OFF_SCREEN = """() => [...document.querySelectorAll(".fleet, .ship, bdi")].filter((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).length"""
_FACE_DOWN = """[...document.querySelectorAll(".back")]
  .filter((each) => each.checkVisibility({ opacityProperty: true })).length"""


def test_it_follows_a_group_from_the_lobby_to_the_podium_and_on(open_page, site):
    table_id, ann = lobby(site, "Ann")
    link = open_page(f"/tables/{table_id}", ann.token).get_by_role("link", name="on a TV")
    page = open_page(link.get_attribute("href"), ann.token, TV, show=True)
    page.clock.install()
    bob = Client.guest(site, "Bob")
    bob.do("joinTable", tableId=table_id)
    expect(page.locator(".gathering li")).to_have_text(["Ann", "Bob"])
    assert_accessible(page)

    ann.do("startGame", tableId=table_id)
    expect(page.locator(".fleet")).to_have_count(2)
    ann.do("pauseTable", tableId=table_id)
    expect(page.locator(".paused")).to_have_text("Ann has paused the game.")
    bob.do("concede", tableId=table_id)
    expect(page.locator(".podium .awards li > .player")).to_have_text(["Ann", "Bob"])

    ann.do("returnToLobby", tableId=table_id)
    expect(page.locator(".podium[data-followed]")).to_be_attached()
    page.clock.fast_forward(10_000)
    expect(page.locator(".gathering h2")).to_have_text("Game 2")
    expect(page.locator(".gathering .wins")).to_have_text(["Wins1", "Wins0"])


def test_eight_full_fleets_fit_at_twice_the_size(open_page, site):
    table = Table(open_page, site, crowded())
    page = open_page(f"{table.path}/screen", table.tokens[0], TV)
    expect(page.locator(".ship")).to_have_count(52)
    assert page.evaluate(_OFF_SCREEN) == 0
    assert page.locator(".ship .hull").first.bounding_box()["height"] >= 36


def test_two_teams_of_four_can_be_read_across_a_room_and_it_moves_in_on_a_shot(open_page, site):
    names = ["Ada", "Bartholomäus", "Cleo", "Dmitri", "Eve", "Finn the Destroyer", "Gus", "Hanna"]
    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=4, teams=True),
        a=fleet("cruiser", hand="beam"),
        b=fleet("cruiser", under="asteroids:b"),
        **dict.fromkeys("cdefgh", fleet("scout:3")),
    )
    table = Table(open_page, site, game, names=names)
    page = open_page(f"{table.path}/screen", viewport=TV, locale="de", show=True)
    assert_whole(page.locator(".heading bdi"))
    rows = [page.locator(f"#name{seat}").bounding_box() for seat in range(8)]
    assert min(box["height"] for box in rows) >= 40
    assert len({box["y"] for box in rows[::2]}) == len({box["y"] for box in rows[1::2]}) == 1
    score = page.locator(".scores [data-points]").first
    assert score.bounding_box()["height"] >= 72

    film = Film(page)
    [move] = game.a.offers(MoveKind.FIRE, at=game.d.scout)
    table.move(0, move.key, "Kaboom")
    expect(page.locator(".clash .player")).to_have_text(["Ada", "Dmitri"])
    look = "[texts('.clash .noise'), texts('.target .hull'), texts('.scores [data-points]')]"
    hull = str(game.d.scout.hull)
    assert film.run(1000, look) == [["", hull, "0 0"], ["Kaboom", hull, "0 0"]]
    assert page.locator(".clash .noise").bounding_box()["height"] >= 160
    assert (
        page.locator(".clash").bounding_box()["y"]
        >= sum(map(score.bounding_box().get, ("y", "height"))) - 4
    )
    assert_accessible(page)
    assert film.run(4000, look)[1:] == [["Kaboom", "0", "0 0"], ["Kaboom", "0", f"{hull} 0"]]
    expect(page.locator(".clash.open")).to_have_count(0)


def test_the_reveal_is_a_moment_on_the_screen_and_a_brief_one_on_a_phone(open_page, site):
    game = deployed("a b c d e f g h", Rules(preparation=Preparation.TOGETHER))
    while game.game.view().round < 2:
        game.waiting_for[0].ends_phase()
    # Seven discard their whole hands, which makes more events than a process keeps in memory.
    for player in game.players[1:]:
        while player.can(MoveKind.DISCARD):
            player.discards(None)
        while player.decision:
            player.draws() if player.can(MoveKind.DRAW) else player.ends_phase()
    while game.a.decision and game.game.view(0).phase is not MANEUVER:
        game.a.draws() if game.a.can(MoveKind.DRAW) else game.a.ends_phase()
    table = Table(open_page, site, game)
    last = game.game.view().order[-1]
    tv = Film(open_page(f"{table.path}/screen", viewport=TV, show=True))
    phone = Film(table.open(last, viewport=PHONE, show=True))
    expect(tv.page.locator(".fleet .preparing:visible")).to_have_count(1)
    table.move(0, "end_phase")
    assert len(game.game.apply(0, game.a.offers(MoveKind.END_PHASE)[0])) > TAIL

    lengths = []
    for film, backs in ((tv, 8), (phone, 7)):
        expect(film.page.locator("#effects .banner")).to_have_text("The fleets are revealed!")
        seen = film.timed(5000, _FACE_DOWN)
        assert [count for _, count in seen] == list(range(backs, -1, -1))
        lengths.append(seen[-1][0])
    assert lengths[1] < 1200 < 3000 < lengths[0]
