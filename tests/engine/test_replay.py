"""The fold over stored events, where it stops, and the summary made from it."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine import events as ev
from engine.game import Game
from engine.options import Rules
from engine.replay import Replay, steps
from engine.summary import NoiseCount, summarise
from engine.terms import Ability, Phase, Zone
from tests.engine.random_games import RandomGame


class Chat(ev.Public, frozen=True):
    """Stands for any event that is not the engine's."""


def with_setup_shown(game):
    view, state = game.view(), game.state
    fleets = [replace(shown, ships=tuple(state.fleets[shown.seat].ships)) for shown in view.fleets]
    return replace(view, fleets=tuple(fleets), ship_discards=tuple(state.ship_discards))


@pytest.mark.parametrize(
    ("concessions", "games", "variants"),
    [(0, 7, False), (0.004, 48, False), (0.05, 56, False), (0.002, 30, True)],
)
@pytest.mark.slow
def test_after_every_move_the_fold_equals_the_real_game(concessions, games, variants):
    for number in range(games):
        playing = RandomGame(number, concessions, variants)
        game, replay = playing.game, Replay(playing.rules)
        for events in playing:
            for event in [*events, Chat()]:
                replay.apply(event)
            shown, folded = (
                game.view() if game.state.turn else with_setup_shown(game),
                replay.view(),
            )
            # No event says who is ready.
            assert bool(folded.preparing) == bool(shown.preparing)
            assert folded == replace(shown, preparing=folded.preparing)
            assert replay.hands == tuple(tuple(fleet.hand) for fleet in game.state.fleets)


def test_a_replay_never_loads_the_rules():
    code = "import sys, engine.replay, engine.summary; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engine.replay" in modules
    assert not {"engine.rules", "engine.state", "engine.game"} & set(modules)


def test_redacted_events_are_refused():
    replay = Replay(Rules())
    with pytest.raises(ValueError, match="unredacted"):
        for event in Game.start(2)[1]:
            replay.apply(event.seen_by(None))


TURN = [ev.TurnStarted(0, 1), ev.PhaseStarted(0, Phase.BUILD)]


def test_steps_stop_at_each_turn_and_each_thing_done():
    pieces = [
        Game.start(2)[1],
        [ev.ShipDeployed(0, 0, Zone.RED), ev.ShipDeployed(0, 3, Zone.BLUE)],
        [ev.ShipDeployed(1, 1, Zone.RED)],
        [ev.FleetRevealed(0, (0, 3), ()), ev.CardsDrawn(0, 1, (1,)), *TURN],
        [ev.AbilityUsed(0, Ability.OVERSEERS, 2)],
        [ev.PhaseStarted(0, Phase.ATTACK), ev.FollowUpPassed(0)],
        [Chat(), ev.CardDiscarded(0, 1), ev.CardDiscarded(0, 2)],
        [ev.PhaseStarted(0, Phase.DRAW), ev.CardsDrawn(0, 1, (3,))],
        [ev.PhaseStarted(0, Phase.ATTACK), ev.BlastFired(0, 3, 0, 1, 1, "pew")],
        [ev.ShipHit(0, 3, 1, 1, 1, True), ev.ShipDestroyed(0, 1, 1)],
        [ev.CardPlayed(0, 76, 2, 1)],
        [ev.CardResolved(0, 76), ev.ShipDestroyed(0, 1, 2)],
        [ev.SquadronsReturned(0, (50,)), *TURN],
        [ev.PlayerEliminated(1, None), ev.GameEnded(0, "seed")],
    ]
    events = [event for piece in pieces for event in piece] + [Chat()]
    stops = steps(events)
    assert [events[a:b] for a, b in zip([0, *stops], stops, strict=False)] == pieces


def test_a_concession_during_setup_is_a_step():
    game, events = Game.start(2)
    dealt = len(events)
    events = events + game.concede(1)
    assert steps(events) == [dealt, len(events)]


def test_a_game_that_ends_in_its_setup_shows_what_its_replay_does():
    game, events = Game.start(2)
    events += game.apply(0, game.decision(0).moves[0]) + game.concede(1)
    assert game.view().fleets[0].ships
    assert game.view() == Replay(Rules(), events).view()


def test_steps_rise_to_the_end_of_any_game_even_one_conceded_in_setup():
    assert steps([]) == steps([Chat()]) == []
    for number in range(14):
        events = RandomGame(number, concessions=0.3 * (number % 2)).finish().events
        stops = steps(events)
        assert stops == sorted(set(stops))
        assert stops[-1] == len(events)


@pytest.mark.slow
def test_strength_is_the_hull_left_at_the_start_and_after_each_round():
    def strengths(game):
        return [
            sum(ship.hull - sum(hit.damage for hit in ship.hits) for ship in ships)
            for fleet in game.state.fleets
            for ships in [[] if fleet.eliminated else [fleet.command_ship, *fleet.ships]]
        ]

    for number in range(7):
        playing, by_round = RandomGame(number), {}
        for _ in playing:
            by_round.setdefault(playing.game.state.round, strengths(playing.game))
        expected = [*list(by_round.values())[1:], strengths(playing.game)]
        summary = summarise([Chat(), *playing.events])
        assert summary.rounds == playing.game.state.round
        assert [seat.strength for seat in summary.seats] == list(zip(*expected, strict=True))


def test_damage_kills_and_noises_go_to_whoever_made_them():
    commander = Game.start(2, seed="any")[0].state.fleets[0].commander
    laser, beam, bomber, ram, tongs, gnat, roost = 0, 18, 59, 89, 36, 0, 43
    events = [
        ev.GameStarted("hash", (54, 55), (commander, commander)),
        ev.ShipsDrawn(0, 2, (tongs, roost)),
        ev.ShipsDrawn(1, 1, (gnat,)),
        *(ev.ShipDeployed(seat, ship, None) for seat, ship in [(0, tongs), (0, roost), (1, gnat)]),
        ev.CardsDrawn(0, 5, (laser, laser + 1, beam, bomber, ram)),
        *TURN,
        ev.BlastMissed(0, laser + 1, roost, gnat, 1),
        ev.BlastFired(0, laser, roost, gnat, 1, "zap"),
        ev.CardCancelled(0, laser, 1, False),
        ev.BlastFired(0, ram, tongs, gnat, 1, "boom"),
        ev.ShipHit(0, ram, gnat, 1, 2, True),
        ev.ShipDestroyed(0, 1, gnat),
        ev.ShipDestroyed(0, 0, tongs),
        ev.SquadronLaunched(0, bomber, 55, 1),
        ev.ShipHit(0, bomber, 55, 1, 4, False),
        ev.BlastFired(0, beam, roost, 55, 1, "boom"),
        ev.ShipHit(0, beam, 55, 1, 3, True),
    ]
    winner, loser = summarise([*events, ev.PlayerEliminated(1, by_seat=0)]).seats
    assert (winner.damage_dealt, winner.kills, loser.damage_dealt, loser.kills) == (9, 2, 0, 0)
    assert (winner.noises, loser.noises) == ((NoiseCount("boom", 2), NoiseCount("zap", 1)), ())
    assert summarise([*events, ev.PlayerEliminated(1, by_seat=None)]).seats[0].kills == 1
