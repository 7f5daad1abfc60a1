"""Practice tables: a chosen deal, for one person, that counts nowhere."""

from functools import partial

import pytest

from api.records.format import read_record
from api.records.verify import Unfair, check_fairness, check_rules
from api.tables.model.options import Options
from api.tables.model.spec import Person, TableSpec
from engine.cards import SHIPS
from engine.game import Game
from engine.stacking import StackedDecks
from engine.terms import BotLevel
from tests.harness.client import NO_WAITING, Client
from tests.harness.processes import wait_until
from tests.harness.staging import guest, with_services

DEAL = "game { fleets { commandShip { name } } decision { moves { ship { name } } } }"
CREATE = f"""mutation($seed: String!, $seats: [BotLevel], $options: TableOptionsInput) {{
  createPracticeTable(seed: $seed, seats: $seats, options: $options) {{
    table {{ id status practice seed mySeat seats {{ bot }} {DEAL} }}
    refusal {{ code message }}
  }}
}}"""


def practise(client, seed, seats=None, **options):
    variables = {"seed": seed, "seats": seats, "options": NO_WAITING | options}
    payload = client.query(CREATE, **variables)["createPracticeTable"]
    return payload["table"] or payload["refusal"]


@pytest.mark.slow
def test_any_text_gives_one_deal_whoever_asks(site):
    ann, bob = Client.guest(site), Client.guest(site, "Bob")
    seeds = ["", " ", "a", "A", "2026:5", "Grüße 🚀", "a\0\n", "<b>", "x" * 50_000, "x" * 50_001]
    tables = [practise(ann, seed) for seed in seeds]
    assert len({str(table["game"]) for table in tables}) == len(seeds)
    for seed, table in zip(seeds, tables, strict=True):
        assert (table["status"], table["practice"], table["mySeat"]) == ("PLAYING", True, 0)
        assert len(table["seed"]) <= 100
        assert practise(bob, seed)["game"] == practise(bob, table["seed"])["game"] == table["game"]
    dealt = Game.start(2, seed="2026:5")[0].view(0).drawn
    offered = {move["ship"]["name"] for move in tables[4]["game"]["decision"]["moves"]}
    assert offered == {SHIPS[ship].name for ship in dealt}
    assert not ann.table(ann.start_against("CADET"), "{ practice }")["practice"]


def test_seats_and_options_are_taken_or_refused_with_a_reason(site):
    ann = Client.guest(site)
    table = practise(ann, "s", ["CADET", None, "CAPTAIN"], cardSet="BALANCED")
    assert [seat["bot"] for seat in table["seats"]] == ["CADET", None, "CAPTAIN"]
    assert (table["mySeat"], ann.table(table["id"])["options"]["cardSet"]) == (1, "BALANCED")
    assert len(practise(ann, "s", ["CADET"] * 7)["seats"]) == 8
    for seats in ([], [None], ["CADET"] * 8):
        assert "1 to 7 bots" in practise(ann, "s", seats)["message"]
    assert "one player" in practise(ann, "s", [None, None, "CADET"])["message"]
    assert "one player" in practise(ann, "s", public=True)["message"]
    assert "Teams need" in practise(ann, "s", teams=True)["message"]
    assert practise(Client(site), "s")["code"] == "UNAUTHENTICATED"
    assert len(ann.query("{ myTables { id } }")["myTables"]) == 2


def test_nobody_else_gets_a_seat_and_a_rematch_is_the_same_deal_with_no_score(site):
    ann, bob = Client.guest(site), Client.guest(site, "Bob")
    first = practise(ann, "again")
    assert bob.refusal("joinTable", tableId=first["id"]) == "ALREADY_STARTED"
    asked = bob.mutate("askForSeat", tableId=first["id"], seat=0)
    assert "one player" in asked["refusal"]["message"]
    ann.do("concede", tableId=first["id"])
    assert bob.refusal("returnToLobby", tableId=first["id"]) == "NOT_SEATED"
    second = ann.do("returnToLobby", tableId=first["id"])["id"]
    assert ann.table(second, f"{{ practice {DEAL} evening {{ score {{ wins }} }} }}") == {
        "practice": True,
        "game": first["game"],
        "evening": {"score": []},
    }


def test_the_same_moves_get_the_same_answers_from_the_bots(site):
    ann, logs = Client.guest(site), []

    def bots_have_deployed(table_id):
        return ann.happened(table_id).count("ShipDeployed") == 8

    for _ in range(2):
        table_id = practise(ann, "repeat", ["CADET", "CADET", None])["id"]
        with ann.follow(table_id) as socket:
            # The order of the discard pile follows from whether the bots deploy before she goes.
            wait_until(partial(bots_have_deployed, table_id))
            ann.do("concede", tableId=table_id)
            socket.until(lambda update: update["table"]["status"] == "FINISHED")
        record = ann.table(table_id, "{ replay { record } }")["replay"]["record"]
        events = read_record(record.encode()).events
        logs.append(events[[type(event).__name__ for event in events].index("TurnStarted") :])
    assert logs[0] == logs[1] and len(logs[0]) > 50


@pytest.mark.parametrize(
    ("deal", "reason"),
    [({"seed": "s"}, "chosen for practice"), ({"stacked": StackedDecks((59,))}, "by hand")],
)
def test_a_chosen_deal_is_marked_and_never_called_fair(site, deal, reason):
    async def open_table(services):
        caller, token = await guest(services, "Ann")
        spec = TableSpec(Options(), [Person(caller.id, "Ann"), BotLevel.CADET], start=True, **deal)
        return (await services.lobby.open(caller, spec)).id, Client(site, token)

    first, ann = with_services(site.redis_url, open_table)
    ann.do("concede", tableId=first)
    second = ann.do("returnToLobby", tableId=first)["id"]
    ann.do("concede", tableId=second)
    starts = []
    for table_id in (first, second):
        table = ann.table(table_id, "{ practice replay { record verification { fair fault } } }")
        verification = table["replay"]["verification"]
        assert table["practice"] and not verification["fair"] and reason in verification["fault"]
        record = read_record(table["replay"]["record"].encode())
        assert record.practice
        check_rules(record)
        with pytest.raises(Unfair, match=reason):
            check_fairness(record)
        starts.append(record.events[:4])
    assert starts[0] == starts[1]
