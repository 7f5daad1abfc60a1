"""What an attack would do, if nobody cancelled it."""

import pytest

from engine.forecast import Forecast, forecast
from engine.moves import MoveKind
from engine.terms import Ability
from tests.engine.position import DISCARD, fleet, position


def first(game, kind, card=None, **details):
    return forecast(game.game.view(), game.ann.offers(kind, card, **details)[0])


@pytest.mark.parametrize(
    ("kind", "card", "expected"),
    [
        (MoveKind.FIRE, "laser", Forecast(1, destroys=False)),
        (MoveKind.FIRE, "ramming_speed", Forecast(2, destroys=False)),
        (MoveKind.FIRE, "beam", Forecast(3, destroys=True)),
        (MoveKind.FIRE, "mag", Forecast(5, destroys=True)),
        (MoveKind.LAUNCH, "fighter", Forecast(2, destroys=False)),
        (MoveKind.LAUNCH, "bomber", Forecast(4, destroys=True)),
    ],
)
def test_a_move_and_the_card_that_it_plays_have_the_same_forecast(kind, card, expected):
    game = position(
        ann=fleet(red="tongs carrier", hand=card),
        bob=fleet(red="cruiser:6+beam", hand="evasive_action"),
    )
    assert first(game, kind, card, at=game.bob.cruiser) == expected
    game.ann.does(kind, card, "pew", at=game.bob.cruiser)
    view = game.game.view(game.bob.seat)
    assert forecast(view, view.stack[0]) == expected


def test_it_counts_the_glorp_and_the_squadrons_of_this_turn():
    game = position(
        ann=fleet(red="carrier", hand="bomber bomber"),
        bob=fleet(red="scout", ability=Ability.GLORP),
    )
    assert first(game, MoveKind.LAUNCH) == Forecast(2, destroys=False)
    game.ann.launches("bomber")
    assert first(game, MoveKind.LAUNCH) == Forecast(2, destroys=True)


def test_the_brotherhood_does_the_damage_of_the_blast_that_it_moves():
    ann = fleet(red="carrier+laser+mag", ability=Ability.BROTHERHOOD)
    game = position(DISCARD, ann=ann, bob=fleet(red="scout"))
    assert first(game, MoveKind.USE_ABILITY, cards="laser") == Forecast(1, destroys=False)
    assert first(game, MoveKind.USE_ABILITY, cards="mag") == Forecast(5, destroys=True)


def test_of_the_other_cards_only_catastrophic_damage_has_one():
    hand = "laser direct_hit catastrophic_damage boarding_party minefield"
    game = position(ann=fleet(red="scout", hand=hand), bob=fleet(red="carrier:9"))
    game.ann.fires("laser")
    assert [forecast(game.game.view(), move) for move in game.ann.decision.moves] == [None] * 4
    game.ann.plays("direct_hit")
    assert first(game, MoveKind.PLAY_CARD, "boarding_party") is None
    assert first(game, MoveKind.PLAY_CARD, "catastrophic_damage") == Forecast(8, destroys=True)
