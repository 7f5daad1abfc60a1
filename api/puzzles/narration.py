"""The daily puzzle in words: its hints, why a try failed, and the result to share."""

from babel.dates import format_date

from api.i18n import N_, locale_of
from api.puzzles.service import PuzzleDay
from api.tables.model.bot_words import BOT_NAMES, bot_name
from api.tables.model.scenario import Attempt
from api.tables.narration.labels import attack_label, label
from api.tables.narration.voice import Voice
from api.tables.views.table import TableView
from engine.moves import END_PHASE, PASS, Move, MoveKind
from engine.puzzles.hints import HINTS, Hint
from engine.puzzles.ideas import Idea
from engine.puzzles.puzzle import Step

_IDEAS = {
    Idea.MINEFIELD: N_("A fleet in a Minefield cannot intercept."),
    Idea.THEFT: N_("Their cards would be of more use in your hand."),
    Idea.BOARDING: N_("A boarded ship leaves a gap behind, and can fire for you."),
    Idea.SCATTER: N_("You need not destroy a ship to get it out of the way."),
    Idea.SWEEP: N_("A minesweeper has work to do first."),
    Idea.COUNTER: N_("They will answer, and you can answer their answer."),
    Idea.CATASTROPHE: N_("Even the smallest hit can end in a catastrophe."),
    Idea.RAM: N_("A ship is a weapon too, even after it has fired."),
    Idea.DECOY: N_("They can stop an attack, so plan on losing one."),
    Idea.SECOND_SHOT: N_("One of your ships can fire twice."),
    Idea.SQUADRON: N_("A squadron’s damage adds to all other damage until the turn ends."),
    Idea.BREACH: N_("Open a zone with no more than it takes, and keep the rest for the target."),
    Idea.FORMATION: N_("Each ship fires once. Bring the right turrets to an empty zone."),
}
_MOST_SHIELDS = 9


def hint_text(hint: Hint, language: str) -> str:
    _ = Voice(language).gettext
    if hint.idea:
        return _(_IDEAS[hint.idea])
    return (
        _("A shortest win, against the best defence:") if hint.number == HINTS else _("Begin so:")
    )


def hint_moves(hint: Hint, language: str) -> list[str]:
    # Only the opponent is ever named, and it is the first bot at its table.
    voice = Voice(language, [bot_name(BOT_NAMES[0], language)] * 2)
    return [_step(voice, step) for step in hint.steps]


def _step(voice: Voice, step: Step) -> str:
    if step.is_attackers:
        return label(voice, step.view, step.decision, step.move)
    cards = step.move.cards if step.move.card is None else [step.move.card]
    player = voice.player(step.decision.seat)
    return voice.gettext(
        "%(player)s answers with %(cards)s", player=player, cards=voice.cards(cards)
    )


def why_failed(table_view: TableView, language: str) -> str | None:
    """None unless the table is a puzzle that its player has lost."""
    attempt, view = table_view.attempt, table_view.view
    if not (attempt and view) or view.winner is None or table_view.seats[view.winner].bot is None:
        return None
    voice = Voice(language, table_view.names)
    if not attempt.turn_ended:
        return voice.gettext("This try was given up.")
    left = voice.gettext("Their command ship survived with %(hull)s hull.", hull=attempt.hull_left)
    return f"{left} {_mistake(voice, attempt)}"


def _mistake(voice: Voice, attempt: Attempt) -> str:
    _ = voice.gettext
    if attempt.bad_formation or attempt.slip is None:
        return _("After your Manoeuvre phase, no attack could win. Think again about that phase.")
    if attempt.slip == END_PHASE:
        return _("You ended your turn while you could still win.")
    if attempt.slip == PASS:
        return _("You could still win, until you passed.")
    return _("You could still win, until this move: %(move)s.", move=_move(voice, attempt.slip))


def _move(voice: Voice, move: Move) -> str:
    """As `label` has it, but for a move whose position has gone."""
    _ = voice.gettext
    if move.kind in (MoveKind.FIRE, MoveKind.LAUNCH):
        return attack_label(voice, move)
    if move.card is not None:
        return _("Play %(card)s", card=voice.card(move.card))
    if move.zone:
        return _("Put %(ship)s in %(zone)s", ship=voice.ship(move.ship), zone=voice.zone(move.zone))
    return _("Use a minesweeper")


def date_of(found: PuzzleDay, language: str) -> str:
    return format_date(found.day, "long", locale_of(language))


def share_text(found: PuzzleDay, link: str, language: str) -> str | None:
    """None until it is solved. It tells nothing of the position."""
    result, voice = found.result, Voice(language)
    if not result.solved:
        return None
    marks = "🛡️" * min(result.tries - 1, _MOST_SHIELDS) + "💥" + "💡" * result.hints
    streak = voice.ngettext("%(count)s day in a row", "%(count)s days in a row", result.streak)
    heading = voice.gettext("Mag Blast puzzle of %(day)s", day=date_of(found, language))
    return f"{heading}\n{marks} {summary(found, language)}\n🔥 {streak}\n{link}"


def summary(found: PuzzleDay, language: str) -> str:
    result, voice = found.result, Voice(language)
    tries = voice.ngettext("%(count)s try", "%(count)s tries", result.tries)
    hints = voice.ngettext("%(count)s hint", "%(count)s hints", result.hints)
    return ", ".join([tries, hints if result.hints else voice.gettext("no hints")])
