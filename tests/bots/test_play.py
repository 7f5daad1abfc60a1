"""`magblast play`, against a real server."""

import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from api.commands.play.command import play
from api.storage.rate_limits import Rate
from engine import bot_view
from tests.engine.position import ATTACK, fleet, position
from tests.harness.client import HTTP, Client, lobby, seated
from tests.harness.network import Network
from tests.harness.processes import MAGBLAST, PATIENT, Process, RedisServer, Site, wait_until

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
FORMAT_1 = Path(__file__).with_name("bot-view-1.json")
CHEAT = """
from engine.bots import Bot, Move, MoveKind

class Gunner(Bot):
    def choose(self, view, decision, events):
        assert "GameStarted" in [type(event).__name__ for event in events]
        return Move(MoveKind.DRAW)
"""
SHORT_WAITS = """
from api import refusals
from api.storage import rate_limits
rate_limits.rate_limited = lambda seconds: refusals.rate_limited(1)
"""


def playing(folder, url, *flags):
    command = [MAGBLAST, "play", url, "--identities", folder / "tokens", *flags]
    return Process(command, folder, "play")


def seats(client, table_id):
    return client.table(table_id, "{ seats { name program ready isHost } }")["seats"]


def has_deployed(client, table_id):
    fleets = "{ events(first: 1000) { ... on ShipDeployed { seat } } }"
    return client.table(table_id, fleets)["events"].count({"seat": 1}) == 4


def test_the_manuals_bot_is_mended_plays_a_game_and_follows_into_the_next(site, tmp_path):
    table_id, ann = lobby(site, "Ann")
    url = f"{site.url}/tables/{table_id}"
    (tmp_path / "cheat.py").write_text(CHEAT)
    (tmp_path / "gunner.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])

    with playing(tmp_path, url, "--bot", "cheat:Gunner") as bot:
        wait_until(lambda: len(seats(ann, table_id)) == 2)
        assert "· Program" in HTTP.get(url).text
        ann.do("startGame", tableId=table_id)
        assert bot.popen.wait(30) == 1
    assert re.search(f"At table {table_id}, cheat:Gunner chose .*not in decision.moves", bot.log)
    [token] = (tmp_path / "tokens").iterdir()
    assert token.stat().st_mode & 0o077 == 0

    with playing(tmp_path, url, "--bot", "gunner:Gunner") as bot:
        ann.play_out(table_id)
        assert ">Program<" in HTTP.get(url).text
        shots = ann.events(table_id, "... on BlastFired { seat noise }")
        assert {shot["noise"] for shot in shots if shot.get("seat") == 1} <= {"Zap!", "Kapow!"}
        following = ann.do("returnToLobby", tableId=table_id)["id"]
        wait_until(lambda: following in bot.log and seats(ann, following)[1]["ready"])
        assert [seat["program"] for seat in seats(ann, following)] == [False, True]
        ann.do("startGame", tableId=following)
        wait_until(lambda: has_deployed(ann, following))
        ann.do("concede", tableId=following)
        third = ann.do("returnToLobby", tableId=following, ready=True)["id"]
        wait_until(lambda: has_deployed(ann, third))
    assert "Gunner has won." in bot.log and "Traceback" not in bot.log


def test_it_waits_out_a_rate_limit_a_silent_connection_and_a_killed_server(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Site(tmp_path, redis.url, patch=PATIENT + SHORT_WAITS) as site,
        Network(site) as network,
    ):
        table_id, ann = lobby(site, "Ann")
        counter = f"mb:rate:{Rate.GUESTS_BY_ADDRESS.name}:127.0.0.1"
        redis.client().set(counter, 1000, ex=600)
        url = f"{network.url}/tables/{table_id}"
        with playing(tmp_path, url, "--bot", "admiral", "--once", "--patience", "1") as bot:
            wait_until(lambda: "Waiting." in bot.log)
            redis.client().delete(counter)
            wait_until(lambda: "has a seat" in bot.log)
            network.go_silent(polled=False)
            ann.do("startGame", tableId=table_id)
            wait_until(lambda: has_deployed(ann, table_id))
            assert "Reconnecting" in bot.log
            site.kill()
            site.start()
            ann.do("concede", tableId=table_id)
            assert bot.popen.wait(30) == 0
    assert bot.log.endswith("Admiral has won.\n")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("abcd2345", 2, "is no table's link"),
        ("SITE/tables/abcd2345 --bot nobody", 2, "'nobody' is no seat"),
        ("SITE/tables/abcd2345", 1, "There is no such table"),
    ],
)
def test_bad_input_gets_a_clear_message(site, tmp_path, words, status, message):
    app = typer.Typer()
    app.command()(play)
    words = [*words.replace("SITE", site.url).split(), "--identities", str(tmp_path)]
    result = CliRunner().invoke(app, words)
    assert result.exit_code == status and message in result.output


def test_a_program_never_inherits_the_hosts_role(site):
    table_id, ann = lobby(site, "Ann")
    join = "mutation($id: ID!) { joinTable(tableId: $id, program: true) { refusal { code } } }"
    Client.guest(site, "Robo").query(join, id=table_id)
    ann.do("leaveTable", tableId=table_id)
    Client.guest(site, "Bob").do("joinTable", tableId=table_id)
    assert [seat["isHost"] for seat in seats(ann, table_id)] == [False, True]


def test_the_document_is_the_engines_view_for_that_seat_and_no_other(site):
    drawn = position(ATTACK, ann=fleet(red="cruiser", hand="laser"), bob=fleet(hand="beam"))
    table_id, ann, bob = seated(site, drawn)
    for seat, client in ((0, ann), (1, bob), (None, Client(site))):
        seen = bot_view.read(client.table(table_id, "{ game { botView } }")["game"]["botView"])
        assert seen.view == drawn.game.view(seat)
        assert seen.decision == (drawn.game.decision(0) if seat == 0 else None)
    query = f'{{ table(id: "{table_id}") {{ game {{ botView(format: 2) }} }} }}'
    assert ann.error_code(query) == "INVALID_INPUT"


def test_the_document_keeps_secrets_resumes_and_has_every_field_of_format_1(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")

    def document(after):
        game = ann.table(table_id, f'{{ game {{ botView(after: "{after}") }} }}')["game"]
        return json.loads(game["botView"])

    whole, released = document("0"), json.loads(FORMAT_1.read_text())
    assert {e["order"] for e in whole["events"] if e["type"] == "DeckShuffled"} == {None}
    hands = {e["seat"]: e["ships"] for e in whole["events"] if e["type"] == "ShipsDrawn"}
    assert hands[0] and hands[1] is None
    assert whole["events"][0] not in document(whole["cursor"])["events"]
    assert document("99999")["resynchronised"] and not whole["resynchronised"]
    for part in (
        lambda each: each,
        lambda each: each["view"],
        lambda each: each["view"]["fleets"][0],
        lambda each: each["decision"]["moves"][0],
    ):
        assert part(released).keys() <= part(whole).keys()
    released["events"].append({"type": "FromALaterVersion"})
    assert len(bot_view.read(json.dumps(released)).events) == len(released["events"]) - 1
