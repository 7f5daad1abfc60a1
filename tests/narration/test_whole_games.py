"""Everything that comes up in seeded random games has its words, in each language."""

import re
from functools import partial
from typing import get_args

import pytest
from msgspec.structs import replace

from api.i18n import LANGUAGES
from api.tables.narration.narrator import Narrator
from api.tables.narration.why_not import why_not
from engine.cards import CARDS
from engine.events import Event
from engine.moves import DecisionKind, MoveKind
from tests.engine.random_games import EVENTFUL_GAMES, RandomGame

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
GAMES = [(number, False) for number in range(14)] + [(n, True) for n in EVENTFUL_GAMES]
UNFINISHED = re.compile(r"[%{}<>]|None(?! of)|  |^[^\w¡¿]|\s$|^$")


def printed(card):
    return None if card is None else (CARDS[card].kind, CARDS[card].resources)


def but_for_twins(move):
    return replace(move, card=printed(move.card), cards=tuple(sorted(map(printed, move.cards))))


def in_each_language(told, narrators, say, *about):
    """What reads the same in English is the same sentence, so the others say it only once."""
    english = say(narrators["en"], *about)
    if english not in told:
        told[english] = [say(narrator, *about) for narrator in narrators.values()]
    return told[english]


def refusal(narrator, view, decision, card):
    return why_not(view, decision, card, narrator.language)


def tell_choices(tell, view, decision):
    moves = decision.moves if decision else ()
    for card in {*view.hand} - {card for move in moves for card in (move.card, *move.cards)}:
        tell(refusal, view, decision, card)
    if decision:
        tell(Narrator.prompt, view, decision)
    labels = {}
    for move in moves:
        for label in enumerate(tell(Narrator.move, view, decision, move)):
            first = labels.setdefault(label, move)
            assert first is move or but_for_twins(first) == but_for_twins(move)


@pytest.mark.slow
def test_random_games_are_told_in_full():
    event_types, decision_kinds, move_kinds, told = set(), set(), set(), {}
    for number, variants in GAMES:
        random_game = RandomGame(number, 0 if variants else 0.0005, variants)
        game, names = random_game.game, NAMES[: random_game.players]
        command_ships = [fleet.command_ship.id for fleet in game.view().fleets] * (number % 2)
        narrators = {each: Narrator(each, names, command_ships) for each in LANGUAGES}
        tell = partial(in_each_language, told, narrators)
        for events in random_game:
            event_types.update(map(type, events))
            for event in {event.seen_by(seat) for event in events for seat in (0, None)}:
                tell(Narrator.event, event)
            for seat in {0, *game.waiting_for()}:
                view, decision = game.view(seat), game.decision(seat)
                tell_choices(tell, view, decision)
                if decision:
                    decision_kinds.add(decision.kind)
                    move_kinds.update(move.kind for move in decision.moves)
    assert event_types == set(get_args(Event))
    assert (decision_kinds, move_kinds) == (set(DecisionKind), set(MoveKind))
    assert [text for texts in told.values() for text in texts if UNFINISHED.search(text)] == []
