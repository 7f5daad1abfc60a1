"""The even deal, the truce, the game for points and teams."""

import pytest
from msgspec.structs import replace

from engine import events as ev
from engine.cards import SHIPS
from engine.chance import shuffled
from engine.game import Game
from engine.moves import DecisionKind, MoveKind
from engine.options import Deal, Ending, OpeningRule, Rules, Targeting
from engine.outcome import Outcome
from engine.presets import Preset, preset_of, rules_of
from engine.terms import Ability, Phase, Termination
from tests.engine.position import BUILD, DISCARD, MANEUVER, deployed, fleet, position
from tests.engine.random_games import TABLE_SIZES

EVEN, TRUCE = Rules(deal=Deal.EVEN), Rules(opening=OpeningRule.TRUCE)
POINTS, TEAMS = Rules(ending=Ending.POINTS, rounds=3), Rules(teams=True)
TEAM_POINTS = replace(POINTS, teams=True)


def gunner(hand="mag", **more):
    return fleet(red="dreadnought", hand=hand, **more)


def doomed(**more):
    return fleet(command_hits="mag", **more)


def play_out(game):
    while not game.game.over:
        game.active.ends_phase()
    return game.game.state.outcome


def test_an_even_deal_goes_to_and_fro_by_hull_from_a_seat_drawn_by_lot():
    game, events = Game.start(3, EVEN, "even")
    top = sorted(events[1].order[:18], key=lambda ship: -SHIPS[ship].hull)
    first = shuffled(range(3), "even", 3)[0]
    assert ev.DealEvened(first, 3) in events
    for step, picks in enumerate(
        [(0, 5, 6, 11, 12, 17), (1, 4, 7, 10, 13, 16), (2, 3, 8, 9, 14, 15)]
    ):
        assert game.view((first + step) % 3).drawn == tuple(top[pick] for pick in picks)


def test_after_an_even_deal_any_seat_may_start():
    chosen = [deployed("a b c", EVEN, f"lot {n}").happened(ev.StarterChosen)[0] for n in range(30)]
    assert {event.tied for event in chosen} == {(0, 1, 2)}
    assert {event.seat for event in chosen} == {0, 1, 2}


@pytest.mark.parametrize("card", ["mag", "fighter", "bomber", "ramming_speed"])
def test_a_truce_shields_command_ships_in_round_one_only(card):
    ann = fleet(red="dreadnought carrier", hand=card)
    for round_, safe in ((1, True), (2, False)):
        game = position(rules=TRUCE, round=round_, ann=ann, bob=fleet(), cy=fleet(red="scout"))
        assert game.cy.scout in game.ann.targets(card)
        assert (game.bob.command_ship not in game.ann.targets(card)) == safe


def test_you_score_the_hull_of_an_opponents_ship_and_not_of_your_own():
    ann = fleet(red="scout:3", hand="ramming_speed")
    game = position(rules=POINTS, ann=ann, bob=fleet(red="scout:2"))
    game.ann.rams()
    assert game.happened(ev.PointsScored) == [ev.PointsScored(0, 2, 2)]
    assert (game.ann.fleet.score, game.bob.fleet.score, game.ann.ships) == (2, 0, [])


def test_the_printed_game_keeps_no_score():
    game = position(ann=gunner(), bob=fleet(red="scout"))
    game.ann.fires("mag")
    assert (game.happened(ev.PointsScored), game.ann.fleet.score) == ([], 0)


def wrecked(hand="mag mag minefield", **more):
    bob = doomed(blue="cruiser+laser", hand="beam beam", under="minefield:ann")
    game = position(rules=POINTS, ann=fleet(red="dreadnought gunship", hand=hand), bob=bob, **more)
    game.ann.fires("mag", at=game.bob.command_ship)
    return game


def test_losing_the_command_ship_costs_the_fleet_but_not_the_hand_or_the_game():
    game = wrecked()
    assert (game.ann.fleet.score, game.winner, game.bob.out) == (8, None, False)
    assert (game.bob.ships, game.bob.hazards, game.bob.hand) == ([], [], ["beam", "beam"])
    assert game.discards == ["laser", "mag", "mag", "minefield"]
    assert game.ann.targets("mag") == set()
    assert not game.ann.can(MoveKind.PLAY_CARD, "minefield", on=game.bob)


def test_a_wrecked_fleet_deploys_anew_as_its_turn_begins():
    game = wrecked()
    game.ann.ends_phase()
    assert (game.phase, game.bob.decision.kind) == (Phase.SETUP, DecisionKind.DEPLOY)
    assert (len(game.game.view(1).drawn), game.game.view(0).drawn) == (6, ())
    assert len(game.game.view(1).fleets[0].ships) == 2
    for _ in range(4):
        game.bob.places()
    assert (game.active, game.phase, game.bob.command_ship.damage) == (game.bob, DISCARD, 0)
    assert len({ship.zone for ship in game.bob.ships}) == 4
    assert len(game.game.state.ship_discards) == 3


def test_a_fleet_comes_back_with_what_ships_there_are():
    game = wrecked(nothing_else=True)
    game.ann.ends_phase()
    game.bob.places("cruiser")
    assert (len(game.bob.ships), game.phase) == (1, DISCARD)
    alone = position(rules=POINTS, round=1, nothing_else=True, ann=gunner(), bob=doomed())
    alone.ann.fires("mag")
    alone.ann.ends_phase()
    assert (alone.active, alone.phase, alone.bob.fleet.wrecked) == (alone.bob, BUILD, False)


def test_nobody_steals_from_a_wrecked_fleet():
    game = position(MANEUVER, rules=POINTS, ann=fleet(ability=Ability.FREEP), bob=fleet(hand="mag"))
    game.bob.fleet.wrecked = True
    assert not game.ann.can(MoveKind.USE_ABILITY)


@pytest.mark.parametrize(("held", "after"), [(0, 3), (4, 5), (6, 6)])
def test_for_points_the_recyclons_draw_only_up_to_a_full_hand(held, after):
    cy = fleet(ability=Ability.RECYCLONS, hand="laser " * held)
    game = position(rules=POINTS, ann=gunner(), bob=doomed(), cy=cy)
    game.ann.fires("mag", at=game.bob.command_ship)
    assert len(game.cy.hand) == after


def test_the_recyclons_draw_nothing_for_their_own_wreck():
    game = position(rules=POINTS, ann=gunner(), bob=doomed(ability=Ability.RECYCLONS))
    game.ann.fires("mag")
    assert game.bob.hand == []


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_everyone_has_as_many_turns_and_the_usual_game_has_16_to_32(players):
    game = deployed(" ".join("abcdefgh"[:players]), Rules(ending=Ending.POINTS))
    assert play_out(game).termination is Termination.POINTS
    turns = [event.seat for event in game.happened(ev.TurnStarted)]
    assert {turns.count(seat) for seat in range(players)} == {game.game.state.rules.rounds}
    assert 16 <= len(turns) <= 32


@pytest.mark.parametrize(
    ("names", "rules", "hands"),
    [
        ("a b", POINTS, [5, 7]),
        ("a b c", POINTS, [5, 5, 5]),
        ("a b c d", TEAM_POINTS, [5, 7, 5, 5]),
        ("a b c d", TEAMS, [5, 5, 5, 5]),
    ],
)
def test_of_two_sides_that_play_for_points_the_second_gets_two_cards_more(names, rules, hands):
    game = deployed(names, rules)
    order = game.players[game.active.seat :] + game.players[: game.active.seat]
    assert [len(player.hand) for player in order] == hands


def test_points_decide_then_hull_and_those_who_conceded_come_last():
    fleets = {
        "bob": fleet("cruiser:7+beam"),
        "cy": fleet("cruiser:5"),
        "di": fleet(),
        "ed": fleet(),
    }
    game = position(rules=POINTS, ann=fleet("dreadnought"), **fleets)
    game.di.fleet.score, game.ann.fleet.score = 1, 9
    game.ann.concedes()
    assert play_out(game).placings == ((3,), (2,), (1,), (4,), (0,))
    assert (game.winner, game.happened(ev.TieBroken)) == (game.di, [])


def test_the_lot_decides_between_equals():
    game = position(rules=POINTS, ann=fleet(), bob=fleet("scout"), cy=fleet())
    lot = shuffled([0, 2], game.game.state.seed, 0)
    assert play_out(game).placings == ((1,), (lot[0],), (lot[1],))
    assert game.happened(ev.TieBroken) == [ev.TieBroken((0, 2), 0)]


def test_the_last_player_left_wins_at_once_whatever_the_score():
    game = wrecked()
    game.ann.concedes()
    assert game.game.state.outcome == Outcome(((1,), (0,)), Termination.CONCESSION)


def four(phase=Phase.ATTACK, rules=TEAMS, **fleets):
    return position(
        phase, rules=rules, **(dict.fromkeys(("ann", "bob", "cy", "di"), fleet()) | fleets)
    )


@pytest.mark.parametrize("targeting", Targeting)
def test_no_attack_reaches_a_teammate(targeting):
    game = four(rules=replace(TEAMS, targeting=targeting), ann=gunner())
    game.bob.concedes()
    assert game.ann.targets("mag") == {game.di.command_ship}


def test_a_teammate_is_no_opponent_for_an_ability_or_an_answer():
    hand = fleet("scout", hand="temporal_flux")
    game = four(MANEUVER, ann=fleet(ability=Ability.FREEP), bob=hand, cy=hand)
    assert [move.seat for move in game.ann.offers(MoveKind.USE_ABILITY)] == [1]
    game = four(DISCARD, ann=fleet("cruiser+laser", ability=Ability.BROTHERHOOD), bob=hand, cy=hand)
    assert [move.seat for move in game.ann.offers(MoveKind.USE_ABILITY)] == [1]
    game = four(ann=fleet(hand="strategic_allocation"), bob=hand, cy=hand)
    game.ann.plays("strategic_allocation")
    assert game.waiting_for == [game.bob]


@pytest.mark.parametrize(
    ("hazard", "laid_on", "swept_from"),
    [("minefield", [0, 1, 3], {0, 2}), ("asteroids", [0, 2], {0, 1})],
)
def test_no_hazard_is_laid_or_swept_to_a_teammates_harm(hazard, laid_on, swept_from):
    game = four(ann=fleet(hand=hazard))
    assert [move.seat for move in game.ann.offers(MoveKind.PLAY_CARD)] == laid_on
    under = f"{hazard}:di"
    game = four(
        ann=fleet("minesweeper", under=under), bob=fleet(under=under), cy=fleet(under=under)
    )
    assert {move.seat for move in game.ann.offers(MoveKind.SWEEP)} == swept_from


def test_a_team_wins_whole_and_its_winner_is_who_struck_last():
    game = four(cy=gunner(), di=doomed())
    game.bob.concedes()
    game.skip_to(game.cy)
    game.cy.fires("mag")
    assert game.game.state.outcome == Outcome(((0, 2), (1, 3)), Termination.ELIMINATION)
    assert game.winner is game.cy


def test_a_team_wins_on_its_summed_points_and_its_winner_is_who_scored_most():
    game = four(rules=TEAM_POINTS)
    for player, score in zip(game.players, (10, 5, 0, 6), strict=True):
        player.fleet.score = score
    assert (play_out(game).placings, game.winner) == (((1, 3), (0, 2)), game.di)


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, TEAMS), (5, TEAMS), (4, replace(POINTS, rounds=1)), (4, replace(POINTS, rounds=11))],
)
def test_a_game_that_cannot_be_played_does_not_start(players, rules):
    with pytest.raises(ValueError, match="take"):
        Game.start(players, rules)


def test_a_preset_is_recognised_whatever_the_other_rules_are():
    assert rules_of(Preset.CLASSIC) == Rules()
    for preset in Preset:
        assert preset_of(replace(rules_of(preset), targeting=Targeting.LEFT, rounds=2)) is preset
    assert preset_of(TRUCE) is None
