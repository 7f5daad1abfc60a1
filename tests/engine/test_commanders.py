"""Choosing between the dealt command ship and a spare."""

import pytest
from msgspec.structs import replace

from engine import events as ev
from engine.cards import COMMAND_CARDS, COMMANDERS, commanders_for
from engine.moves import DecisionKind, MoveKind
from engine.options import CardSet, Commanders, Preparation, Rules
from engine.pieces import HAND_SIZE
from engine.presets import Preset, rules_of
from tests.engine.position import dealt

CHOSEN = Rules(commanders=Commanders.CHOSEN)
EIGHT = "a b c d e f g h"


def spares(game):
    return [player.fleet.spare.ship for player in game.players]


def command_ships(game):
    return [fleet.command_ship.id for fleet in game.game.view().fleets]


@pytest.mark.parametrize(("players", "different"), [(2, 2), (5, 5), (6, 4), (8, 2)])
def test_everyone_is_offered_a_spare_and_only_large_tables_share_one(players, different):
    game = dealt(" ".join(EIGHT.split()[:players]), CHOSEN)
    assert len(set(spares(game))) == different
    assert set(spares(game)).isdisjoint(command_ships(game))
    assert game.waiting_for == game.players


def test_the_choice_is_secret_until_all_have_made_it_and_deploying_follows():
    game = dealt("ann bob", CHOSEN)
    [spare, _], [_, kept], before = spares(game), command_ships(game), game.game.view(1)
    game.ann.does(MoveKind.TAKE_CARD)
    assert game.events == [] and game.game.view(1) == replace(before, preparing=(1,))
    assert game.ann.decision is None
    game.bob.passes()
    assert command_ships(game) == [spare, kept]
    assert game.ann.fleet.commander == COMMANDERS[CardSet.CLASSIC][COMMAND_CARDS[spare].ability]
    assert game.ann.fleet.uses_left == game.ann.fleet.commander.uses
    assert [player.decision.kind for player in game.players] == [DecisionKind.DEPLOY] * 2


def test_the_lot_gives_a_spare_to_one_of_those_who_want_it_and_the_others_keep_their_own():
    lucky = set()
    for seed in range(12):
        game = dealt(EIGHT, CHOSEN, f"lot {seed}")
        offered, own = spares(game), command_ships(game)
        for player in game.players:
            player.does(MoveKind.TAKE_CARD if player.seat in (0, 2, 4, 5) else MoveKind.PASS)
        [chosen] = game.happened(ev.CommandersChosen)
        [winner] = set(chosen.takers) - {5}
        lucky.add(winner)
        assert command_ships(game) == [
            (offered if seat in (winner, 5) else own)[seat] for seat in range(8)
        ]
    assert lucky == {0, 2, 4}


def test_the_others_do_not_wait_for_the_choice_of_someone_who_concedes():
    game = dealt("ann bob cat", CHOSEN)
    game.ann.passes()
    game.bob.passes()
    game.cat.concedes()
    assert game.ann.decision.kind is DecisionKind.DEPLOY


def test_a_command_ship_brings_its_extra_cards():
    game = dealt("a b c d e", rules_of(Preset.FRIENDLY))
    for player in game.players:
        player.does(MoveKind.TAKE_CARD)
    for player in game.players * 4:
        player.places()
    extra = [player.fleet.commander.extra_cards for player in game.players]
    assert any(extra) and [len(player.hand) - HAND_SIZE for player in game.players] == extra


def test_a_game_for_points_in_turn_keeps_the_figures_that_records_were_played_with():
    in_turn = replace(rules_of(Preset.FRIENDLY), preparation=Preparation.IN_TURN)
    assert commanders_for(in_turn) == COMMANDERS[CardSet.BALANCED]
    assert commanders_for(in_turn) != commanders_for(rules_of(Preset.FRIENDLY))
