"""Run by test_recipes.py, in a copy of the project that has one card and one ship more."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from api.records.format import make_record, read_record, write_record
from api.records.verify import check_fairness
from api.tables.narration.narrator import Narrator
from api.tables.narration.why_not import why_not
from engine.bots import CARDS, SHIPS, CardKind, MoveKind
from engine.bots.levels import make_bot
from engine.cards import COMMAND_CARDS, DECKS, PRINTED_DECKS, is_command_ship
from engine.determinise import determinise
from engine.events import CardPlayed
from engine.game import Game
from engine.options import CardSet, Rules
from engine.terms import BotLevel
from tests.engine.position import fleet, position
from tests.engine.random_games import check_every_card_is_in_one_place
from tests.harness.client import Client, seated
from tests.harness.forms import Visitor
from tests.harness.processes import run_to_its_end
from tests.hosting.snapshots import restore
from tests.hosting.test_formats import servers as servers

FOLDER = Path(__file__).parents[1] / "hosting" / "format1"


def two_damaged_ships(bobs_hand=""):
    ann = fleet("cruiser:5+beam+laser", "carrier+laser", "scout", hand="damage_control")
    game = position(ann=ann, bob=fleet(red="dreadnought", hand=bobs_hand))
    game.game.state.decks = DECKS[CardSet.CLASSIC]
    return game


def verify(folder, path):
    status, *said = run_to_its_end(folder, "verify", path)
    assert status == 0, said


def test_nothing_is_renumbered():
    assert list(COMMAND_CARDS) == list(range(54, 64))
    assert [ship.id for ship in SHIPS.values()] == [*range(54), 64]
    assert (len(SHIPS), SHIPS[53].name, SHIPS[64].name) == (55, "Whisk", "Encore")
    assert is_command_ship(63) and not is_command_ship(64)
    assert (CARDS[100].kind, CARDS[101].kind) == (CardKind.TEMPORAL_FLUX, CardKind.DAMAGE_CONTROL)


@pytest.mark.parametrize("stage", ["setup", "response"])
def test_a_game_stored_before_it_opens_and_plays_on(servers, stage):
    redis, site = servers
    stored = json.loads((FOLDER / f"{stage}.json").read_text("utf-8"))
    restore(redis, stored)
    table_id, players = stored["table_id"], [Client(site, token) for token in stored["tokens"]]
    assert players[0].table(table_id, stored["query"]) == stored["seen"]
    next(player for player in players if player.decision(table_id)).play(table_id)


def test_a_game_finished_before_it_keeps_its_replay(servers):
    redis, site = servers
    stored = json.loads((FOLDER / "finished.json").read_text("utf-8"))
    restore(redis, stored)
    replay = Client(site).table(stored["table_id"], "{ replay { record } }")["replay"]
    record = read_record(replay["record"].encode())
    assert (len(record.legend.cards), check_fairness(record).shuffles) == (101, 3)


def test_a_record_made_before_it_still_verifies(tmp_path):
    verify(tmp_path, Path(__file__).parents[1] / "records" / "format-1.json")


def test_search_in_an_older_game_does_not_deal_it():
    game, _ = Game.start(2, decks=PRINTED_DECKS)
    state = determinise(game.view(0), Random(0)).state
    assert sorted(state.action_deck) == list(range(101))
    assert 64 not in state.ship_deck + state.fleets[1].drawn


@pytest.mark.parametrize("level", BotLevel)
def test_bots_play_it_and_weigh_an_answer_to_it(level):
    game, bot = two_damaged_ships("temporal_flux"), make_bot(level, 1, float("inf"))
    move = bot.choose(game.game.view(0), game.ann.decision, [])
    assert move.kind is MoveKind.PLAY_CARD
    assert level is BotLevel.CADET or move.ship == game.ann.cruiser.id
    game.game.apply(0, move)
    assert bot.choose(game.game.view(1), game.bob.decision, []) in game.bob.decision.moves


def test_a_new_game_deals_it_and_its_record_verifies(tmp_path):
    bot = make_bot(BotLevel.CAPTAIN, 1)
    game, log = Game.start(6, seed="new card")
    while not game.over:
        seat = game.waiting_for()[0]
        log += game.apply(seat, bot.choose(game.view(seat), game.decision(seat), []), "pew")
    check_every_card_is_in_one_place(game.state)
    assert any(isinstance(event, CardPlayed) and event.card > 100 for event in log)
    seats = [(f"Bot {seat}", BotLevel.CAPTAIN) for seat in range(6)]
    (tmp_path / "new.json").write_bytes(write_record(make_record("new", Rules(), seats, log)))
    verify(tmp_path, tmp_path / "new.json")


def test_its_words_name_the_ship():
    game, narrator = two_damaged_ships("temporal_flux"), Narrator("en", ["Ann", "Bob"])
    view, decision = game.game.view(0), game.ann.decision
    assert [narrator.move(view, decision, move) for move in decision.moves[:2]] == [
        "Play Damage Control on your Cruiser Bravado",
        "Play Damage Control on your Carrier Eyrie",
    ]
    game.ann.plays("damage_control", ship="carrier")
    assert narrator.event(game.events[-1]) == "Ann plays Damage Control on Carrier Eyrie."
    question = narrator.prompt(game.game.view(1), game.bob.decision)
    assert question.startswith("Ann plays Damage Control on Ann’s Carrier Eyrie.")


def test_its_why_not_follows_from_its_target():
    game = position(ann=fleet("scout", hand="damage_control"), bob=fleet())
    assert (
        why_not(game.game.view(0), game.ann.decision, 101, "en") == "None of your ships needs it."
    )


def test_the_page_draws_it_and_lets_either_ship_be_picked(servers):
    _, site = servers
    game = two_damaged_ships()
    table_id, ann, _ = seated(site, game)
    with Visitor(site) as web:
        web.cookies.set("magblast_token", ann.token)
        page = web.get(f"/tables/{table_id}").text
        rules = web.get("/rules", headers={"accept-language": "de"}).text
    ships = game.ann.cruiser.id, game.ann.carrier.id
    for ship in ships:
        assert f'"move":"play_card-c101-s{ship}","steps":["c101","s{ship}"]' in page
    assert "#card-spacedock" in re.search(r'id="c101".*?</button>', page, re.DOTALL)[0]
    assert "Leckabwehr" in rules and "Encore" in rules
    assert "#card-damage_control" not in page + rules
    after = ann.play(table_id, card="DAMAGE_CONTROL")["game"]["fleets"][0]["ships"]
    assert [ship["damage"] for ship in after] == [0, 1, 0]
