"""What the guided game says and points at. static/lessons/lesson.js follows the player's taps."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup, escape

from api.i18n import N_, translations
from api.lessons.plan import DEAL, OPPONENT, PLAYER, ROUNDS, Step, Topic
from api.lessons.rules import is_like, step_for
from api.tables.play.pages.offers import Offer, offers_of
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView
from api.web.rendering import art
from engine.cards import CARDS, COMMAND_CARDS
from engine.moves import DRAW, END_PHASE, PASS, Decision, DecisionKind, MoveKind
from engine.terms import ZONES, Resource, Turret
from engine.view import View

_WATCH = N_("Watch what happens next.")
_NOISE = N_("A silent Blast misses, so pick a noise for this shot and the later ones!")
_GO_ON = N_("There is nothing to choose here, so go on.")


class Tap(NamedTuple):
    selector: str
    sentence: Markup


def lesson_guide(table_view: TableView, view: View, language: str) -> str:
    if view.seat is None or view.outcome:
        return ""
    guide, decision = macros("lessons/scenario", language).guide, table_view.decision
    if decision is None:
        planned = view.round < len(ROUNDS) and ROUNDS[view.round].while_waiting
        return str(guide(table_view, None, _worded(planned or _WATCH, language)))
    if not (step := step_for(view, decision)):
        # A tap usually plays through such a phase, but an undo or a program can stop in it.
        move = next((move for move in (DRAW, END_PHASE) if move in decision.moves), PASS)
        tap = Tap(f'[data-move="{move.key}"]', _worded(_GO_ON, language))
        return str(guide(table_view, None, tap.sentence, [tap]))
    offers = offers_of(view, decision)
    offer = next((offers[move] for move in offers if is_like(move, step.move)), None)
    taps = [
        Tap(selector, _worded(sentence, language))
        for selector, sentence in zip(
            _selectors(step, decision, offer), step.sentences, strict=True
        )
    ]
    if offer and offer.noise and step.topic is Topic.FIRE:
        # Between the card and the target. A noise that is typed or shouted counts too.
        choices = f'[data-weapon="{offer.noise}"], #own-noise.chosen'
        taps.insert(1, Tap(choices, _worded(_NOISE, language)))
    heading = step.topic.number, len(Topic), _worded(step.topic.value, language)
    return str(guide(table_view, heading, taps[0].sentence, taps, offer.may if offer else ()))


def _selectors(step: Step, decision: Decision, offer: Offer | None) -> list[str]:
    """What makes the move, in the order of tapping."""
    phase_button = f'[data-then="{step.then}"]' if step.then else f'[data-move="{END_PHASE.key}"]'
    if offer is None:
        return [phase_button]
    # A lone new ship is picked already.
    ids = offer.steps[1:] if decision.kind is DecisionKind.PLACE else offer.steps
    found = [f"#{each}" for each in ids]
    if found and step.move.card is not None:
        found[0] = f".hand .{CARDS[step.move.card].kind.lower()}"
    if step.move.kind is MoveKind.DISCARD:
        found.append(phase_button)
    elif offer.button:
        found.append(f'[data-offer="{offer.move}"]')
    return found


@cache
def _worded(sentence: str, language: str) -> Markup:
    symbols = {
        **{zone.lower(): art(f"zone-{zone}", zone.lower()) for zone in ZONES},
        **{turret.lower(): art(f"turret-{turret}", turret.lower()) for turret in Turret},
        **{icon: art(f"icon-{icon}") for icon in ("hull", "speed", "carrier")},
        "symbols": Markup().join(art(f"resource-{each}") for each in Resource),
        "mine": art(f"emblem-{COMMAND_CARDS[DEAL.command_ships[PLAYER]].ability}"),
        "theirs": art(f"emblem-{COMMAND_CARDS[DEAL.command_ships[OPPONENT]].ability}"),
    }
    return escape(translations(language).gettext(sentence)) % symbols
