"""Seeded random play, and what must hold all through it. scripts/soak uses this too."""

from functools import cache
from itertools import product
from random import Random

from msgspec.structs import replace

from engine import events as ev
from engine.cards import Decks
from engine.game import Game
from engine.moves import MoveKind
from engine.options import (
    CardSet,
    Commanders,
    Deal,
    Ending,
    NoiseRule,
    OpeningRule,
    Preparation,
    ResponseMode,
    Rules,
    Targeting,
)
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS, Played
from engine.terms import Deck
from engine.variant import TEAM_TABLE_SIZES

TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
ALL_RULES = [Rules(*options) for options in product(Targeting, ResponseMode, NoiseRule, CardSet)]
# Every mixture of the variants but the printed game.
VARIANTS = [
    dict(zip(("deal", "opening", "ending", "teams"), options, strict=True))
    for options in product(Deal, OpeningRule, Ending, (False, True))
][1:]
VARIANT_EVENTS = {
    *(ev.DealEvened, ev.PointsScored, ev.FleetWrecked, ev.FleetReturned, ev.TieBroken),
    *(ev.SparesOffered, ev.CommandersChosen),
    *(ev.PreparationStarted, ev.PreparationsRevealed, ev.FleetPrepared),
}
# With variants and no concessions, these two games have every one of those events.
EVENTFUL_GAMES = (1234, 1422)
# Far beyond any game that is going somewhere.
MOVE_LIMIT = 100_000
_ids = cache(Decks.ids)
# A kind of move is drawn first, else manoeuvres would crowd out all the rest.
_WEIGHTS = {MoveKind.FIRE: 6, MoveKind.LAUNCH: 4, MoveKind.PLAY_CARD: 6, MoveKind.USE_ABILITY: 2}


def table_for(number, variants=False):
    """The players and the rules of game number n.

    Any 168 printed games in a row cover each table size with each set of options. The first 360
    with `variants` cover each mixture of variants with each set of options, and draw the way of
    preparing and of getting a command ship by chance.
    """
    lap, options = divmod(number, len(ALL_RULES))
    rules = ALL_RULES[options]
    if variants:
        rules = replace(rules, **VARIANTS[(number + 2 * lap) % len(VARIANTS)])
        rules = replace(rules, rounds=(2, 3, None, 5, 2, 4, 10)[number // 7 % 7])
        preparation, commanders = Random(number).choice([*product(Preparation, Commanders)])
        rules = replace(rules, preparation=preparation, commanders=commanders)
    players = TABLE_SIZES[number % len(TABLE_SIZES)]
    return TEAM_TABLE_SIZES[players % 3] if rules.teams else players, rules


class RandomGame:
    def __init__(self, number, concessions=0.0, variants=False):
        self.players, rules = table_for(number, variants)
        self.random = Random(number)
        self.concessions = concessions
        self.game, self.events = Game.start(self.players, rules, f"random game {number}")
        self.rules = self.game.state.rules

    def __iter__(self):
        """Yields the events of the deal, then those of each move, to the end of the game."""
        yield self.events[:]
        for _ in range(MOVE_LIMIT):
            if self.game.over:
                return
            events = self._step()
            self.events += events
            yield events
        raise AssertionError(f"stuck: no winner after {MOVE_LIMIT} moves")

    def finish(self):
        for _ in self:
            pass
        return self

    def _step(self):
        game, random = self.game, self.random
        # Conceding is hardest while something is in progress, so it is likelier then.
        busy = game.state.frames or game.state.opening
        if random.random() < self.concessions * (8 if busy else 1):
            return game.concede(random.choice(game.state.living()).seat)
        waiting = game.waiting_for()
        assert waiting, "stuck: nobody has a decision"
        seat = random.choice(waiting)
        moves = game.decision(seat).moves
        assert moves, f"stuck: seat {seat} has a decision with no moves"
        kinds = list(dict.fromkeys(move.kind for move in moves))
        [kind] = random.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
        move = random.choice([move for move in moves if move.kind is kind])
        return game.apply(seat, move, random.choice(["pew", "pew", "zap", "bzzwomp", "wümm", None]))


def check_every_card_is_in_one_place(state):
    cards = state.action_deck + state.action_discards
    cards += [frame.card for frame in state.frames if isinstance(frame, Played)]
    ships = state.ship_deck + state.ship_discards
    for fleet in state.fleets:
        cards += fleet.hand + fleet.squadrons_out
        ships += fleet.drawn
        for placed in (*fleet.hazards, *fleet.command_ship.hits):
            cards.append(placed.card)
        for ship in fleet.ships:
            ships.append(ship.id)
            for hit in ship.hits:
                cards.append(hit.card)
    assert sorted(cards) == _ids(state.decks, Deck.ACTION), "an action card is lost or doubled"
    assert sorted(ships) == _ids(state.decks, Deck.SHIP), "a fleet ship is lost or doubled"
