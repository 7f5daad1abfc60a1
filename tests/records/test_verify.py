"""Fair games pass, and each kind of tampering is named."""

import json
import tarfile
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from api.commands.verify import verify
from api.records.format import make_record, read_record, write_record
from api.records.verify import Unfair, check_fairness
from tests.engine.random_games import RandomGame


@pytest.mark.slow
def test_honest_games_are_fair_at_every_size_and_with_every_option():
    for number in range(42):
        played = RandomGame(number, concessions=0.01 * (number % 5)).finish()
        record = make_record("table", played.rules, [("Ann", None)] * played.players, played.events)
        assert check_fairness(read_record(write_record(record))).events == len(played.events)


@pytest.mark.slow
def test_records_that_format_1_wrote_are_still_fair():
    """One for each set of its options. If this fails, a rule or a card was changed in place."""
    with tarfile.open(Path(__file__).with_name("format-1-games.tar.xz")) as games:
        records = [read_record(games.extractfile(game).read()) for game in games]
    assert len({record.rules for record in records}) == 24
    for record in records:
        assert check_fairness(record).events == len(record.events)


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def crown(seat):
    def forge(record):
        winner = seat(record["winner"])
        record["winner"] = record["events"][-1]["winner"] = winner

    return forge


def delete_the_play(record):
    del record["events"][record["events"].index(first(record, "TurnStarted")) : -1]


def draw_more(record):
    """The very cards that lie on top, which a check of the shuffles alone lets pass."""
    draws = [event for event in record["events"] if event["type"] == "CardsDrawn"]
    draw = draws[len(record["seats"])]
    top = record["events"][2]["order"].index(draw["cards"][0])
    draw.update(count=20, cards=record["events"][2]["order"][top : top + 20])


def drop_a_draw_after_its_reshuffle(record):
    events = record["events"]
    del events[[n for n, event in enumerate(events) if event["type"] == "DeckShuffled"][3] + 1]


THIN = {"actions": [[1, 100]], "ships": [[0, 53]], "command_ships": [[54, 63]]}
FORGERIES = {
    "another winner": (crown(lambda seat: int(not seat)), r"\(GameEnded\): `winner` is"),
    "a winner with no seat": (crown(lambda _: 7), r"\(GameEnded\): `winner` is 7"),
    "a winner in the heading": (lambda r: r.update(winner=7), r"`\$.winner` is 7"),
    "no play": (delete_the_play, r"\(GameEnded\): it cannot happen here"),
    "no end": (lambda r: r["events"].pop(), "GameEnded must follow"),
    "half a game": (lambda r: r.update(events=r["events"][:12]), "stop before the game's end"),
    "no events": (lambda r: r.update(events=[]), "no GameStarted"),
    "more after the end": (lambda r: r["events"].append(r["events"][-1]), "already over"),
    "more cards": (draw_more, r"\(CardsDrawn\): `count` is 20"),
    "a reshuffle for nothing": (drop_a_draw_after_its_reshuffle, "unlike CardsDrawn"),
    "a hit of 99": (lambda r: first(r, "ShipHit").update(damage=99), "`damage` is 99, but"),
    "a thicker hull": (lambda r: r["events"][3]["commanders"][0].update(hull=30), "commanders"),
    "a silent hit": (lambda r: first(r, "BlastFired").update(noise=None), "unlike BlastMissed"),
    "another noise rule": (lambda r: r["rules"].update(noise="OFF"), r"\(BlastMissed\)"),
    "another card set": (lambda r: r["rules"].update(card_set="BALANCED"), "commanders"),
    "a stacked deck": (
        lambda r: (r.update(format=2), r["events"][3].update(stacked=True)),
        "arranged by hand",
    ),
    "a practice game": (lambda r: r.update(format=2, practice=True), "chosen for practice"),
    "a thinner deck": (lambda r: r["events"][3].update(decks=THIN), "not those of the card set"),
    "other placings": (lambda r: r.update(placings=[[0], [1]]), "placings` is"),
    "a seat fewer": (lambda r: r["seats"].pop(), r"unlike `\$.seats`"),
    "another seed": (lambda r: r.update(seed="ü"), "seed does not match the hash"),
    "another hash": (lambda r: r.update(seed_hash="0"), "seed_hash` is not"),
    "a renamed card": (
        lambda r: r["legend"]["cards"][9].update(name="Nuke"),
        r"legend.cards\[9\]`: `name` is \"Nuke\"",
    ),
    "a ship missing": (lambda r: r["legend"]["ships"].pop(), r"ships\[53\]` is missing"),
    "a ship too many": (lambda r: r["legend"]["ships"].append(r["legend"]["ships"][0]), "no part"),
}


@pytest.mark.parametrize(("forge", "message"), FORGERIES.values(), ids=FORGERIES)
def test_a_forgery_is_named(saved, forge, message):
    record = json.loads(saved)
    forge(record)
    with pytest.raises(Unfair, match=message):
        check_fairness(read_record(json.dumps(record).encode()))


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (bytes, 0, "Legal, but not signed"),
        (lambda data: data.replace(b'"pew"', b'"boom"'), 0, "the words of the noises"),
        (lambda data: data.replace(b'"roll": 1', b'"roll": 7', 1), 1, "Not fair: `$.events[1]`"),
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
