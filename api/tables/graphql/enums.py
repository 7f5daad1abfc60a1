"""The game's enums as GraphQL knows them. Importing this module declares them."""

from collections.abc import Callable, Mapping
from typing import Any

import strawberry
from strawberry.utils.str_converters import to_camel_case

from api.refusals import RefusalCode
from api.tables.model.events import Absence
from api.tables.model.options import OPTIONS
from api.tables.model.scenario import ScenarioKind
from api.tables.model.standing_answers import StandingAnswer
from api.tables.model.table import BotPace, Status
from api.tables.narration.names import explain, term
from engine import terms
from engine.moves import DecisionKind, MoveKind
from engine.presets import PRESET_FIELDS, Preset


def declare_enum(
    enum: Any,
    description: str,
    values: Mapping[str, str] | Callable[[Any, str], str],
    name: str | None = None,
) -> None:
    strawberry.enum(enum, name=name, description=description)
    for value in enum.__strawberry_definition__.values:
        value.description = (
            values(enum[value.name], "en") if callable(values) else values[value.name]
        )


declare_enum(terms.Zone, "The four zones around a command ship, clockwise.", term)
declare_enum(terms.Phase, "Where a game or a turn stands.", explain)
declare_enum(terms.Turret, "A turret fires the Blast of the same name.", term)
declare_enum(terms.Resource, "A symbol on an action card, which pays for ships.", term)
declare_enum(terms.ShipClass, "The classes of fleet ship.", term)
declare_enum(terms.Ability, "The command ships, each with its ability.", term)
declare_enum(terms.CardKind, "The kinds of action card.", term)
for _option in OPTIONS.values():
    if _option.is_choice:
        declare_enum(_option.type, _option.type.__doc__, explain)
*_others, _last = (f"`{to_camel_case(name)}`" for name in PRESET_FIELDS)
declare_enum(Preset, f"A format: it sets {', '.join(_others)} and {_last}.", explain)
declare_enum(terms.BotLevel, "How well a bot plays.", explain)
declare_enum(
    terms.Deck,
    "One of the three draw piles.",
    {"COMMAND": "Command ships.", "SHIP": "Fleet ships.", "ACTION": "Action cards."},
)
declare_enum(
    terms.Arrival,
    "Why a ship is placed after setup.",
    {
        "BUILT": "It was drawn for resources or Reinforcements.",
        "SALVAGED": "Tri-Bot bought it from the discard pile.",
        "BOARDED": "A Boarding Party took it from another fleet.",
        "REDEPLOYED": "Its fleet is coming back, in a game for points.",
        "SCATTERED": "A Concussive Blast threw it about in its own fleet.",
    },
)
declare_enum(
    terms.Termination,
    "Why a game ended.",
    {
        "ELIMINATION": "The last opponent's command ship was destroyed.",
        "CONCESSION": "The last opponent conceded.",
        "POINTS": "The last round of a game for points was played.",
    },
)
declare_enum(
    Status,
    "How far a table has got.",
    {"OPEN": "Seats can be taken.", "PLAYING": "The game is on.", "FINISHED": "Someone has won."},
    name="TableStatus",
)
declare_enum(
    Absence,
    "Why a stand-in bot holds a player's seat.",
    {
        "LEFT": "They left the table.",
        "IDLE": "They ran out of time in two turns in a row.",
        "AWAY": "They had gone, and the others did not wait for them.",
        "REMOVED": "They were removed from the game, and cannot come back to it.",
        "PUZZLE": "A bot played the game up to the puzzle's position.",
    },
)
declare_enum(
    DecisionKind,
    "What a decision is about.",
    {
        "DEPLOY": "Put a ship into an empty zone: during setup, or when your fleet comes back.",
        "TURN": "Act in a phase of your turn, or end it.",
        "PLACE": "Choose a zone for a ship.",
        "TAKE": "Take a piece or pass: your spare command ship, or a Blast for the Overseers.",
        "FOLLOW_UP": "Use your Direct Hit, or let it go.",
        "RESPOND": "Answer the top card of the stack, or pass.",
    },
)
declare_enum(
    StandingAnswer,
    "When a player is asked about other players' cards. Otherwise the server passes for them.",
    {
        "ALWAYS_ASK": "Whenever the rules ask them. The default, but for people in a game for "
        "points.",
        "WHEN_TARGETED": "Only if a card would reach a fleet or cancel a card of their own side.",
        "NOT_UNTIL_MY_TURN": "Not at all, until their turn begins. See `canPassUntilMyTurn`.",
    },
)
declare_enum(
    BotPace,
    "How fast bots play against one person.",
    {
        "BRISK": "Their pauses and thoughts shrink, so that no wait is longer than 10 seconds.",
        "STEADY": "They always take `botPauseSeconds`, and their full time to think.",
    },
)
declare_enum(
    MoveKind,
    "What a move does.",
    {
        "PLACE_SHIP": "Put `ship` into `zone`.",
        "DISCARD": "Discard `card`.",
        "DRAW": "Draw up to five cards, which ends the phase.",
        "BUILD": "Pay `cards` for a ship.",
        "MANEUVER": "Move `ship` to `zone`.",
        "FIRE": "Fire `card` from `ship` at `target`, or ram. Send a noise with it.",
        "LAUNCH": "Send the squadron `card` at `target`.",
        "PLAY_CARD": "Play any other `card` in your own turn.",
        "SWEEP": "Have `ship` clear the hazard in `cards` from the fleet at `seat`.",
        "USE_ABILITY": "Use your command ship's ability.",
        "TAKE_CARD": "Take `card` from the discard pile, or the spare command ship in `target`.",
        "RESPOND": "Answer the top card of the stack with `card`.",
        "PASS": "Decline to answer, to follow up or to take more.",
        "END_PHASE": "Go on to the next phase, or end the turn.",
    },
)
declare_enum(
    RefusalCode,
    "Why a request was turned down.",
    {
        "UNAUTHENTICATED": "There was no token, or it is unknown or has expired.",
        "NOT_FOUND": "There is no such table, tournament, transfer code or club to be seen.",
        "NOT_SEATED": "The caller has no seat at the table, or has not joined.",
        "NOT_HOST": "Only the host, the organiser or whoever sets the date may do this.",
        "INVALID_INPUT": "An argument is malformed or out of bounds.",
        "TABLE_FULL": "All eight seats are taken, or the tournament is full.",
        "TOO_FEW_PLAYERS": "A game needs two seats, and a tournament four players.",
        "ALREADY_STARTED": "This can be done only before the game or the round starts.",
        "STALE_DECISION": "That is not the caller's current decision, or they have none.",
        "ILLEGAL_MOVE": "The move is not one of the decision's, or cannot be undone.",
        "RATE_LIMITED": "Too much, or too fast.",
        "UNAVAILABLE": "Storage did not answer, and the outcome is unknown. Retry.",
        "REMOVED": "A host, founder or organiser has removed the caller, and not let them back.",
        "PLAYER_PRESENT": "The seat's player is online, or has not been away for long enough.",
        "NOT_FOUNDER": "Only the club's founder may do this.",
        "PAUSED": "The game is paused. Send the move again once `Table.pause` is null.",
        "BANNED": "The site's operator has banned the caller, or their address.",
        "CLUB_CLOSED": "The club takes no new members: it is closed, or full.",
        "NOT_FINISHED": "This can be done only after the game, or the tournament's round.",
        "UNREADABLE": "The stored table is damaged, or from a newer version of the server.",
    },
)
declare_enum(
    ScenarioKind,
    "What a table with a scripted opponent is for.",
    {"LESSON": "The guided game, which takes only its own moves.", "PUZZLE": "A daily puzzle."},
)
