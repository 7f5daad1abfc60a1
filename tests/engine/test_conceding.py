"""Conceding, at every kind of moment."""

import pytest

from engine.events import GameEnded, PlayerEliminated
from engine.moves import DecisionKind, IllegalMove, MoveKind
from engine.terms import ZONES, Ability
from tests.engine.position import (
    ATTACK,
    BUILD,
    DISCARD,
    DRAW,
    MANEUVER,
    OVER,
    RED,
    dealt,
    fleet,
    position,
)
from tests.engine.random_games import check_every_card_is_in_one_place

FLUX = "temporal_flux"


def test_conceding_eliminates_a_player_out_of_turn():
    game = position(ann=fleet(), bob=fleet(red="scout+laser", hand="mag"), cat=fleet())
    game.bob.concedes()
    assert game.events == [PlayerEliminated(game.bob.seat, by_seat=None)]
    assert (game.discards, game.ship_discards) == (["laser", "mag"], {game.bob.scout})
    assert (game.waiting_for, game.phase) == ([game.ann], ATTACK)


@pytest.mark.parametrize("phase", [DISCARD, DRAW, BUILD, MANEUVER, ATTACK])
def test_conceding_in_your_own_turn_ends_it(phase):
    game = position(phase, ann=fleet(), bob=fleet(), cat=fleet())
    game.ann.concedes()
    assert (game.waiting_for, game.phase) == ([game.bob], DISCARD)


def test_only_a_living_player_in_a_running_game_can_concede():
    game = position(ann=fleet(), bob=fleet(), cat=fleet())
    game.bob.concedes()
    for seat in (game.bob.seat, -1, 3):
        with pytest.raises(IllegalMove):
            game.game.concede(seat)
    game.cat.concedes()
    with pytest.raises(IllegalMove):
        game.ann.concedes()


def test_in_setup_the_others_go_on_and_the_conceders_ships_stay_secret():
    game = dealt("ann bob cat")
    game.ann.places()
    game.ann.concedes()
    assert (game.waiting_for, game.game.view().ship_discards) == ([game.bob, game.cat], ())


def test_in_setup_the_game_begins_if_the_others_were_ready():
    game = dealt("ann bob cat")
    for _ in ZONES:
        game.bob.places()
        game.cat.places()
    game.ann.concedes()
    assert game.phase is BUILD
    assert game.active is not game.ann
    assert [len(player.hand) for player in game.players] == [0, 5, 5]


def test_in_setup_the_last_player_left_wins():
    game = dealt("ann bob")
    game.ann.concedes()
    assert (game.winner, game.waiting_for) == (game.bob, [])


def test_a_blast_aimed_at_the_conceder_is_spent():
    game = position(
        ann=fleet(red="scout", hand="laser laser"), bob=fleet(), cat=fleet(hand=FLUX), dan=fleet()
    )
    game.ann.fires("laser", at=game.bob.command_ship)
    game.bob.concedes()
    assert (game.discards, game.stack, game.waiting_for) == (["laser"], [], [game.ann])
    assert not game.ann.can(MoveKind.FIRE)


def test_a_squadron_aimed_at_the_conceder_flies_home():
    game = position(ann=fleet(red="carrier", hand="bomber"), bob=fleet(hand=FLUX), cat=fleet())
    game.ann.launches("bomber", at=game.bob.command_ship)
    game.bob.concedes()
    assert game.ann.hand == []
    game.ann.ends_phase()
    assert game.ann.hand == ["bomber"]


def test_a_ship_that_rams_the_conceder_stays():
    game = position(ann=fleet(red="scout", hand="ramming_speed"), bob=fleet(hand=FLUX), cat=fleet())
    game.ann.rams(at=game.bob.command_ship)
    game.bob.concedes()
    assert (game.ann.scout.destroyed, game.discards) == (False, ["ramming_speed", FLUX])


def test_the_conceders_own_attack_is_called_off():
    game = position(ann=fleet(red="carrier", hand="bomber"), bob=fleet(hand=FLUX), cat=fleet())
    game.ann.launches("bomber", at=game.cat.command_ship)
    game.ann.concedes()
    assert (game.cat.command_ship.damage, game.discards, game.active) == (0, ["bomber"], game.bob)


def test_a_bystander_who_was_asked_counts_as_passing():
    game = position(ann=fleet(red="scout", hand="laser"), bob=fleet(), cat=fleet(hand=FLUX))
    game.ann.fires("laser", at=game.bob.command_ship)
    game.cat.concedes()
    assert (game.bob.command_ship.damage, game.waiting_for) == (1, [game.ann])


def test_an_answer_that_the_conceder_already_played_still_counts():
    game = position(ann=fleet(red="scout", hand=f"laser {FLUX}"), bob=fleet(), cat=fleet(hand=FLUX))
    game.ann.fires("laser", at=game.bob.command_ship)
    game.cat.answers(FLUX)
    game.cat.concedes()
    game.ann.passes()
    assert (game.bob.command_ship.damage, game.discards) == (0, ["laser", FLUX])


def test_a_defender_who_concedes_takes_the_whole_exchange_with_them():
    game = position(
        ann=fleet(red="carrier", hand=f"bomber {FLUX}"),
        bob=fleet(red="carrier", hand="fighter"),
        cat=fleet(),
    )
    game.ann.launches("bomber", at=game.bob.carrier)
    game.bob.answers("fighter")
    game.bob.concedes()
    game.ann.ends_phase()
    assert (game.ann.hand, game.discards) == (["bomber", FLUX], ["fighter"])


def test_a_bystanders_concession_leaves_the_chance_of_a_direct_hit():
    game = position(ann=fleet(red="scout", hand="laser laser direct_hit"), bob=fleet(), cat=fleet())
    game.ann.fires("laser", at=game.bob.command_ship)
    game.cat.concedes()
    assert game.ann.can(MoveKind.PLAY_CARD, "direct_hit")


def table(phase, others, ann, **piles):
    bob = fleet(red="carrier cruiser", hand=FLUX)
    return position(phase, ann=ann, bob=bob, **{name: fleet() for name in others}, **piles)


def in_mid_attack(*cards, resolved):
    def draw(others):
        hand = "laser laser direct_hit boarding_party concussive_blast"
        game = table(ATTACK, others, fleet(red="scout", hand=hand))
        game.ann.fires("laser", at=game.bob.carrier)
        for card in cards:
            game.bob.passes()
            game.ann.plays(card)
        if resolved:
            game.bob.passes()
        return game

    return draw


def using(ability, phase, kind):
    def draw(others):
        ann = fleet(hand="fighter:SD bomber:C", ability=ability)
        game = table(phase, others, ann, discards="mag", ship_discards="gnat")
        game.ann.does(kind)
        return game

    return draw


def overfull(others):
    game = table(MANEUVER, others, fleet(red="scout " * 3, blue="tongs"))
    game.ann.moves("tongs", to=RED)
    return game


ATTACKS = {
    "a blast waits": in_mid_attack(resolved=False),
    "a blast has hit": in_mid_attack(resolved=True),
    "a direct hit waits": in_mid_attack("direct_hit", resolved=False),
    "a follow-up is due": in_mid_attack("direct_hit", resolved=True),
    "an effect waits": in_mid_attack("direct_hit", "boarding_party", resolved=False),
    "a prize needs a zone": in_mid_attack("direct_hit", "boarding_party", resolved=True),
    "ships are scattered": in_mid_attack("direct_hit", "concussive_blast", resolved=True),
}
OWN_AFFAIRS = {
    "two ships are drawn": using(Ability.MHEE_YOW_MEEX, BUILD, MoveKind.BUILD),
    "a wreck is chosen": using(Ability.TRI_BOT, BUILD, MoveKind.USE_ABILITY),
    "blasts are picked": using(Ability.OVERSEERS, DRAW, MoveKind.USE_ABILITY),
    "a zone is overfull": overfull,
}
MOMENTS = ATTACKS | OWN_AFFAIRS


@pytest.mark.parametrize("moment", MOMENTS)
def test_when_the_active_player_concedes_the_next_turn_begins_clean(moment):
    game = MOMENTS[moment](["cat"])
    game.ann.concedes()
    view = game.game.view()
    assert (view.frames, view.opening, view.phase) == ((), None, DISCARD)
    assert (game.waiting_for, len(game.bob.ships)) == ([game.bob], 2)
    check_every_card_is_in_one_place(game.game.state)


@pytest.mark.parametrize("moment", ATTACKS)
def test_when_the_defender_concedes_the_attackers_turn_goes_on(moment):
    game = ATTACKS[moment](["cat"])
    game.bob.concedes()
    assert (game.ann.decision.kind, len(game.ann.ships)) == (DecisionKind.TURN, 1)
    assert not game.ann.can(MoveKind.PLAY_CARD)
    check_every_card_is_in_one_place(game.game.state)


@pytest.mark.parametrize("moment", MOMENTS)
def test_when_a_bystander_concedes_nothing_is_interrupted(moment):
    game = MOMENTS[moment](["cat"])
    [player] = game.waiting_for
    before = game.game.view().frames, player.decision.kind
    game.cat.concedes()
    assert (game.game.view().frames, player.decision.kind) == before


@pytest.mark.parametrize("loser", [0, 1])
@pytest.mark.parametrize("moment", MOMENTS)
def test_when_one_of_two_concedes_the_other_wins_at_once(moment, loser):
    game = MOMENTS[moment]([])
    game.players[loser].concedes()
    assert (game.phase, game.waiting_for, game.game.view().frames) == (OVER, [], ())
    assert game.events[-1] == GameEnded(1 - loser, game.game.state.seed)
    check_every_card_is_in_one_place(game.game.state)
