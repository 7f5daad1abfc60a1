"""The options that change the rules, each declared once, with its English words.

The lobby's form, the GraphQL types, the simulator's flags and the gym's arguments are made from
these declarations. What an option does to the game is in variant.py.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict

from engine.terms import Term

MIN_ROUNDS = 2
MAX_ROUNDS = 10


class Choice(Term):
    """An enum whose members are written as their name, their label and their explanation."""

    label: str
    explanation: str

    def __new__(cls, name: str, label: str = "", explanation: str = "") -> Self:
        member = str.__new__(cls, name)
        member._value_, member.label, member.explanation = name, label, explanation
        return member


class Limits(NamedTuple):
    least: int
    most: int
    refusal: str


@dataclass
class Option:
    """Describes a field, inside `Annotated`. A `Choice` needs only the label."""

    label: str
    # The flag's help. It is the docstring of a `Choice`.
    about: str = ""
    # The values on offer, each with its label and its explanation.
    choices: Mapping[Any, tuple[str, str]] = field(default_factory=dict)
    # The range of a number, which a program may set to values that are not on offer.
    limits: Limits | None = None
    # GraphQL's descriptions, where `about` and "X by default." would say too little.
    as_output: str = ""
    as_input: str = ""
    # Whether it is our own invention, and so no part of the printed game.
    variant: bool = False
    # Whether the simulator has a flag for it.
    flag: bool = True
    # `options_in` takes these two from the field.
    type: Any = None
    default: Any = None

    @property
    def is_choice(self) -> bool:
        return isinstance(self.default, Choice)


class Targeting(Choice):
    """Whom Blasts, rams and squadrons may attack."""

    ANYONE = "ANYONE", "Anyone", "Blasts, rams and squadrons may be aimed at any opponent."
    LEFT = (
        "LEFT",
        "Only to the left",
        "Blasts, rams and squadrons reach only the next player in turn.",
    )
    NEIGHBOURS = (
        "NEIGHBOURS",
        "Only neighbours",
        "Blasts, rams and squadrons reach only the players beside you.",
    )


class ResponseMode(Choice):
    """Who is asked whether to answer a card."""

    QUICK = "QUICK", "Quick", "Only those who can answer a card are asked, so a pause is a tell."
    SEALED = "SEALED", "Sealed", "Everyone with a hand is asked about each card, so nothing shows."


class NoiseRule(Choice):
    """Whether a Blast needs a shooting noise."""

    REQUIRED = "REQUIRED", "Required", "A Blast misses unless you make its shooting noise."
    OFF = "OFF", "Not required", "A Blast hits with or without a shooting noise."


class CardSet(Choice):
    """Which figures the command ships have."""

    CLASSIC = "CLASSIC", "Classic", "Every card has the figures of the third edition."
    BALANCED = "BALANCED", "Balanced", "The command ships are retuned to even out their chances."


class Deal(Choice):
    """How the ships are dealt, and who starts."""

    RANDOM = (
        "RANDOM",
        "As it falls",
        "Everyone gets six ships by chance, and the weakest fleet starts.",
    )
    EVEN = "EVEN", "Even", "Everyone gets about as much hull, and the lot decides who starts."


class OpeningRule(Choice):
    """Whether command ships are safe in round one."""

    OPEN_FIRE = "OPEN_FIRE", "Open fire", "Command ships can be attacked from the first turn."
    TRUCE = "TRUCE", "Truce", "Nothing can harm a command ship in round one."


class Ending(Choice):
    """How a game is won."""

    LAST_STANDING = "LAST_STANDING", "Last one left", "Lose your command ship and you are out."
    POINTS = (
        "POINTS",
        "Most points",
        "Score the hull that you destroy. A lost command ship comes back.",
    )


class Preparation(Choice):
    """When the players discard, draw, build and manoeuvre."""

    IN_TURN = "IN_TURN", "In turn", "Each player plays a whole turn while the others wait."
    TOGETHER = (
        "TOGETHER",
        "All at once",
        "Everyone prepares at once and in secret. Then the attacks follow one by one.",
    )


class Commanders(Choice):
    """How the players get their command ships."""

    DEALT = "DEALT", "Dealt", "Everyone keeps the command ship that they are dealt."
    CHOSEN = "CHOSEN", "Chosen", "Everyone chooses between their dealt command ship and a spare."


_ENDING = Option("Who wins", "How the game is won.", variant=True)
_ROUNDS = Option(
    "Rounds",
    "The length of a game for points. By the number of seats if left out.",
    choices={
        count: (str(count or "By table size"), "How long a game for points lasts.")
        for count in (None, *range(MIN_ROUNDS, MAX_ROUNDS + 1))
    },
    limits=Limits(MIN_ROUNDS, MAX_ROUNDS, "A game for points takes %(least)s to %(most)s rounds."),
    as_output="The length of a game for points; null for the usual one. See `Game.lastRound`.",
    as_input="2 to 10; it counts only with `ending: POINTS`. By default 8 for two players, 6 for "
    "three, 5 for four and 4 for more. An explicit null goes back to that.",
    variant=True,
)
_TEAMS = Option(
    "Teams",
    "Whether the even seats play against the odd ones.",
    choices={
        False: ("No teams", "Everyone plays for themselves."),
        True: ("Two teams", "Two equal teams in alternate seats, for 4, 6 or 8 players."),
    },
    as_input="Two teams in alternate seats, for 4, 6 or 8 players; false by default. "
    "`moveSeat` changes sides.",
    variant=True,
)


class Rules(Struct, frozen=True, cache_hash=True):
    """The defaults are the printed game. Stored games rely on them, so they never change."""

    targeting: Annotated[Targeting, Option("Targets")] = Targeting.ANYONE
    responses: Annotated[ResponseMode, Option("Answers", flag=False)] = ResponseMode.QUICK
    noise: Annotated[NoiseRule, Option("Shooting noise", flag=False)] = NoiseRule.REQUIRED
    card_set: Annotated[CardSet, Option("Card set")] = CardSet.CLASSIC
    deal: Annotated[Deal, Option("Deal", variant=True)] = Deal.RANDOM
    opening: Annotated[OpeningRule, Option("Round one", variant=True)] = OpeningRule.OPEN_FIRE
    ending: Annotated[Ending, _ENDING] = Ending.LAST_STANDING
    # `Game.start` fills in the usual number, if a game for points has none.
    rounds: Annotated[int | None, _ROUNDS] = None
    teams: Annotated[bool, _TEAMS] = False
    preparation: Annotated[Preparation, Option("Preparation", variant=True)] = Preparation.IN_TURN
    commanders: Annotated[Commanders, Option("Command ships", variant=True)] = Commanders.DEALT


def options_in(kind: type[Rules]) -> dict[str, Option]:
    """The declaration of each field, completed from the field's type and default."""
    options, hints = {}, get_type_hints(kind, include_extras=True)
    for name, default in asdict(kind()).items():
        annotation, option = get_args(hints[name])
        option.type, option.default = annotation, default
        if option.is_choice:
            option.about = option.about or annotation.__doc__
            option.choices = {each: (each.label, each.explanation) for each in annotation}
        options[name] = option
    return options


RULE_OPTIONS = options_in(Rules)
