"""A seat's view as a row of small numbers. Seats are counted to the left, from its own as 0."""

from itertools import accumulate

from engine.cards import CARDS
from engine.gym.actions import CARD_COUNT, NAMES, SHIP_COUNT
from engine.moves import DecisionKind
from engine.pieces import Played
from engine.terms import ZONES, Ability, CardKind, Phase
from engine.view import FleetView, View

HIGHEST = 127

_PHASES, _DECISIONS, _ABILITIES, _ZONES = (
    {str(term): number for number, term in enumerate(terms)}
    for terms in (Phase, DecisionKind, Ability, ZONES)
)
# The columns of a row in the parts "fleets", "ships" and "cards".
_OUT, _ACTIVE, _ALLY, _HAND_SIZE, _SCORE, _USES, _MINES, _ROCKS, _TARGETED, _ABILITY = range(10)
_HULL_LEFT, _FIRED, _MOVED, _DRAWN, _SCRAPPED, _AIMED_AT, _ZONE = range(7)
_OWNER = _ZONE + len(ZONES)
_IN_HAND, _DISCARDED, _ON_STACK, _IN_PLAY, _CARD_WIDTH = range(5)
_FLEET_WIDTH = _ABILITY + len(Ability)


class Encoder:
    def __init__(self, players: int) -> None:
        self._players = players
        self._ship_width = _OWNER + players
        sizes = {
            "phase": len(Phase),
            "decision": len(DecisionKind),
            "table": 5,
            "fleets": players * _FLEET_WIDTH,
            "ships": SHIP_COUNT * self._ship_width,
            "cards": CARD_COUNT * _CARD_WIDTH,
            "taken": len(NAMES),
        }
        self.size = sum(sizes.values())
        self._at = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
        self.parts = {name: slice(at, at + sizes[name]) for name, at in self._at.items()}

    def encode(self, view: View, decision: DecisionKind | None) -> bytearray:
        """All but the part "taken"."""
        row, at = bytearray(self.size), self._at
        row[at["phase"] + _PHASES[view.phase]] = 1
        if decision:
            row[at["decision"] + _DECISIONS[decision]] = 1
        row[self.parts["table"]] = (
            min(view.round, HIGHEST),
            view.rules.rounds or 0,
            view.in_truce,
            view.action_deck_size,
            view.ship_deck_size,
        )
        for fleet in view.fleets:
            self._fleet(row, view, fleet)
        ships, cards, width = at["ships"], at["cards"], self._ship_width
        for ship in view.drawn:
            row[ships + ship * width + _DRAWN] = 1
        for ship in view.ship_discards:
            row[ships + ship * width + _SCRAPPED] = 1
        for card in view.hand or ():
            row[cards + card * _CARD_WIDTH + _IN_HAND] = 1
        for card in view.action_discards:
            row[cards + card * _CARD_WIDTH + _DISCARDED] = 1
        for depth, played in enumerate(reversed(view.stack), 1):
            self._played(row, view, played, depth)
        if view.opening:
            row[ships + view.opening.target * width + _AIMED_AT] = 1
        return row

    def _step(self, view: View, seat: int) -> int:
        return (seat - (view.seat or 0)) % self._players

    def _played(self, row: bytearray, view: View, played: Played, depth: int) -> None:
        at = self._at
        row[at["cards"] + played.card * _CARD_WIDTH + _ON_STACK] = depth
        if played.target is not None:
            row[at["ships"] + played.target * self._ship_width + _AIMED_AT] = 1
        if depth == 1 and played.target_seat is not None:
            row[at["fleets"] + self._step(view, played.target_seat) * _FLEET_WIDTH + _TARGETED] = 1

    def _fleet(self, row: bytearray, view: View, fleet: FleetView) -> None:
        step, ships, cards = self._step(view, fleet.seat), self._at["ships"], self._at["cards"]
        at = self._at["fleets"] + step * _FLEET_WIDTH
        row[at + _OUT] = fleet.eliminated or fleet.wrecked
        row[at + _ACTIVE] = fleet.seat == view.active_seat
        # Teams sit in alternate seats.
        row[at + _ALLY] = step % 2 == 0 if view.rules.teams else step == 0
        row[at + _HAND_SIZE] = fleet.hand_size
        row[at + _SCORE] = min(fleet.score, HIGHEST)
        row[at + _USES] = fleet.uses_left or 0
        row[at + _ABILITY + _ABILITIES[fleet.commander.ability]] = 1
        for hazard in fleet.hazards:
            row[at + (_MINES if CARDS[hazard.card].kind is CardKind.MINEFIELD else _ROCKS)] += 1
            row[cards + hazard.card * _CARD_WIDTH + _IN_PLAY] = 1
        for card in fleet.squadrons_out:
            row[cards + card * _CARD_WIDTH + _IN_PLAY] = 1
        for ship in (fleet.command_ship, *fleet.ships):
            at = ships + ship.id * self._ship_width
            row[at + _HULL_LEFT] = max(0, ship.hull - ship.damage)
            row[at + _FIRED] = ship.fired
            row[at + _OWNER + step] = 1
            if ship.moved_from:
                row[at + _MOVED] = 1 + _ZONES[ship.moved_from]
            if ship.zone:
                row[at + _ZONE + _ZONES[ship.zone]] = 1
            for hit in ship.hits:
                row[cards + hit.card * _CARD_WIDTH + _IN_PLAY] = 1
