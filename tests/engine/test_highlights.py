"""Blows, best moments and awards are read from a game's events, and are true."""

from collections import Counter

import pytest

from engine import events as ev
from engine.cards import is_command_ship
from engine.game import Game
from engine.highlights.awards import Award, AwardKind, awards_of
from engine.highlights.blows import Fate, best_moments, blows_of
from engine.highlights.race import LastRound, NewLeader, announcements, leader_of
from engine.options import Ending, Preparation, Rules
from engine.replay import Replay
from engine.summary import summarise
from tests.engine.position import card_name, fleet, position
from tests.engine.random_games import RandomGame


def told(game):
    return [(card_name(blow.card), blow.fate, blow.damage) for blow in blows_of(game.events)]


def awards(game):
    return awards_of(game.events, blows_of(game.events), len(game.players))


@pytest.fixture(scope="module")
def games():
    return [RandomGame(n, concessions=0.001, variants=n % 2).finish() for n in range(14)]


def test_a_ram_destroys_its_target_and_not_the_ship_that_rams():
    game = position(
        ann=fleet(red="scout scout", hand="ramming_speed"), bob=fleet(red="dreadnought")
    )
    game.ann.rams()
    assert game.happened(ev.ShipDestroyed)
    assert told(game) == [("ramming_speed", Fate.HIT, game.happened(ev.ShipHit)[0].damage)]


def test_a_dodge_names_its_player_and_card():
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout", hand="evasive_action")
    )
    game.ann.fires("beam", noise="zap")
    game.bob.answers("evasive_action")
    [blow] = blows_of(game.events)
    assert (blow.fate, blow.stopped_by, blow.noise) == (Fate.STOPPED, 1, "zap")
    assert card_name(blow.answer) == "evasive_action"
    assert awards(game)[1] == Award(1, AwardKind.BEST_DODGE, 3)


def test_a_dodge_that_is_cancelled_stops_nothing():
    game = position(
        ann=fleet(red="cruiser", hand="beam temporal_flux"),
        bob=fleet(red="dreadnought", hand="evasive_action"),
    )
    game.ann.fires("beam")
    game.bob.answers("evasive_action")
    game.ann.answers("temporal_flux")
    assert told(game) == [("beam", Fate.HIT, 3)]


@pytest.mark.parametrize(
    ("effect", "fate"), [("catastrophic_damage", Fate.DESTROYED), ("boarding_party", Fate.CAPTURED)]
)
def test_an_effect_gets_the_credit_for_the_ship_that_it_takes(effect, fate):
    game = position(
        ann=fleet(red="cruiser", hand=f"beam direct_hit {effect}"), bob=fleet(red="dreadnought")
    )
    game.ann.fires("beam")
    game.ann.plays("direct_hit")
    game.ann.plays(effect)
    if fate is Fate.CAPTURED:
        game.ann.places()
    assert told(game) == [("beam", Fate.HIT, 3), (effect, fate, 0)]


def test_those_who_did_nothing_are_told_so():
    game = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout"), cy=fleet())
    assert [award.kind for award in awards(game)] == [AwardKind.PACIFIST] * 3
    assert best_moments(blows_of(game.events)) == []


def test_the_blows_add_up_to_the_summary(games):
    for game in games:
        blows = blows_of(game.events)
        for seat in summarise(game.events).seats:
            own = [blow for blow in blows if blow.seat == seat.seat and blow.landed]
            assert sum(blow.damage for blow in own) == seat.damage_dealt
            assert sum(blow.fate is Fate.DESTROYED for blow in own) == seat.kills


def test_a_shot_at_a_command_ship_comes_through_an_open_zone(games):
    checked = 0
    for game in games:
        shots = {b.start: b for b in blows_of(game.events) if b.ship and is_command_ship(b.target)}
        replay = Replay(game.rules)
        for index, event in enumerate(game.events):
            if blow := shots.get(index):
                view = replay.view()
                assert view.find(blow.ship)[1].zone is blow.zone is not None
                assert blow.zone not in [ship.zone for ship in view.fleets[blow.target_seat].ships]
                checked += 1
            replay.apply(event)
    assert checked > 20


def test_every_seat_has_one_award_and_nobody_beat_its_figure(games):
    seen = set()
    for game in games:
        events, seats = game.events, summarise(game.events).seats
        hits = [e for e in events if isinstance(e, ev.ShipHit | ev.BlastMoved)]
        taken = Counter()
        for hit in hits:
            taken[hit.target_seat] += hit.damage
        figures = {
            AwardKind.WRECKER: [seat.kills for seat in seats],
            AwardKind.MAGNET: [taken[seat.seat] for seat in seats],
            AwardKind.BIGGEST_HIT: [
                max((hit.damage for hit in hits if hit.seat == seat.seat), default=0)
                for seat in seats
            ],
        }
        found = awards_of(events, blows_of(events), game.players)
        assert [award.seat for award in found] == list(range(game.players))
        shared = (AwardKind.SWORN_ENEMY, AwardKind.UNLUCKY, AwardKind.PACIFIST)
        kinds = [award.kind for award in found if award.kind not in shared]
        assert len(kinds) == len(set(kinds))
        for award in found:
            seen.add(award.kind)
            if figure := figures.get(award.kind):
                assert award.count == figure[award.seat] == max(figure)
            elif award.kind is AwardKind.SWORN_ENEMY:
                pair = award.seat, award.enemy
                assert award.count == sum(h.damage for h in hits if (h.seat, h.target_seat) == pair)
    assert seen >= {*figures, AwardKind.SWORN_ENEMY}


def test_the_best_moments_are_in_order_and_hold_the_last_knockout(games):
    for game in games:
        blows = blows_of(game.events)
        best = best_moments(blows)
        assert len(best) == min(3, len(blows))
        assert [blow.start for blow in best] == sorted({blow.start for blow in best})
        assert all(last in best for last in [b for b in blows if b.is_knockout][-1:])


@pytest.mark.parametrize("preparation", list(Preparation))
@pytest.mark.parametrize("teams", [False, True])
def test_a_new_leader_and_the_last_round_are_announced_once(preparation, teams):
    game = RandomGame(3)
    rules = Rules(ending=Ending.POINTS, rounds=10, teams=teams, preparation=preparation)
    game.game, game.events = Game.start(4, rules, "a close race")
    live, leaders, leader = [], [], None
    for events in game:
        view = game.game.view(None)
        live += [news for _, news in sorted(announcements(view, events).items())]
        scores = {side: points for side, (points, _) in view.variant.standings(view.fleets).items()}
        best = [side for side in scores if scores[side] == max(scores.values())]
        was, leader = leader, best[0] if len(best) == 1 else None
        assert leader_of(view) == leader
        leaders += [NewLeader(leader)] if leader and leader != was else []
        assert (LastRound() in live) == (view.round == 10)
    assert [news for news in live if news != LastRound()] == leaders != []
    assert live.count(LastRound()) == 1
    assert [news for _, news in sorted(announcements(view, game.events).items())] == live
