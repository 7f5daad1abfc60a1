"""A duel as one seat sees it, as inputs to the network.

The network looks at the table once from each zone, with the same weights. An input is a name, and
counts either in one of those four looks or in all. A fact stands for several inputs at once, so
that their weights can be added up beforehand.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any

from engine.bots.tactics.formation import salvo
from engine.bots.tactics.situation import by_zone, hull_left
from engine.cards import BLASTS, CANCELS, CARDS, EFFECTS, HAZARDS, KINDS, SHIPS, SQUADRONS, Decks
from engine.pieces import STEPS, Ship
from engine.terms import ZONES, Ability, CardKind, Deck, Phase, Resource, ShipClass, Zone
from engine.traits import has_carrier, has_minesweeper, in_asteroids, in_minefield, is_carrier
from engine.view import FleetView, View

Input = tuple[Zone | None, str]
# A function that yields inputs, and its arguments.
Fact = tuple[Any, ...]

# The moments that the network can judge. It has a last layer for each.
MOMENTS = ("deployed", "own turn", "discarded", "built", "manoeuvred", "their turn")
_MOMENT = {
    Phase.SETUP: "deployed",
    Phase.DRAW: "discarded",
    Phase.MANEUVER: "built",
    Phase.ATTACK: "manoeuvred",
}
_BLASTS = {card.kind: (card.damage, card.turret) for card in CARDS if card.turret}
_DAMAGE = {card.kind: card.damage for card in CARDS}
# The cards that are counted, so as to know how many are still to be drawn.
_GROUPS = {
    "Mags": {CardKind.MAG_BLAST},
    "squadrons": SQUADRONS,
    "Direct Hits": {CardKind.DIRECT_HIT},
    "Catastrophic Damage": {CardKind.CATASTROPHIC_DAMAGE},
    "Boarding Parties": {CardKind.BOARDING_PARTY},
    "answers": CANCELS,
    "hazards": HAZARDS,
}
_GROUP_OF_CARD = bytes(
    next((group for group, kinds in enumerate(_GROUPS.values()) if kind in kinds), len(_GROUPS))
    for kind in KINDS
).ljust(256)
_ARMS = BLASTS | SQUADRONS | {CardKind.DIRECT_HIT}


def is_duel(view: View) -> bool:
    """The network knows only the printed game's ending and its order of play."""
    variant = view.variant
    return len(view.fleets) - len(view.exits) == 2 and not (variant.for_points or variant.together)


def inputs(fact: Fact) -> list[Input]:
    return list(fact[0](*fact[1:]))


@lru_cache(maxsize=16)
def _groups_in(decks: Decks) -> bytes:
    """The group of each card that this game deals. The catalogue may hold more."""
    return bytes(decks.ids(Deck.ACTION)).translate(_GROUP_OF_CARD)


class Duel:
    """The facts as `phase` begins, in parts: a plan changes only the hand, or only the zones.

    The `shown` cards are known to be in the other hand.
    """

    def __init__(self, view: View, phase: Phase, shown: Collection[int]) -> None:
        assert view.seat is not None
        self.me = me = view.fleets[view.seat]
        [self.foe] = view.variant.others(view.fleets, me.seat)
        self.hand = view.hand or ()
        own = view.active_seat == me.seat
        self.moment = _MOMENT.get(phase, "own turn" if own else "their turn")
        self._first_round = view.round == 1
        self._truce = view.in_truce
        self._carrier = has_carrier(me)
        self._mazons = me.commander.ability is Ability.ALPHA_MAZONS and bool(me.uses_left)
        self._mined = in_minefield(me.hazards)
        hindered = self._mined or in_asteroids(self.foe.hazards)
        self._attacks = own and not (hindered and not has_minesweeper(me))
        self._targets = by_zone(self.foe)
        self._shown = sorted([KINDS[card] for card in shown])
        self._dealt = _groups_in(view.decks)
        self._gone = bytes(view.action_discards + self.hand).translate(_GROUP_OF_CARD)
        self._unseen = view.action_deck_size + self.foe.hand_size

    def facts(self, ship_to_come: bool = False) -> list[Fact]:
        """`ship_to_come` is for a ship that has been paid for, and is not drawn yet."""
        found = self.board() + self.cards(self.hand)
        if ship_to_come:
            found.append((_ship_to_come, min(7, len(self.me.ships)), self.me.commander.ability))
        ships = by_zone(self.me)
        for zone in ZONES:
            found += self.zone(zone, ships[zone])
        return found

    def board(self) -> list[Fact]:
        found: list[Fact] = [(_moment, self.moment, self._first_round, self._truce)]
        for side, fleet in (("own", self.me), ("their", self.foe)):
            found += [
                (_command, side, fleet.commander.ability, fleet.uses_left),
                (_count, side, "command hull", hull_left(fleet.command_ship)),
                (_count, side, "ships", min(9, len(fleet.ships))),
            ]
            if fleet.hazards:
                mined, sheltered = in_minefield(fleet.hazards), in_asteroids(fleet.hazards)
                sweeper = has_minesweeper(fleet)
                swept = has_minesweeper(self.foe if fleet is self.me else self.me)
                found.append((_hazards, side, mined, sweeper, sheltered, swept))
        if self.foe.ships:
            found += self._hidden_cards()
            for zone in ZONES:
                found += _guards("their", self.foe, zone, self._targets[zone])
        return found

    def _hidden_cards(self) -> list[Fact]:
        size, carrier, shown = self.foe.hand_size, has_carrier(self.foe), self._shown
        found: list[Fact] = [(_their_hand, min(9, size), min(6, size - len(shown)), carrier)]
        for kind in dict.fromkeys(shown):
            found.append((_shown, kind, min(3, shown.count(kind)), carrier))
        for group, name in enumerate(_GROUPS):
            dealt = self._dealt.count(group)
            share = (dealt - self._gone.count(group)) * len(self._dealt) / max(1, dealt)
            found.append((_count, "unseen", name, min(5, round(2.5 * share / (self._unseen + 5)))))
        return found

    def cards(self, hand: Sequence[int]) -> list[Fact]:
        kinds = sorted([KINDS[card] for card in hand])
        armed = self._mazons or CardKind.DIRECT_HIT in kinds
        symbols = [symbol for card in hand for symbol in CARDS[card].resources]
        purse = sorted([min(3, symbols.count(symbol)) for symbol in Resource])
        cranium = self.me.commander.ability is Ability.CRANIUM_CONSORTIUM
        found: list[Fact] = [(_hand, self.moment, min(9, len(hand)), *purse, cranium)]
        for kind in dict.fromkeys(kinds):
            ready = armed if kind in EFFECTS else self._carrier and kind in SQUADRONS
            found.append((_cards, self.moment, kind, min(4, kinds.count(kind)), ready))
        if self._attacks and self.moment != "manoeuvred":
            for zone in ZONES:
                found += self._attack(zone, self._within_reach(zone), hand)
        return found

    def zone(self, zone: Zone, ships: Sequence[Ship]) -> list[Fact]:
        found = _guards("own", self.me, zone, ships)
        if self._attacks and self.moment == "manoeuvred":
            found += self._attack(zone, tuple([ship.id for ship in ships]), self.hand)
        return found

    def _within_reach(self, zone: Zone) -> tuple[int, ...]:
        return tuple(
            [
                ship.id
                for ship in self.me.ships
                if ship.zone and STEPS[ship.zone, zone] <= SHIPS[ship.id].speed * (not self._mined)
            ]
        )

    def _attack(self, zone: Zone, ships: tuple[int, ...], hand: Sequence[int]) -> list[Fact]:
        kinds = [KINDS[card] for card in hand]
        arms = tuple(sorted([kind for kind in kinds if kind in _ARMS]))
        if not arms:
            return []
        blasts, squadrons = _blast_damage(arms, ships), 0
        if self._carrier:
            squadrons = _DAMAGE[CardKind.FIGHTER] * arms.count(CardKind.FIGHTER)
            if CardKind.BOMBER in arms and any(is_carrier(s, self.me.commander) for s in ships):
                squadrons += _DAMAGE[CardKind.BOMBER] * arms.count(CardKind.BOMBER)
        if not blasts + squadrons:
            return []
        found: list[Fact] = [(_volley, zone, min(11, blasts), min(8, squadrons))]
        hulls = sorted(map(hull_left, self._targets[zone]))
        command = hull_left(self.foe.command_ship)
        if blasts and (self._mazons or CardKind.DIRECT_HIT in arms):
            strongest = max(hulls, default=0)
            found += [(_effect, zone, kind, strongest) for kind in kinds if kind in EFFECTS]
        damage = blasts + squadrons
        if hulls and self.foe.commander.ability is Ability.GLORP:
            damage -= squadrons // 2
        if hulls and damage < hulls[0]:
            return found
        spare = damage - sum(hulls)
        reached = "guard" if spare < 0 else "command" if spare < command else "win"
        sunk = max([hull for hull in hulls if hull <= damage], default=0)
        return [*found, (_outcome, zone, sunk, reached, max(0, min(spare, 7)))]


def _guards(side: str, fleet: FleetView, zone: Zone, ships: Sequence[Ship]) -> list[Fact]:
    found: list[Fact] = []
    total = 0
    for ship in ships:
        left = hull_left(ship)
        total += left
        found.append((_ship, side, zone, ship.id, left, is_carrier(ship.id, fleet.commander)))
        if ship.hits:
            gives = fleet.commander.ability is Ability.BROTHERHOOD and bool(fleet.uses_left)
            found.append((_hit, side, max([hit.damage for hit in ship.hits]), gives))
    return [*found, (_guard, side, zone, min(16, total), len(ships))]


@lru_cache(maxsize=8192)
def _blast_damage(arms: tuple[CardKind, ...], ships: tuple[int, ...]) -> int:
    """Of one Blast a ship, heaviest first, and one more after a Direct Hit."""
    blasts = tuple(sorted([_BLASTS[kind] for kind in arms if kind in _BLASTS]))
    total, second = salvo(blasts, tuple([SHIPS[ship].turrets for ship in ships]))
    return total + second * (CardKind.DIRECT_HIT in arms)


def _at_least(zone: Zone | None, name: str, amount: int, step: int = 1) -> Iterator[Input]:
    """One input for each mark that the amount reaches, so that near amounts share weights."""
    for mark in range(step, amount + 1, step):
        yield zone, f"{name} {mark}+"


def _count(side: str, what: str, amount: int) -> Iterator[Input]:
    return _at_least(None, f"{side} {what}", amount)


def _moment(moment: str, first_round: bool, truce: bool) -> Iterator[Input]:
    yield None, moment
    if first_round:
        yield None, f"{moment}, round 1"
    if truce:
        yield None, "truce"


def _command(side: str, ability: Ability, uses: int | None) -> Iterator[Input]:
    if uses is None:
        yield None, f"{side} {ability}"
    yield from _at_least(None, f"{side} {ability} uses", uses or 0)


def _hazards(
    side: str, mined: bool, sweeper: bool, sheltered: bool, swept: bool
) -> Iterator[Input]:
    if mined:
        yield None, f"{side} fleet mined" + ", with a sweeper" * sweeper
    if sheltered:
        yield None, f"{side} fleet sheltered" + ", from a sweeper" * swept


def _ship_to_come(ships: int, ability: Ability) -> Iterator[Input]:
    yield from _at_least(None, "a ship to come, as number", ships + 1)
    if ability is Ability.MHEE_YOW_MEEX:
        yield None, "a ship to come, the better of two"


def _their_hand(size: int, hidden: int, carrier: bool) -> Iterator[Input]:
    yield from _at_least(None, "their hand", size)
    yield from _at_least(None, "their hidden cards", hidden)
    if carrier:
        yield from _at_least(None, "their carrier, hand", min(6, size + 1))


def _shown(kind: CardKind, count: int, carrier: bool) -> Iterator[Input]:
    yield from _at_least(None, f"their {kind}", count if kind in SQUADRONS else 1)
    if carrier and kind in SQUADRONS:
        yield from _at_least(None, f"their ready {kind}", count)


def _hand(
    moment: str, size: int, fewest: int, middle: int, most: int, cranium: bool
) -> Iterator[Input]:
    yield from _at_least(None, "own hand", size)
    yield None, f"symbols {most}{middle}{fewest}"
    symbols = min(6, fewest + middle + most)
    yield from _at_least(None, f"{moment}, symbols", symbols)
    if fewest or most == 3:
        yield None, f"{moment}, can build"
    if cranium:
        yield from _at_least(None, "Cranium symbols", symbols)


def _cards(moment: str, kind: CardKind, count: int, ready: bool) -> Iterator[Input]:
    yield from _at_least(None, kind, count)
    yield from [(None, f"{moment}, {kind}")] * count
    yield from [(None, f"ready {kind}")] * (count * ready)


def _ship(side: str, zone: Zone, ship: int, left: int, carrier: bool) -> Iterator[Input]:
    card = SHIPS[ship]
    kind = card.ship_class + f" {card.speed}" * (card.ship_class is ShipClass.GUNSHIP)
    yield from _at_least(zone, f"{side} hull", left)
    for other in ZONES:
        steps = STEPS[zone, other]
        yield other, f"{side} {kind}, {steps} away"
        if steps <= card.speed:
            yield from [(other, f"{side} {turret} in reach") for turret in card.turrets]
            if carrier:
                yield other, f"{side} carrier in reach"
            if steps:
                yield from _at_least(other, f"{side} hull in reach", min(6, left), 2)


def _hit(side: str, damage: int, gives: bool) -> Iterator[Input]:
    yield None, f"{side} hit of {damage}" + " to give" * gives


def _guard(side: str, zone: Zone, hull: int, ships: int) -> Iterator[Input]:
    yield from _at_least(zone, f"{side} guard under", 10 - hull)
    yield from _at_least(zone, f"{side} guard over", hull - 10, 2)
    yield zone, f"{side} guards {min(3, ships)}"


def _volley(zone: Zone, blasts: int, squadrons: int) -> Iterator[Input]:
    yield from _at_least(zone, "Blast damage", blasts)
    yield from _at_least(zone, "squadron damage", squadrons, 2)


def _effect(zone: Zone, kind: CardKind, hull: int) -> Iterator[Input]:
    yield zone, f"{kind} on {'a ship' if hull else 'command'}"
    if kind in (CardKind.CATASTROPHIC_DAMAGE, CardKind.BOARDING_PARTY):
        yield from _at_least(zone, f"{kind} on hull", min(9, hull), 3)


def _outcome(zone: Zone, sunk: int, reached: str, spare: int) -> Iterator[Input]:
    yield zone, f"reaches {reached}"
    yield from _at_least(zone, "destroys hull", min(9, sunk + 1) * bool(sunk), 2)
    yield from _at_least(zone, "damage to spare", spare + bool(spare), 2)
