"""Draw a position, then play it in the words of the rules.

    game = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(blue="scout"))
    game.ann.fires("beam", at=game.bob.command_ship, noise="bzzwomp")
    assert game.bob.command_ship.damage == 3

Lists are separated by spaces. A card is its kind in lower case ("direct_hit"; the Blasts are
"laser", "beam" and "mag"), with its resources if they matter ("fighter:SD"). A ship is its class
(the sturdiest one left), its class and hull ("scout:2") or its name ("tongs"), followed by any
Blasts that lie under it ("cruiser:5+beam+laser"). `position(...).game` is the engine's `Game`.
"""

from dataclasses import dataclass

from engine.cards import BLASTS, CARDS, COMMAND_CARDS, COMMANDERS, SHIPS
from engine.game import Game
from engine.moves import MoveKind
from engine.options import Rules
from engine.pieces import Hazard, Hit, Ship
from engine.state import Fleet, State
from engine.terms import ZONES, Ability, Phase

YELLOW, GREEN, RED, BLUE = ZONES
_, DISCARD, DRAW, BUILD, MANEUVER, ATTACK, OVER = Phase

# For fleets that name no ability. The first five do nothing, since they get no uses.
_BYSTANDERS = (
    Ability.TRI_BOT,
    Ability.OVERSEERS,
    Ability.FREEP,
    Ability.BROTHERHOOD,
    Ability.ALPHA_MAZONS,
    Ability.MHEE_YOW_MEEX,
    Ability.GLORP,
    Ability.CRANIUM_CONSORTIUM,
)


@dataclass
class fleet:
    yellow: str = ""
    green: str = ""
    red: str = ""
    blue: str = ""
    hand: str = ""
    ability: Ability | None = None
    # Uses left, if not all of them.
    uses: int | None = None
    # The Blasts under the command ship.
    command_hits: str = ""
    # Hazards on this fleet, each with who laid it: "minefield:bob".
    under: str = ""


def full_fleet(**more):
    """Twelve ships: three in each zone."""
    return fleet("cruiser " * 3, "cruiser " * 3, "cruiser " * 3, "cruiser " * 3, **more)


def dealt(names, rules=None, seed="a dealt position"):
    """A game that has just begun, between players named like "ann bob"."""
    return Position(Game.start(len(names.split()), rules, seed)[0], names.split())


def deployed(names, rules=None, seed="a dealt position"):
    """The same, at the start of its first turn. Everyone keeps their command ship."""
    game = dealt(names, rules, seed)
    for player in game.players:
        if player.fleet.spare:
            player.passes()
    for player in game.players:
        for _ in ZONES:
            player.places()
    return game


def position(
    phase=ATTACK,
    *,
    rules=None,
    round=2,
    deck="",
    discards="",
    ship_deck="",
    ship_discards="",
    nothing_else=False,
    **fleets,
):
    """Fleets take their seats in the order given. The first has the turn, and began the game.

    Cards and ships that are not named lie under `deck` and `ship_deck`, unless `nothing_else`.
    """
    state = State(rules or Rules(), seed="a drawn position", phase=phase, round=round)
    state.turn = (round - 1) * len(fleets) + 1
    box = _Box()
    chosen = [drawn.ability for drawn in fleets.values()]
    spare = [ability for ability in _BYSTANDERS if ability not in chosen]
    for seat, drawn in enumerate(fleets.values()):
        commander = COMMANDERS[state.rules.card_set][drawn.ability or spare.pop(0)]
        state.fleets.append(box.fleet(seat, drawn, commander, list(fleets)))
    state.action_deck, state.action_discards = box.cards(deck), box.cards(discards)
    state.ship_deck = [ship.id for ship in box.ships(ship_deck)]
    state.ship_discards = [ship.id for ship in box.ships(ship_discards)]
    if not nothing_else:
        state.action_deck += box.cards_left
        state.ship_deck += box.ships_left
    return Position(Game(state), fleets)


def card_name(card):
    kind = CARDS[card].kind
    return kind.lower().removesuffix("_blast") if kind in BLASTS else kind.lower()


def card_names(cards):
    return sorted(map(card_name, cards))


def _is_card(card, words):
    name, _, symbols = words.partition(":")
    shown = "".join(resource[0] for resource in CARDS[card].resources)
    return card_name(card) == name and symbols in ("", shown)


def _are_cards(cards, words):
    left = list(cards)
    for word in words.split():
        found = next((card for card in left if _is_card(card, word)), None)
        if found is None:
            return False
        left.remove(found)
    return not left


def _is_ship(ship, words):
    card = SHIPS[ship]
    name, _, hull = words.partition(":")
    names = card.ship_class.lower(), card.name.lower().replace(" ", "_")
    return name in names and hull in ("", str(card.hull))


class _Box:
    """Hands out each card and ship once."""

    def __init__(self):
        self.cards_left = list(range(len(CARDS)))
        self.ships_left = [ship.id for ship in sorted(SHIPS.values(), key=lambda ship: -ship.hull)]

    def fleet(self, seat, drawn, commander, names):
        [number] = (n for n, card in COMMAND_CARDS.items() if card.ability is commander.ability)
        command_ship = Ship(number, commander.hull, hits=self._hits(drawn.command_hits))
        uses = commander.uses if drawn.uses is None else drawn.uses
        made = Fleet(seat, commander, command_ship, uses if drawn.ability else uses and 0)
        made.hand = self.cards(drawn.hand)
        for zone in ZONES:
            made.ships += self.ships(getattr(drawn, zone.lower()), zone)
        for hazard in drawn.under.split():
            card, owner = hazard.split(":")
            made.hazards.append(Hazard(*self.cards(card), names.index(owner)))
        return made

    def cards(self, words):
        return [self._take(self.cards_left, _is_card, word) for word in words.split()]

    def ships(self, words, zone=None):
        ships = []
        for word in words.split():
            name, *hits = word.split("+")
            ship = self._take(self.ships_left, _is_ship, name)
            ships.append(Ship(ship, SHIPS[ship].hull, zone, self._hits(" ".join(hits))))
        return ships

    def _hits(self, words):
        # A ram under a ship counts as one at speed 2.
        return tuple(Hit(card, CARDS[card].damage or 2) for card in self.cards(words))

    @staticmethod
    def _take(left, fits, word):
        for number in left:
            if fits(number, word):
                left.remove(number)
                return number
        raise LookupError(f"the box holds no {word!r}, or no more")


class Position:
    """Has an attribute for each player. `events` holds all that has happened since it was drawn."""

    def __init__(self, game, names):
        self.game = game
        self.events = []
        self.players = [Player(self, seat, name) for seat, name in enumerate(names)]
        for player in self.players:
            setattr(self, player.name, player)

    @property
    def phase(self):
        return self.game.state.phase

    @property
    def active(self):
        return self.players[self.game.state.active_seat]

    @property
    def waiting_for(self):
        return [self.players[seat] for seat in sorted(self.game.waiting_for())]

    @property
    def winner(self):
        return self.players[self.game.state.winner] if self.game.over else None

    @property
    def stack(self):
        return [card_name(played.card) for played in self.game.view().stack]

    @property
    def discards(self):
        return card_names(self.game.state.action_discards)

    @property
    def ship_discards(self):
        return {Piece(self, ship) for ship in self.game.state.ship_discards}

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def skip_to(self, player, phase=ATTACK):
        """End phases until that player's next such phase."""
        self.active.ends_phase()
        while (self.active, self.phase) != (player, phase):
            self.active.ends_phase()


@dataclass(frozen=True)
class Piece:
    """A ship, wherever it is by now. While in play it has `damage`, `zone`, `hull` and so on."""

    position: Position
    id: int

    @property
    def owner(self):
        found = self.position.game.view().find(self.id)
        return self.position.players[found[0].seat] if found else None

    @property
    def destroyed(self):
        return self.owner is None or self.owner.out

    def __getattr__(self, name):
        found = self.position.game.view().find(self.id)
        if found is None:
            raise AttributeError(f"{self} is not in play, so it has no {name}")
        return getattr(found[1], name)

    def __repr__(self):
        return (COMMAND_CARDS.get(self.id) or SHIPS[self.id]).name


class Player:
    """`game.ann.scout` and `game.ann.tongs` are ships. Each verb makes the first move that fits."""

    def __init__(self, position, seat, name):
        self.position, self.seat, self.name = position, seat, name
        self.command_ship = Piece(position, self.fleet.command_ship.id)
        self._first_ships = self.ships

    def __repr__(self):
        return self.name

    def __getattr__(self, words):
        return self.ship(words)

    def ship(self, words):
        for ship in self._first_ships + self.ships:
            if _is_ship(ship.id, words):
                return ship
        raise AttributeError(f"{self} has no {words}")

    @property
    def fleet(self):
        return self.position.game.state.fleets[self.seat]

    @property
    def ships(self):
        return [Piece(self.position, ship.id) for ship in self.fleet.ships]

    @property
    def hand(self):
        return card_names(self.fleet.hand)

    @property
    def hazards(self):
        return card_names(hazard.card for hazard in self.fleet.hazards)

    @property
    def out(self):
        return self.fleet.eliminated

    @property
    def decision(self):
        return self.position.game.decision(self.seat)

    def offers(self, kind, card=None, *, ship=None, at=None, on=None, zone=None, cards=None):
        """The moves that fit: `at` a ship, `on` a player, with the `cards` paid or removed."""
        if isinstance(ship, Piece):
            ship = SHIPS[ship.id].name.lower().replace(" ", "_")
        return [
            move
            for move in (self.decision.moves if self.decision else ())
            if move.kind is kind
            and (card is None or (move.card is not None and _is_card(move.card, card)))
            and (ship is None or (move.ship is not None and _is_ship(move.ship, ship)))
            and (at is None or move.target == at.id)
            and (on is None or move.seat == on.seat)
            and (zone is None or move.zone is zone)
            and (cards is None or _are_cards(move.cards, cards))
        ]

    def can(self, kind, card=None, **details):
        return bool(self.offers(kind, card, **details))

    def targets(self, card, **details):
        """The ships at which the card can be fired or launched."""
        kinds = MoveKind.FIRE, MoveKind.LAUNCH
        moves = [move for kind in kinds for move in self.offers(kind, card, **details)]
        return {Piece(self.position, move.target) for move in moves}

    def does(self, kind, card=None, noise=None, **details):
        moves = self.offers(kind, card, **details)
        assert moves, f"{self} cannot {kind} {card or ''} {details}; the offer is {self.decision}"
        self.position.events += self.position.game.apply(self.seat, moves[0], noise)

    def discards(self, card):
        self.does(MoveKind.DISCARD, card)

    def draws(self):
        self.does(MoveKind.DRAW)

    def builds(self, paying=None):
        self.does(MoveKind.BUILD, cards=paying)

    def places(self, ship=None, zone=None):
        self.does(MoveKind.PLACE_SHIP, ship=ship, zone=zone)

    def moves(self, ship, to):
        self.does(MoveKind.MANEUVER, ship=ship, zone=to)

    def fires(self, card, at=None, ship=None, noise="pew"):
        self.does(MoveKind.FIRE, card, noise, at=at, ship=ship)

    def rams(self, at=None, ship=None, noise="crunch"):
        self.fires("ramming_speed", at, ship, noise)

    def launches(self, card, at=None):
        self.does(MoveKind.LAUNCH, card, at=at)

    def plays(self, card, **details):
        self.does(MoveKind.PLAY_CARD, card, **details)

    def sweeps(self, hazard=None, **details):
        self.does(MoveKind.SWEEP, cards=hazard, **details)

    def uses_ability(self, card=None, **details):
        self.does(MoveKind.USE_ABILITY, card, **details)

    def takes(self, card):
        self.does(MoveKind.TAKE_CARD, card)

    def answers(self, card):
        self.does(MoveKind.RESPOND, card)

    def passes(self):
        self.does(MoveKind.PASS)

    def ends_phase(self):
        self.does(MoveKind.END_PHASE)

    def concedes(self):
        self.position.events += self.position.game.concede(self.seat)
