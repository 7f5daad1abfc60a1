"""Stores a table of eight where one player has a long attack ahead. `Checkout.call` runs it."""

import json
import sys

from msgspec import convert

from engine.game import Game
from engine.moves import MoveKind
from engine.variant import Rules
from tests.engine.position import fleet, position
from tests.harness.staging import stage

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def volley():
    """Ten attacks, with every weapon. Half of them destroy a ship, and one a command ship."""
    hand = "laser laser beam beam beam mag mag fighter bomber ramming_speed"
    ann = fleet("gunship gunship", "cruiser scout", "carrier cruiser", "destroyer", hand=hand)
    game = position(
        # Older commits keep `Ending` in another module.
        rules=convert({"ending": "POINTS", "rounds": 4}, Rules),
        ann=ann,
        bob=fleet("", "cruiser", "scout:3", "scout:3", command_hits="mag"),
        cy=fleet("destroyer", "scout:1 cruiser", "dreadnought", "scout:2"),
        **dict.fromkeys(("di", "ed", "flo"), fleet("destroyer", "cruiser", "scout", "carrier")),
        **dict.fromkeys(("gus", "hal"), fleet("destroyer", "cruiser", "dreadnought", "carrier")),
    )
    start, moves = Game(game.game.state.copy()), []

    def attack(card, target, ship=None):
        kind = MoveKind.LAUNCH if card in ("fighter", "bomber") else MoveKind.FIRE
        decision, [move, *_] = game.ann.decision, game.ann.offers(kind, card, at=target, ship=ship)
        game.game.apply(0, move, "KA-BLAM!")
        moves.append((decision.key, move.key))

    attack("laser", game.cy.ship("scout:1"))
    attack("beam", game.bob.ship("cruiser"))
    attack("mag", game.cy.destroyer)
    attack("fighter", game.gus.dreadnought)
    attack("beam", game.hal.dreadnought)
    attack("bomber", game.di.scout)
    attack("laser", game.ed.scout)
    attack("mag", game.bob.command_ship)
    attack("beam", game.flo.carrier)
    attack("ramming_speed", game.cy.ship("scout:2"))
    return start, moves


if __name__ == "__main__":
    game, moves = volley()
    json.dump([*stage(json.load(sys.stdin), game, NAMES), moves], sys.stdout)
