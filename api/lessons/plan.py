"""The guided game: its deal, both sides' moves, and a sentence for each of the player's taps.

A blank such as %(red)s stands for the symbol that the board shows for it.
"""

from enum import Enum
from typing import NamedTuple

from api.i18n import N_
from engine.moves import END_PHASE, DecisionKind, Move, MoveKind
from engine.stacking import StackedDecks
from engine.terms import Phase, Zone

PLAYER, OPPONENT = 0, 1

# Ids of engine/cards.toml.
_COMMAND, _SIDE_CRUISER, _CRUISER, _SCOUT, _BIG_CRUISER, _CARRIER = 59, 27, 22, 10, 32, 43
_THEIR_COMMAND, _THEIR_CRUISER, _THEIR_DESTROYER, _THEIR_NEW_SHIP = 60, 23, 12, 24
_THEIR_TINY_SCOUT, _THEIR_SCOUT = 0, 4
_LASER, _BEAM, _MAG, _FIGHTER, _DIRECT_HIT, _EVASION = 0, 18, 40, 50, 63, 97
_PAYMENT = (49, 59, 74)
_THEIR_LASER, _THEIR_BEAM, _THEIR_LAST_BEAM, _THEIR_REINFORCEMENTS = 1, 22, 23, 79

DEAL = StackedDecks(
    command_ships=(_COMMAND, _THEIR_COMMAND),
    ships=(
        *(_SIDE_CRUISER, _CRUISER, _SCOUT, _BIG_CRUISER, 14, 51),
        *(_THEIR_CRUISER, _THEIR_DESTROYER, _THEIR_TINY_SCOUT, _THEIR_SCOUT, 1, 2),
        # Their command ship draws two to build one.
        *(_THEIR_NEW_SHIP, 3, _CARRIER),
    ),
    actions=(
        *(_LASER, _BEAM, _MAG, *_PAYMENT[1:]),
        *(_THEIR_LASER, _THEIR_BEAM, _THEIR_LAST_BEAM, _THEIR_REINFORCEMENTS, 41),
        # The player's draws in rounds 2, 3 and 4. The opponent never draws.
        *(19, _DIRECT_HIT),
        *(_EVASION, _PAYMENT[0]),
        *(20, 21, _FIGHTER, 42),
    ),
)


class Topic(Enum):
    DEPLOY = N_("Deploying")
    FIRE = N_("Firing")
    EMPTY_ZONE = N_("The empty zone")
    DRAW = N_("Drawing")
    MANEUVER = N_("Manoeuvring")
    DISCARD = N_("Discarding")
    BUILD = N_("Building")
    ANSWER = N_("Answering")
    DIRECT_HIT = N_("Direct Hit")
    SQUADRONS = N_("Squadrons")

    @property
    def number(self) -> int:
        return list(Topic).index(self) + 1


class Step(NamedTuple):
    """A move of the player's. A card in it stands for any card of its kind."""

    topic: Topic
    # The phase of the player's turn, or the kind of any other decision.
    stage: Phase | DecisionKind
    move: Move
    # One for each tap that the move takes, but for the noise.
    sentences: tuple[str, ...]
    # For the end of a phase: which of its buttons to press, by what follows on from it.
    then: str = ""


class Round(NamedTuple):
    """The opponent goes first, and ends each phase that has none of its moves."""

    opponent: tuple[Move, ...]
    steps: tuple[Step, ...]
    while_waiting: str = ""


def _place(ship: int, zone: Zone) -> Move:
    return Move(MoveKind.PLACE_SHIP, ship=ship, zone=zone)


def _move(ship: int, zone: Zone) -> Move:
    return Move(MoveKind.MANEUVER, ship=ship, zone=zone)


def _fire(card: int, ship: int, zone: Zone, target: int, at: int = OPPONENT) -> Move:
    return Move(MoveKind.FIRE, card, ship, target, at, zone)


def _step(
    topic: Topic, stage: Phase | DecisionKind, move: Move, *sentences: str, then: str = ""
) -> Step:
    return Step(topic, stage, move, sentences, then)


# Two of the player's ships are in place already, which saves four taps.
# The one in yellow has no yellow turret, so that a Laser Blast lights up only the red zone.
PLACED = (_place(_SIDE_CRUISER, Zone.YELLOW), _place(_CRUISER, Zone.GREEN))

_SETUP = Round(
    opponent=(
        _place(_THEIR_CRUISER, Zone.YELLOW),
        _place(_THEIR_DESTROYER, Zone.GREEN),
        _place(_THEIR_TINY_SCOUT, Zone.RED),
        _place(_THEIR_SCOUT, Zone.BLUE),
    ),
    steps=(
        _step(
            Topic.DEPLOY,
            DecisionKind.DEPLOY,
            _place(_SCOUT, Zone.RED),
            N_("Four zones shield your command ship %(mine)s, and two are empty: tap the Scout."),
            N_("Any ship may stand in any zone: put this one in red %(red)s."),
        ),
        _step(
            Topic.DEPLOY,
            DecisionKind.DEPLOY,
            _place(_BIG_CRUISER, Zone.BLUE),
            N_("Hull %(hull)s is how much damage destroys a ship: tap the Cruiser, which has 7."),
            N_("Put it in your last empty zone, blue %(blue)s."),
        ),
    ),
)

_FIRST = Round(
    opponent=(
        _move(_THEIR_SCOUT, Zone.YELLOW),
        _fire(_THEIR_LASER, _THEIR_TINY_SCOUT, Zone.RED, _SCOUT, at=PLAYER),
    ),
    while_waiting=N_("The fleet with the least hull goes first, so watch your opponent."),
    steps=(
        _step(Topic.FIRE, Phase.BUILD, END_PHASE, N_("You cannot pay for a ship yet, so go on.")),
        _step(
            Topic.FIRE,
            Phase.MANEUVER,
            END_PHASE,
            N_("It is your turn and your ships stand well, so go on to the attack."),
            then="attack",
        ),
        _step(
            Topic.FIRE,
            Phase.ATTACK,
            _fire(_LASER, _SCOUT, Zone.RED, _THEIR_TINY_SCOUT),
            N_(
                "Turrets decide what a ship fires: your Scout in red has a Laser %(laser)s, "
                "so tap the Laser Blast."
            ),
            N_(
                "Zones decide where it fires: your Scout’s turret is yellow, but it stands in "
                "red %(red)s, so tap their ship in red."
            ),
        ),
        _step(
            Topic.EMPTY_ZONE,
            Phase.ATTACK,
            _fire(_BEAM, _BIG_CRUISER, Zone.BLUE, _THEIR_COMMAND),
            N_(
                "Their blue zone %(blue)s is empty, and your Cruiser in blue has a Beam turret "
                "%(beam)s: tap the Beam Blast."
            ),
            N_("An empty zone opens the command ship %(theirs)s, which you must destroy: tap it."),
        ),
    ),
)

_SECOND = Round(
    opponent=(_move(_THEIR_SCOUT, Zone.BLUE),),
    while_waiting=N_("Each ship fires once a turn, and now it is your opponent’s turn again."),
    steps=(
        _step(
            Topic.DRAW,
            Phase.DISCARD,
            END_PHASE,
            N_("From now on, you begin each turn by filling your hand up to five cards."),
            then="draw",
        ),
        _step(
            Topic.MANEUVER,
            Phase.MANEUVER,
            _move(_CRUISER, Zone.RED),
            N_(
                "Their gap is now in red %(red)s, where you need a stronger ship: "
                "tap your Cruiser in green %(green)s."
            ),
            N_("A ship moves as many zones as its speed %(speed)s: take one step, to red %(red)s."),
        ),
        _step(
            Topic.MANEUVER,
            Phase.MANEUVER,
            END_PHASE,
            N_("A ship that has moved can still fire, so go on to the attack."),
            then="attack",
        ),
        _step(
            Topic.MANEUVER,
            Phase.ATTACK,
            _fire(_BEAM, _CRUISER, Zone.RED, _THEIR_COMMAND),
            N_("A green Beam turret %(beam)s works in any zone, red too: tap the Beam Blast."),
            N_("Their red zone %(red)s is empty, and damage adds up: tap their command ship."),
        ),
    ),
)

_THIRD = Round(
    opponent=(
        Move(MoveKind.PLAY_CARD, _THEIR_REINFORCEMENTS),
        _place(_THEIR_NEW_SHIP, Zone.RED),
        _fire(_THEIR_BEAM, _THEIR_DESTROYER, Zone.GREEN, _COMMAND, at=PLAYER),
    ),
    while_waiting=N_("Your Cruiser has left green %(green)s empty, and your opponent has seen it."),
    steps=(
        _step(
            Topic.DISCARD,
            Phase.DISCARD,
            Move(MoveKind.DISCARD, _MAG),
            N_(
                "None of your ships has a Mag turret %(mag)s, so tap the Mag Blast to be rid of it."
            ),
            N_("The more you discard, the more you draw."),
            then="draw",
        ),
        _step(
            Topic.DISCARD,
            Phase.DISCARD,
            END_PHASE,
            N_("The more you discard, the more you draw."),
            then="draw",
        ),
        _step(
            Topic.BUILD,
            Phase.BUILD,
            Move(MoveKind.BUILD, cards=_PAYMENT),
            N_("Cards with three different symbols %(symbols)s, or three equal ones, buy a ship."),
        ),
        _step(
            Topic.BUILD,
            DecisionKind.PLACE,
            _place(_CARRIER, Zone.GREEN),
            N_("Shield your command ship again: put the new Carrier in green %(green)s."),
        ),
        _step(
            Topic.BUILD,
            Phase.MANEUVER,
            END_PHASE,
            N_("You have no Blast left to fire, so just go on."),
            then="attack",
        ),
    ),
)

_LAST = Round(
    opponent=(_fire(_THEIR_LAST_BEAM, _THEIR_NEW_SHIP, Zone.RED, _SCOUT, at=PLAYER),),
    while_waiting=N_("Stay alert, because some cards are played on your opponent’s turn."),
    steps=(
        _step(
            Topic.ANSWER,
            DecisionKind.RESPOND,
            Move(MoveKind.RESPOND, _EVASION),
            N_("You hold a card that answers a shot: save your Scout with Evasive Action."),
        ),
        _step(
            Topic.DIRECT_HIT,
            Phase.DISCARD,
            END_PHASE,
            N_("Their command ship has only 2 hull left, so draw for your last attack."),
            then="draw",
        ),
        _step(
            Topic.DIRECT_HIT,
            Phase.MANEUVER,
            END_PHASE,
            N_("All their zones are guarded, so go on to the attack and make a gap."),
            then="attack",
        ),
        _step(
            Topic.DIRECT_HIT,
            Phase.ATTACK,
            _fire(_BEAM, _CRUISER, Zone.RED, _THEIR_NEW_SHIP),
            N_("Tap a Beam Blast for your Cruiser in red %(red)s."),
            N_("Tap the ship that guards their red zone %(red)s, though it will survive."),
        ),
        _step(
            Topic.DIRECT_HIT,
            Phase.ATTACK,
            Move(MoveKind.PLAY_CARD, _DIRECT_HIT, _CRUISER, _THEIR_NEW_SHIP, OPPONENT),
            N_("Right after a hit, Direct Hit lets the same ship fire again: play it."),
        ),
        _step(
            Topic.DIRECT_HIT,
            DecisionKind.FOLLOW_UP,
            _fire(_BEAM, _CRUISER, Zone.RED, _THEIR_NEW_SHIP),
            N_("The second shot needs a card too: tap your other Beam Blast."),
            N_("It goes at the same ship, so tap that one again."),
        ),
        _step(
            Topic.SQUADRONS,
            Phase.ATTACK,
            Move(MoveKind.LAUNCH, _FIGHTER, None, _THEIR_COMMAND, OPPONENT, Zone.RED),
            N_("With a Carrier %(carrier)s you can launch squadrons: tap the Fighter."),
            N_("A Fighter attacks in any zone, so send it through the gap at their command ship!"),
        ),
    ),
)

# By the game's round, which is 0 during the deployment.
ROUNDS = (_SETUP, _FIRST, _SECOND, _THIRD, _LAST)
