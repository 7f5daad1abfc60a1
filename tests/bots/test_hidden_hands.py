"""What Admiral makes of the other hand in a duel, and the attacks that it tries against it."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from engine.bots.duel import network
from engine.bots.duel.attacks import distinct_attacks, likely_worlds
from engine.bots.duel.hands import odds_of_holding, shown_cards
from engine.bots.levels import make_bot
from engine.bots.tactics import best_option
from engine.cards import CARDS, SQUADRONS
from engine.game import Game
from engine.moves import MoveKind
from engine.terms import BotLevel, CardKind, Phase
from tests.engine.position import fleet, position
from tests.engine.random_games import check_every_card_is_in_one_place


def watched_games(games, players):
    """Yields each game after each move, with its events as seat 0 saw them."""
    random = Random(0)
    for number in range(games):
        game, events = Game.start(players, seed=f"watched {number}")
        seen = []
        while not game.over:
            seen += [event.seen_by(0) for event in events]
            yield game, seen
            decision = game.decision(game.waiting_for()[0])
            move = best_option(game.view(decision.seat), decision).move
            if random.random() < 0.1:
                move = random.choice(decision.moves)
            events = game.apply(decision.seat, move, "Pew!")


@pytest.mark.parametrize(("players", "games"), [(2, 60), (4, 15)])
@pytest.mark.slow
def test_a_shown_card_is_in_the_hand_however_few_events_are_known(players, games):
    kinds = Counter()
    for game, seen in watched_games(games, players):
        other = game.state.fleets[1]
        for remembered in () if other.eliminated else (80, 7):
            shown = shown_cards(seen[-remembered:], 1)
            assert shown <= set(other.hand)
            kinds.update(CARDS[card].kind for card in shown)
    assert kinds[CardKind.FIGHTER] and kinds[CardKind.BOMBER] and kinds[CardKind.BEAM_BLAST]


def test_the_likely_games_look_like_the_real_one_and_hold_the_shown_cards():
    random, several = Random(0), 0
    for game, seen in watched_games(6, 2):
        view, shown = game.view(0), shown_cards(seen, 1)
        if view.phase is Phase.ATTACK and view.active_seat == 0 and game.decision(0):
            foe = view.fleets[1]
            worlds = list(likely_worlds(view, foe, odds_of_holding(foe, view), shown, random))
            shares = [share for _, share in worlds]
            assert sum(shares) == pytest.approx(1) and shares == sorted(shares, reverse=True)
            several += len(worlds) > 1 and bool(shown)
            for world, _ in worlds:
                check_every_card_is_in_one_place(world.state)
                assert world.view(0) == view and shown <= set(world.state.fleets[1].hand)
    assert several


@pytest.mark.slow
def test_squadrons_that_were_seen_to_fly_home_lower_the_estimate():
    judge, changes = network.fitted().judge, []
    for game, seen in watched_games(30, 2):
        if game.state.phase is Phase.DISCARD and game.state.active_seat == 0:
            view, shown = game.view(0), shown_cards(seen, 1)
            if squadrons := [card for card in shown if CARDS[card].kind in SQUADRONS]:
                changes.append(judge(view, squadrons) - judge(view, ()))
    assert len(changes) > 20 and mean(changes) < -0.1


def test_of_like_shots_the_one_from_the_ship_with_fewer_guns_is_tried():
    ann = fleet(red="destroyer cruiser", hand="beam beam")
    game = position(ann=ann, bob=fleet(red="scout cruiser"))
    shots = [move for move in distinct_attacks(game.game.decision(0)) if move.kind is MoveKind.FIRE]
    assert len(shots) == len({move.target for move in shots}) == 2
    assert {move.ship for move in shots} == {game.game.state.fleets[0].ships[1].id}


@pytest.mark.slow
def test_admiral_reads_the_events_that_it_is_given():
    for game, seen in watched_games(10, 2):
        decision = game.decision(0)
        if decision and game.state.phase is Phase.MANEUVER and shown_cards(seen, 1):
            told, untold = (
                make_bot(BotLevel.ADMIRAL, 0, float("inf")).choose(game.view(0), decision, events)
                for events in (seen, ())
            )
            if told != untold:
                return
    pytest.fail("the events never changed its move")
