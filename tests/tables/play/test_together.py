"""A table at which everyone prepares at once: secrets, clocks, undo, records and the pages."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import bounds
from api.records.format import read_record
from api.records.verify import check_fairness
from api.settings import Settings
from api.storage.clock import now_ms
from api.tables.live.open_page import HOLD_BACK_SECONDS, OpenPage
from api.tables.live.page_version import PageVersion
from api.tables.model.commit import plan_commit
from api.tables.model.stand_ins import rounds_played, stand_ins_of
from api.tables.model.transaction import TableTransaction
from engine.moves import END_PHASE, MoveKind
from engine.terms import Ability, BotLevel
from tests.engine.position import fleet
from tests.engine.test_together import preparing
from tests.harness.client import HTTP, TABLE, Client, lobby, seated
from tests.harness.staging import stage

GAME = "{ game { preparing attackOrder activeSeat phase } }"
DRAWN_ANEW = re.compile(r'data-left="\d+"|name="form_key" value="[^"]+"')
EVERYTHING = TABLE.replace(
    "game {", "events { text } game { actionDeckSize shipDeckSize actionDiscards { id } botView", 1
)


def three():
    """In round two, so the attacks are Bob's, Cat's and Ann's."""
    hand = "laser reinforcements"
    return preparing(
        **{name: fleet(red="scout", hand=hand) for name in ("ann", "bob")}, cat=fleet()
    )


def get_ready(table_id, *players):
    for player in players:
        while (seen := player.table(table_id, "{ mySeat game { preparing } }")) and (
            seen["mySeat"] in seen["game"]["preparing"]
        ):
            kinds = {move["kind"] for move in player.decision(table_id)["moves"]}
            player.play(table_id, "END_PHASE" if "END_PHASE" in kinds else "DRAW")


def view_of(room, client, table_id):
    caller = room.run(room.services.authenticate(client.token, "127.0.0.1"))
    return room.run(room.services.view(caller, table_id))


def page_of(client, path):
    cookies = f"magblast_token={client.token}" if client.token else ""
    return HTTP.get(f"{client.site.url}{path}", headers={"cookie": cookies}).text


def test_a_preparation_and_its_undo_change_nothing_that_another_can_read(room):
    table_id, ann, bob, _ = seated(room, three(), phase_seconds=90)
    watcher = Client(room)

    def seen():
        paths = (bob, ""), (bob, "/piles"), (bob, "/history"), (watcher, ""), (watcher, "/screen")
        pages = [page_of(client, f"/tables/{table_id}{path}") for client, path in paths]
        return (
            [DRAWN_ANEW.sub("", page).splitlines() for page in pages],
            [view_of(room, other, table_id).version for other in (bob, watcher)],
            [other.table(table_id, EVERYTHING) for other in (bob, watcher)],
        )

    before = seen()
    ann.play(table_id, "DISCARD")
    ann.do("undo", tableId=table_id)
    ann.play(table_id, "DISCARD", "LASER_BLAST")
    for kind in ("END_PHASE", "DRAW", "PLAY_CARD", "PLACE_SHIP", "END_PHASE", "MANEUVER"):
        ann.play(table_id, kind)
    assert len(ann.table(table_id)["game"]["fleets"][0]["ships"]) == 2
    for now, then in zip(seen(), before, strict=True):
        assert now == then


def test_others_learn_who_is_ready_and_their_pages_are_in_no_hurry_for_it(room):
    table_id, ann, bob, _ = seated(room, three())
    page = OpenPage(PageVersion.of(view_of(room, bob, table_id), "en"), id="a page")
    get_ready(table_id, ann)
    assert bob.table(table_id, GAME)["game"] == {
        "preparing": [1, 2],
        "attackOrder": [1, 2, 0],
        "activeSeat": 1,
        "phase": "DISCARD",
    }
    assert page.delay_for(view_of(room, bob, table_id), 0) == HOLD_BACK_SECONDS
    assert "Still preparing: Bob and Cat." in page_of(ann, f"/tables/{table_id}")
    assert "Still preparing: Bob and Cat." in page_of(Client(room), f"/tables/{table_id}/screen")


def test_another_players_draw_takes_away_no_undo_and_the_reveal_takes_all(room):
    table_id, ann, bob, cat = seated(room, three())
    get_ready(table_id, ann, bob)
    assert ann.do("undo", tableId=table_id)["game"]["phase"] == "MANEUVER"
    get_ready(table_id, ann, cat)
    assert ann.refusal("undo", tableId=table_id) == "ILLEGAL_MOVE"
    assert "MoveUndone" not in ann.happened(table_id)


def test_a_concession_takes_away_only_its_own_players_undo_unless_it_reveals(room):
    table_id, ann, bob, cat = seated(room, three())
    get_ready(table_id, ann, bob)
    bob.do("concede", tableId=table_id)
    assert bob.refusal("undo", tableId=table_id) == "ILLEGAL_MOVE"
    assert ann.do("undo", tableId=table_id)["game"]["phase"] == "MANEUVER"

    table_id, ann, bob, cat = seated(room, three())
    get_ready(table_id, ann, bob)
    cat.do("concede", tableId=table_id)
    assert ann.refusal("undo", tableId=table_id) == "ILLEGAL_MOVE"


def test_one_clock_runs_for_it_all_and_a_bot_finishes_only_the_preparation(room):
    table_id, ann, bob, cat = seated(room, three(), phase_seconds=60)
    deadline = ann.table(table_id)["deadline"]
    room.wait(30)
    get_ready(table_id, ann, cat)
    assert bob.play(table_id, "END_PHASE")["deadline"] == deadline
    room.wait(31)
    # First the clock runs out, and then the bot moves.
    room.work(table_id)
    room.work(table_id)
    table = bob.table(table_id)
    assert (table["game"]["phase"], table["game"]["activeSeat"]) == ("ATTACK", 1)
    assert not table["seats"][1]["outOfTime"] and table["deadline"] > deadline
    log = [entry.event for entry in room.run(view_of(room, bob, table_id).events())]
    assert [each.seat for each in stand_ins_of(log)] == [1]
    # The second time in a row, a stand-in takes the seat.
    room.wait(61)
    room.work(table_id)
    assert bob.table(table_id)["seats"][1]["absence"] == "IDLE"


def test_each_seat_has_its_own_limit_of_moves(room, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_MOVES_PER_TURN", 6)
    table_id, ann, bob, _ = seated(room, three())
    get_ready(table_id, bob)
    for kind in ("END_PHASE", "DRAW", "END_PHASE", "MANEUVER", "MANEUVER"):
        ann.play(table_id, kind)
    assert not ann.table(table_id)["seats"][0]["outOfTime"]
    assert ann.play(table_id, "MANEUVER")["seats"][0]["outOfTime"]


def test_a_tap_that_ends_the_last_preparation_does_not_run_on_into_the_attack(room):
    table_id, ann, bob, cat = seated(room, three())
    get_ready(table_id, ann, cat)
    for kind in ("END_PHASE", "DRAW", "END_PHASE"):
        bob.play(table_id, kind)
    caller = room.run(room.services.authenticate(bob.token, "127.0.0.1"))
    key = view_of(room, bob, table_id).decision_key

    def end_all(view, decision):
        return next(move for move in decision.moves if move.kind is MoveKind.END_PHASE)

    room.run(room.services.play.move(caller, table_id, key, ["end_phase"], follow_on=end_all))
    assert bob.table(table_id, GAME)["game"]["activeSeat"] == 1


def test_the_choice_of_a_command_ship_over_graphql(room):
    table_id, ann, bob = lobby(room, "Ann", "Bob", preset="FRIENDLY")
    ann.do("startGame", tableId=table_id)
    asked = """{ game { preparing fleets { commandShip { name } spare { name abilityText } }
      decision { kind moves { kind label target { name } } } } }"""
    game = ann.table(table_id, asked)["game"]
    spare = game["fleets"][0]["spare"]["name"]
    assert game["decision"]["moves"][0] == {
        "kind": "TAKE_CARD",
        "label": f"Take {spare} as your command ship",
        "target": {"name": spare},
    }
    assert game["fleets"][0]["spare"]["abilityText"][:20] in page_of(ann, f"/tables/{table_id}")
    ann.play(table_id, "TAKE_CARD")
    assert bob.table(table_id, asked)["game"]["fleets"] == game["fleets"]
    bob.play(table_id, "PASS")
    assert bob.table(table_id, asked)["game"]["fleets"][0] == {
        "commandShip": {"name": spare},
        "spare": None,
    }
    assert any(f"Ann takes command of {spare}" in event["text"] for event in bob.events(table_id))


def test_the_catalogue_gives_a_formats_own_figures_and_words(room):
    query = "{ catalogue(preset: FRIENDLY) { commandShips { ability text } } }"
    texts = {
        c["ability"]: c["text"] for c in Client(room).query(query)["catalogue"]["commandShips"]
    }
    assert texts[Ability.FREEP].startswith("As your attack begins")
    assert texts[Ability.GLORP].endswith("extra cards.")


@pytest.mark.slow
def test_four_programs_that_only_answer_their_decisions_play_a_game_that_verifies(site):
    table_id, *players = lobby(site, *"ABCD", preset="FRIENDLY", rounds=2)
    players[0].do("startGame", tableId=table_id)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda player: player.play_out(table_id), players))
    record = read_record(HTTP.get(f"{site.url}/tables/{table_id}/record.json").content)
    assert check_fairness(record).events == len(record.events)
    assert rounds_played(record.stand_ins, record.events, 0) == []


def test_a_bot_that_gets_ready_does_not_call_the_others_again(room):
    game = preparing(ann=fleet(), bot=fleet()).game
    table_id, _ = stage(room.redis_url, game, ["Ann", BotLevel.CAPTAIN], bot_pause_seconds=1)
    tx = TableTransaction(room.stored(table_id), now_ms())
    before = tx.game.copy()
    assert tx.table.clock.bots_move_at
    while decision := tx.game.decision(1):
        tx.apply(1, END_PHASE if END_PHASE in decision.moves else decision.moves[0], "bot")
    assert plan_commit(tx, before, Settings()).players_to_wake == []
