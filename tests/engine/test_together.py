"""Everyone prepares at once and in secret, and the attacks follow one by one."""

from random import Random

import pytest
from msgspec.structs import replace

from engine import events as ev
from engine.bots.tactics import best_option
from engine.cards import commanders_for
from engine.game import Game
from engine.moves import DRAW, END_PHASE, MoveKind
from engine.options import Ending, Preparation, ResponseMode, Rules
from engine.presets import Preset, rules_of
from engine.rules import preparation
from engine.terms import Ability, Phase
from engine.undo import reverse, trace_of
from tests.engine.position import ATTACK, BUILD, DISCARD, GREEN, MANEUVER, RED, fleet, position

TOGETHER = Rules(preparation=Preparation.TOGETHER)
FOR_POINTS = replace(TOGETHER, ending=Ending.POINTS, rounds=5)


def preparing(rules=TOGETHER, scores=(), wrecked=(), round=2, **drawn):
    """A drawn position at the start of a round. The first seat began the game."""
    game = position(rules=rules, round=round, **drawn)
    state = game.game.state
    for each, score in zip(state.fleets, scores, strict=False):
        each.score = score
    for each in state.fleets:
        each.commander = commanders_for(rules)[each.commander.ability]
        each.wrecked = each.seat in wrecked
    preparation.begin(state)
    game.events, state.outbox = state.outbox, []
    return game


def seen(game, player):
    return game.game.view(player.seat)


def goes_on(player):
    player.does(MoveKind.DRAW if player.can(MoveKind.DRAW) else MoveKind.END_PHASE)


def gets_ready(game, *players):
    for player in players or game.players:
        while player.seat in game.game.preparing():
            goes_on(player)


def test_all_are_asked_at_once_and_each_goes_through_four_phases_of_their_own():
    game = preparing(ann=fleet(red="scout"), bob=fleet(red="cruiser"))
    assert game.waiting_for == [game.ann, game.bob]
    phases = []
    while game.ann.decision:
        assert seen(game, game.ann).active_seat == game.ann.seat
        phases.append(seen(game, game.ann).phase)
        goes_on(game.ann)
    assert phases == [DISCARD, Phase.DRAW, BUILD, MANEUVER]
    assert seen(game, game.bob).phase is DISCARD
    assert seen(game, game.ann).active_seat is None
    assert game.game.view().preparing == (game.bob.seat,)


def test_round_one_begins_with_building():
    game = preparing(round=1, ann=fleet(), bob=fleet())
    assert [seen(game, player).phase for player in game.players] == [BUILD, BUILD]


def test_nobody_is_asked_whether_to_draw():
    game = preparing(ann=fleet(hand="beam"), bob=fleet())
    game.ann.ends_phase()
    assert game.ann.decision.moves == (DRAW,)


def test_nothing_of_a_preparation_shows_until_the_last_is_ready_and_then_all_of_it():
    game = preparing(ann=fleet(red="scout", hand="laser reinforcements"), bob=fleet(red="cruiser"))
    before, events = (seen(game, game.bob), game.bob.decision), game.events[:]
    game.ann.discards("laser")
    game.ann.ends_phase()
    game.ann.draws()
    game.ann.plays("reinforcements")
    game.ann.places(zone=RED)
    game.ann.ends_phase()
    game.ann.moves("scout", GREEN)
    assert (seen(game, game.bob), game.bob.decision) == before
    prepared = seen(game, game.ann)
    assert len(prepared.hand) == 4 and len(prepared.fleets[0].ships) == 2
    gets_ready(game, game.ann)
    assert game.events == events

    gets_ready(game, game.bob)
    assert seen(game, game.ann).hand == prepared.hand
    assert [(s.id, s.zone) for s in game.ann.ships] == [
        (s.id, s.zone) for s in prepared.fleets[0].ships
    ]
    assert game.discards == ["laser", "reinforcements"]
    assert len(game.happened(ev.PreparationsRevealed)) == 1
    assert game.phase is ATTACK


@pytest.mark.parametrize(("preset", "players"), [("FRIENDLY", 3), ("FRIENDLY", 8), ("TEAMS", 4)])
def test_the_game_is_the_same_whoever_is_faster(preset, players):
    def played(random):
        game, events = Game.start(players, rules_of(Preset(preset)), "haste")
        while not game.over:
            is_secret = game.preparing()
            decision = game.decision(
                random.choice(is_secret) if is_secret else game.waiting_for()[0]
            )
            move = best_option(game.view(decision.seat), decision).move
            events += game.apply(decision.seat, move, "pew")
        return events

    first = played(Random(1))
    assert any(isinstance(event, ev.PreparationsRevealed) for event in first)
    assert first == played(Random(2))


def attackers(game):
    gets_ready(game)
    found = []
    while not game.game.preparing():
        found.append(game.active)
        game.active.ends_phase()
    return found


def test_the_fewest_points_attack_first_and_among_equals_the_first_place_moves_on():
    three = {"ann": fleet(), "bob": fleet(), "cat": fleet()}
    game = preparing(FOR_POINTS, (0, 9, 4), **three)
    assert attackers(game) == [game.ann, game.cat, game.bob]
    game = preparing(**three)
    assert attackers(game) == [game.bob, game.cat, game.ann]
    assert attackers(game) == [game.cat, game.ann, game.bob]


def test_a_hazard_lasts_until_its_players_next_attack_begins():
    game = preparing(ann=fleet(red="scout"), bob=fleet(hand="minefield"), cat=fleet())
    gets_ready(game)
    game.bob.plays("minefield", on=game.ann)
    attackers(game)
    for _ in range(3):
        goes_on(game.ann)
    assert seen(game, game.ann).phase is MANEUVER and not game.ann.can(MoveKind.MANEUVER)
    gets_ready(game)
    game.cat.ends_phase()
    assert game.active is game.ann and game.ann.hazards == ["minefield"]
    game.ann.ends_phase()
    assert game.active is game.bob and game.ann.hazards == []


def test_a_wrecked_fleet_loses_its_attack_and_deploys_while_the_others_prepare():
    game = preparing(
        FOR_POINTS,
        (0, 1, 2),
        ann=fleet(red="dreadnought", hand="mag"),
        bob=fleet(command_hits="beam"),
        cat=fleet(),
    )
    gets_ready(game)
    game.ann.fires("mag", at=game.bob.command_ship)
    game.ann.ends_phase()
    assert game.active is game.cat
    game.cat.ends_phase()
    assert game.waiting_for == game.players and len(seen(game, game.bob).drawn) == 6
    for _ in range(4):
        game.bob.places()
    assert game.game.view().fleets[game.bob.seat].wrecked
    gets_ready(game)
    assert len(game.bob.ships) == 4 and not game.bob.fleet.wrecked


@pytest.mark.parametrize("ability", [Ability.FREEP, Ability.BROTHERHOOD])
def test_an_ability_that_touches_another_fleet_waits_for_the_start_of_the_attack(ability):
    game = preparing(
        ann=fleet(red="cruiser", hand="laser laser"),
        bob=fleet(red="cruiser+laser+laser", hand="beam", ability=ability),
    )
    while game.bob.decision:
        assert not game.bob.can(MoveKind.USE_ABILITY)
        goes_on(game.bob)
    gets_ready(game)
    assert game.bob.can(MoveKind.USE_ABILITY)
    game.bob.fires("beam")
    assert not game.bob.can(MoveKind.USE_ABILITY)


def test_the_overseers_and_tri_bot_choose_from_the_piles_as_they_stood():
    game = preparing(
        ann=fleet(hand="beam", ability=Ability.OVERSEERS),
        bob=fleet(hand="mag laser:S laser:D laser:C", ability=Ability.TRI_BOT),
        cat=fleet(red="dreadnought", hand="mag"),
        discards="laser",
        ship_discards="scout",
    )
    game.bob.discards("mag")
    game.cat.concedes()
    game.ann.discards("beam")
    game.ann.ends_phase()
    game.ann.uses_ability()
    assert len(game.ann.offers(MoveKind.TAKE_CARD)) == 1 and game.ann.can(
        MoveKind.TAKE_CARD, "laser"
    )
    game.bob.ends_phase()
    game.bob.draws()
    game.bob.uses_ability()
    assert game.bob.offers(MoveKind.PLACE_SHIP) == game.bob.offers(
        MoveKind.PLACE_SHIP, ship="scout"
    )


def test_reinforcements_cannot_be_answered():
    game = preparing(
        replace(TOGETHER, responses=ResponseMode.SEALED),
        round=1,
        ann=fleet(hand="reinforcements"),
        bob=fleet(hand="temporal_flux"),
    )
    game.ann.plays("reinforcements")
    game.ann.places()
    gets_ready(game)
    assert len(game.ann.ships) == 1 and game.bob.hand == ["temporal_flux"]


def test_a_short_draw_pile_is_topped_up_with_the_oldest_discards_and_shared_evenly():
    cards = {"deck": "beam " * 7, "discards": "laser laser laser mag mag", "nothing_else": True}
    game = preparing(ann=fleet(), bob=fleet(), **cards)
    assert game.discards == ["mag", "mag"]
    game = preparing(ann=fleet(), bob=fleet(), cat=fleet(), **cards)
    for player in game.players:
        player.ends_phase()
        player.draws()
        assert len(seen(game, player).hand) == 4


def test_a_concession_drops_the_plan_and_can_end_the_preparation():
    game = preparing(ann=fleet(), bob=fleet(), cat=fleet(hand="beam"))
    game.cat.ends_phase()
    game.cat.draws()
    gets_ready(game, game.ann, game.bob)
    game.cat.concedes()
    assert game.discards == ["beam"] and (game.active, game.phase) == (game.bob, ATTACK)


def test_being_ready_can_be_taken_back_while_others_still_prepare():
    game = preparing(ann=fleet(red="scout"), bob=fleet())
    for _ in range(3):
        goes_on(game.ann)
    before, key = seen(game, game.ann), game.ann.decision.key
    state = game.game.state
    trace = trace_of(state, 0, END_PHASE)
    game.ann.ends_phase()
    reverse(state, 0, trace)
    game.game = Game(state)
    assert seen(game, game.ann) == before and game.ann.decision.key != key
