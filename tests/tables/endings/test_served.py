"""Awards, moments, defeats and the picture of a result, over GraphQL and on the pages."""

import re
import struct

import pytest

from api.tables.endings.picture import _drawable
from engine.events import ShipPlaced
from engine.options import Ending, Rules
from engine.terms import Arrival, Phase, Zone
from tests.engine.position import fleet, position
from tests.harness.client import Client, seated

HIGHLIGHTS = """{ highlights {
  awards { seat kind count title text }
  bestMoments { seat targetSeat fate damage noise card { kind } text cursor }
  defeats { seat targetSeat zone text }
  pictureUrl
} }"""


def doomed(**more):
    return fleet(blue="scout", command_hits="mag mag", **more)


def knock_out(site, **others):
    """Ann's Beam finishes Bob's command ship."""
    game = position(ann=fleet(red="cruiser", hand="beam"), bob=doomed(), **others)
    table_id, ann, *rest = seated(site, game)
    ann.play(table_id, "FIRE", noise="<b>zoom</b>")
    return table_id, ann, *rest


def visit(person, client, **headers):
    visitor = person(**headers)
    visitor.cookies.set("magblast_token", client.token)
    return visitor


def words(reply):
    return " ".join(re.sub(r"<[^>]+>", "", reply.text).split())


def test_a_finished_game_has_its_highlights(site):
    table_id, *_ = knock_out(site)
    found = Client(site).table(table_id, HIGHLIGHTS)["highlights"]
    assert [(a["seat"], a["kind"], a["title"], a["text"]) for a in found["awards"]] == [
        (0, "GIANT_SLAYER", "Giant slayer", "Destroyed 1 command ship."),
        (1, "MAGNET", "Blast magnet", "Took 3 damage."),
    ]
    [moment], [defeat] = found["bestMoments"], found["defeats"]
    assert (moment["fate"], moment["damage"], moment["noise"]) == ("DESTROYED", 3, "<b>zoom</b>")
    assert moment["text"] == defeat["text"] == "Ann’s Beam Blast destroys Bob’s command ship."
    began = next(e for e in Client(site).events(table_id) if e["cursor"] == moment["cursor"])
    assert began["__typename"] == "BlastFired"
    assert found["pictureUrl"].endswith(f"/tables/{table_id}/result.png")


def test_a_defeat_is_told_while_the_game_goes_on(site, person):
    table_id, ann, bob, _ = knock_out(site, cy=fleet(red="scout"))
    found = ann.table(table_id, HIGHLIGHTS)["highlights"]
    assert (found["awards"], found["bestMoments"], found["pictureUrl"]) == ([], [], None)
    assert [(each["seat"], each["targetSeat"]) for each in found["defeats"]] == [(0, 1)]
    page, story = f"/tables/{table_id}", f"/tables/{table_id}/story"
    assert "You are out!" in visit(person, bob).get(page).text
    assert "You are out!" not in visit(person, ann).get(page).text
    told = visit(person, bob).get(story)
    assert "Ann’s Beam Blast destroys your command ship." in words(told)
    assert "&lt;b&gt;zoom&lt;/b&gt;" in told.text
    german = visit(person, bob, **{"accept-language": "de"}).get(story)
    assert "Ann zerstört dein Kommandoschiff mit" in words(german)
    assert words(visit(person, ann).get(story)) == ""
    assert person().get(f"{page}/result.png").status_code == 404


def test_a_defeat_names_the_zone_of_a_ship_whose_move_was_taken_back(room):
    game = position(Phase.MANEUVER, ann=fleet(red="cruiser", hand="beam"), bob=doomed())
    table_id, ann, _ = seated(room, game)

    def log_the_ship(tx):
        [ship] = tx.game.state.fleets[0].ships
        tx.events.append(ShipPlaced(0, 0, ship.id, Zone.RED, Arrival.BUILT))

    room.run(room.services.repository.change(table_id, log_the_ship))
    ann.play(table_id, "MANEUVER")
    ann.do("undo", tableId=table_id)
    ann.play(table_id, "END_PHASE")
    ann.play(table_id, "FIRE")
    [defeat] = ann.table(table_id, HIGHLIGHTS)["highlights"]["defeats"]
    assert defeat["zone"] == "RED"


def test_the_shared_screen_tells_nobodys_own_defeat(site, person):
    table_id, _, bob = knock_out(site)
    browser = visit(person, bob)
    assert "your command ship" in browser.get(f"/tables/{table_id}/story").text
    on_screen = browser.get(f"/tables/{table_id}/screen/story").text
    assert "Giant slayer" in on_screen and "your command ship" not in on_screen


def test_a_muted_or_forgotten_player_is_not_heard_in_a_moment(site, person):
    table_id, ann, bob = knock_out(site)
    story = f"/tables/{table_id}/story"
    assert "zoom" in visit(person, bob).get(story).text
    bob.do("muteSeat", tableId=table_id, seat=0)
    assert "zoom" not in visit(person, bob).get(story).text
    assert "zoom" in person().get(story).text
    assert ann.refusal("forgetMe") is None
    assert not re.search("zoom|Ann", person().get(story).text)


def test_a_finished_link_previews_its_result_until_a_name_is_forgotten(site, person):
    table_id, ann, _ = knock_out(site)
    crawler = person()

    def preview():
        page = crawler.get(f"/tables/{table_id}").text
        return dict(re.findall(r'<meta property="og:(\w+)"\s+content="([^"]*)"', page))

    before = preview()
    assert (before["title"], before["description"]) == ("Ann won", "Ann · Bob")
    path = before["image"][before["image"].index("/tables/") :]
    picture = crawler.get(path)
    assert picture.content[1:4] == b"PNG"
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
    assert picture.headers["cache-control"] == "private, no-cache"
    cached = {"if-none-match": picture.headers["etag"]}
    assert crawler.get(path, headers=cached).status_code == 304

    assert ann.refusal("forgetMe") is None
    after, again = preview(), crawler.get(path, headers=cached)
    assert after["title"] == "Anon won" and after["image"] != before["image"]
    assert again.status_code == 200 and again.content != picture.content


def test_a_picture_has_the_names_that_its_reader_sees(site, person):
    """Markup in a name stays text, and someone who has muted its player is not shown it."""
    game = position(ann=fleet(red="cruiser"), bob=fleet(red="scout"))
    table_id, ann, bob = seated(site, game)
    bob.do("muteSeat", tableId=table_id, seat=0)
    assert ann.refusal("renameGuest", name='</text>&"<x') is None
    bob.do("concede", tableId=table_id)
    plain_id, _, other_bob = seated(site, game)
    other_bob.do("concede", tableId=plain_id)
    plain = person().get(f"/tables/{plain_id}/result.png").content
    assert visit(person, bob).get(f"/tables/{table_id}/result.png").content == plain
    renamed = person().get(f"/tables/{table_id}/result.png")
    assert renamed.status_code == 200 and renamed.content != plain


@pytest.mark.parametrize(
    ("name", "drawn"), [("Dörte", "Dörte"), ("Фёдор", "Фёдор"), ("Hal 🚀", "Hal"), ("山田 2", "")]
)
def test_a_picture_draws_no_boxes(name, drawn):
    assert _drawable(name) == drawn


def test_the_log_announces_a_new_leader_and_the_last_round(site, person):
    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=3),
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(red="scout:2"),
    )
    table_id, ann, bob = seated(site, game)
    assert ann.table(table_id, "{ game { leader } }")["game"]["leader"] is None
    table = ann.play(table_id, "FIRE")
    while table["game"]["round"] < 3:
        player = (ann, bob)[table["game"]["activeSeat"]]
        kinds = [move["kind"] for move in player.decision(table_id)["moves"]]
        table = player.play(table_id, "END_PHASE" if "END_PHASE" in kinds else None)
    lines = re.findall(
        r'class="announced"[^>]*>(.*?)</p>', person().get(f"/tables/{table_id}").text
    )
    assert [re.sub("<[^>]+>", "", line) for line in lines] == [
        "Ann takes the lead!",
        "The last round!",
    ]
    assert ann.table(table_id, "{ game { leader } }")["game"]["leader"] == [0]
