import msgspec
import pytest

from engine.cards import PRINTED_DECKS, Decks
from engine.events import GameStarted
from engine.game import Game
from engine.outcome import Outcome
from engine.replay import Replay
from engine.stacking import StackedDecks
from engine.state import Fleet, State
from engine.terms import Termination
from engine.view import FleetView, View
from tests.engine.position import deployed, fleet, position
from tests.engine.random_games import RandomGame, check_every_card_is_in_one_place


def test_the_later_a_player_goes_out_the_better_their_place():
    ann = fleet(red="dreadnought", hand="mag")
    game = position(ann=ann, bob=fleet(command_hits="mag"), cy=fleet(), di=fleet())
    game.di.concedes()
    game.cy.concedes()
    assert game.game.view().outcome is None
    game.ann.fires("mag")
    outcome = game.game.view().outcome
    assert outcome == Outcome(((0,), (1,), (2,), (3,)), Termination.ELIMINATION)
    assert (game.winner, outcome.place_of(2)) == (game.ann, 3)


def test_a_game_that_the_last_opponent_gives_up_ends_by_concession():
    game = deployed("ann bob cy")
    game.ann.concedes()
    game.cy.concedes()
    assert game.game.view().outcome == Outcome(((1,), (2,), (0,)), Termination.CONCESSION)


@pytest.mark.parametrize("number", range(7))
def test_a_replay_has_the_games_placings(number):
    played = RandomGame(number, concessions=0.01).finish()
    replay, state = Replay(played.rules), played.game.state
    for event in played.events:
        replay.apply(event)
    assert replay.view().outcome == state.outcome
    assert sorted(sum(state.outcome.placings, ())) == list(range(played.players))


def test_the_printed_decks_take_no_room_in_a_stored_game():
    assert b"decks" not in msgspec.json.encode(Game.start(2)[0].state)
    smaller = Decks(((0, 49), (60, 100)), PRINTED_DECKS.ships, PRINTED_DECKS.command_ships)
    stored = msgspec.json.encode(Game.start(2, decks=smaller)[0].state)
    state = msgspec.json.decode(stored, type=State)
    assert (state.decks, len(state.action_deck)) == (smaller, 91)


def test_decks_with_cards_of_a_later_version_are_told_apart():
    assert Decks(((0, 50),), ((0, 53),), ((54, 63),)).are_known()
    assert not Decks(((0, 10**9),), ((0, 53),), ((54, 63),)).are_known()
    assert not Decks(((0, 100),), ((0, 54),), ((54, 63),)).are_known()


def test_a_stacked_deck_deals_its_top_cards_first_and_says_so():
    stacked = StackedDecks(command_ships=(63, 54), ships=(5, 4, 3, 2, 1, 0), actions=(100, 7))
    game, events = Game.start(2, seed="a lesson", stacked=stacked)
    assert [fleet.command_ship.id for fleet in game.state.fleets] == [63, 54]
    assert (game.view(0).drawn, game.state.action_deck[:2]) == ((5, 4, 3, 2, 1, 0), [100, 7])
    assert [event.stacked for event in events if isinstance(event, GameStarted)] == [True]
    check_every_card_is_in_one_place(game.state)


@pytest.mark.parametrize("ships", [(1, 1), (54,)])
def test_a_deck_cannot_be_stacked_with_what_it_lacks(ships):
    with pytest.raises(ValueError, match="SHIP deck"):
        Game.start(2, stacked=StackedDecks(ships=ships))


def test_search_is_given_every_field_but_the_secret_ones():
    """`determinise` takes over fields by name, so a new public one must be in the view too."""
    secret = {"seed", "rolls", "action_deck", "ship_deck", "asked", "stack_changes", "outbox"}
    # A game to search in has no secret preparations.
    secret.add("round_piles")
    assert set(State.__struct_fields__) - set(View.__struct_fields__) == secret
    own = {"hand", "drawn", "moves_made", "wants_spare", "preparation"}
    assert set(Fleet.__struct_fields__) - set(FleetView.__struct_fields__) == own
