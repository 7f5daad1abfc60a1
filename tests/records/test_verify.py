"""Fair games pass, and each kind of tampering is named."""

import json

import pytest
import typer
from typer.testing import CliRunner

from api.commands.verify import verify
from api.records.format import make_record, read_record
from api.records.verify import Unfair, check_fairness
from tests.engine.random_games import RandomGame


def test_real_games_are_fair_at_every_table_size():
    for number in range(42):
        played = RandomGame(number, concessions=0.01 * (number % 3)).finish()
        record = make_record("table", played.rules, [("Ann", None)] * played.players, played.events)
        assert check_fairness(record).shuffles >= 3


def backwards(numbers):
    return numbers[::-1]


def one_more(number):
    return number + 1


def another_first(numbers):
    return [(numbers[0] + 1) % 54, *numbers[1:]]


@pytest.mark.parametrize(
    ("kind", "nth", "field", "change", "message"),
    [
        (None, 0, "seed", backwards, "seed does not match the hash"),
        (None, 0, "seed_hash", backwards, "seed_hash` is not"),
        (None, 0, "winner", one_more, "winner` is not"),
        (None, 0, "events", lambda events: events[:-1], "end with one GameEnded"),
        ("GameStarted", 0, "seed_hash", backwards, "seed does not match the hash"),
        ("GameEnded", 0, "seed", backwards, "not the one in GameEnded"),
        ("DeckShuffled", 1, "order", backwards, r"events\[1\].*not the one that the seed gives"),
        ("DeckShuffled", 2, "order", another_first, "not the whole deck"),
        ("DeckShuffled", 1, "deck", lambda _: "ACTION", "SHIP deck is shuffled next"),
        ("DeckShuffled", 3, "order", backwards, "not the one that the seed gives"),
        ("DeckShuffled", 3, "order", lambda order: order[1:], "not the discard pile"),
        ("DeckShuffled", 3, "roll", one_more, r"roll \d+ is next"),
        ("GameStarted", 0, "command_ships", backwards, "lay on top"),
        ("ShipsDrawn", 0, "ships", another_first, "lay on top"),
        ("ShipsDrawn", 0, "seat", one_more, "each seat in turn"),
        ("ShipsDrawn", -1, "ships", another_first, "lay on top"),
        ("CardsDrawn", 0, "cards", another_first, "lay on top"),
        ("CardsDrawn", -1, "cards", another_first, "lay on top"),
        ("CardsDrawn", -1, "count", one_more, "but lists"),
        ("StarterChosen", 0, "seat", one_more, "should start"),
        ("StarterChosen", 0, "tied", lambda tied: tied[:1], "lowest hull"),
        ("StarterChosen", 0, "roll", one_more, "roll 3 is next"),
        ("TurnStarted", 0, "seat", one_more, "chosen starter"),
        ("CardsStolen", 0, "cards", another_first, "the seed picks"),
        ("CardsStolen", 0, "roll", one_more, "is next"),
        ("BlastFired", 0, "card", lambda _: 999, "cannot follow"),
    ],
)
def test_tampering_is_found(saved, kind, nth, field, change, message):
    record = json.loads(saved)
    part = [event for event in record["events"] if event["type"] == kind][nth] if kind else record
    part[field] = change(part[field])
    with pytest.raises(Unfair, match=message):
        check_fairness(read_record(json.dumps(record).encode()))


def test_a_reshuffle_that_no_draw_called_for_is_found(saved):
    record = json.loads(saved)
    events = record["events"]
    reshuffle = [n for n, event in enumerate(events) if event["type"] == "DeckShuffled"][3]
    del events[reshuffle + 1]
    with pytest.raises(Unfair, match="had not run out"):
        check_fairness(read_record(json.dumps(record).encode()))


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (bytes, 0, "Fair: "),
        (lambda data: data.replace(b'"roll": 1', b'"roll": 7', 1), 1, "Not fair: "),
        (lambda data: data[:500], 2, "cut short"),
        (None, 2, "No such file"),
    ],
)
def test_the_command_exits_0_if_fair_1_if_not_and_2_if_unreadable(
    saved, tmp_path, change, status, message
):
    path, app = tmp_path / "game.json", typer.Typer()
    app.command()(verify)
    if change:
        path.write_bytes(change(saved))
    result = CliRunner().invoke(app, [str(path)])
    assert result.exit_code == status
    assert message in result.output
