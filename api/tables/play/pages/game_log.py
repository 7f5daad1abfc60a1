"""The log's lines. Each carries the effect that the page plays when it arrives."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from api.i18n import translations
from api.tables.model.cursors import Entry
from api.tables.model.events import ChatSaid, LogEvent, NoiseRecorded
from api.tables.model.words import NAME_FIELDS
from api.tables.narration.highlights import announcement
from api.tables.narration.narrator import Narrator, is_minor, retold
from api.tables.narration.recap import victim_of
from api.tables.narration.voice import Voice
from api.tables.play.pages.effects import actor_of, duel_of, effect_of, verdict_of
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView
from api.web.rendering import player_name
from engine import events
from engine.bots.base import RECENT_EVENTS
from engine.cards import CARDS, SHOTS, SQUADRONS
from engine.highlights.race import announcements

_HEADINGS = (events.PreparationStarted, events.TurnStarted, events.GameEnded)
_ROUTINE = (events.CardsDrawn, events.CardDiscarded, events.ResourcesPaid, events.ShipMoved)
_ATTACKS = SHOTS | SQUADRONS


class Line(NamedTuple):
    cursor: int
    event: LogEvent
    # None for a chat message.
    sentence: Markup | None


class _Cast(NamedTuple):
    """All that a line depends on besides its event. Names and command ships are by seat."""

    language: str
    names: tuple[str, ...]
    ships: tuple[int, ...]


async def recent(table_view: TableView, after: int = 0) -> list[Entry]:
    """A page gets no more of the events that it has missed than are kept in memory."""
    return await table_view.events(max(after, table_view.cursor - RECENT_EVENTS))


def lines(table_view: TableView, entries: Sequence[Entry]) -> str:
    html, recording, answer = [], "", None
    cast = _Cast(table_view.language, table_view.names, table_view.command_ships)
    view, attempt = table_view.view, table_view.attempt
    news = announcements(view, [entry.event for entry in entries]) if view else {}
    for index, (_, event) in enumerate(entries):
        if isinstance(event, NoiseRecorded):
            recording = event.recording
        elif isinstance(event, events.CardResolved):
            answer = event.card
        elif not (is_minor(event) or isinstance(event, ChatSaid)):
            if attempt and (own := retold(event, attempt)):
                html.append(f"<p>{_sentence(event, cast, own)}</p>")
            else:
                html.append(_line(event, recording, answer, cast))
            recording, answer = "", None
        if index in news:
            text = announcement(Voice(cast.language, cast.names), news[index])
            text = _with_faces(text, cast)
            html.append(f'<p class="announced" data-effect="announce">{text}</p>')
    return "".join(html)


def told(table_view: TableView, entries: Sequence[Entry]) -> list[Line]:
    """Log and chat together, without effects, and without the messages of the muted."""
    cast, found = _Cast(table_view.language, table_view.names, table_view.command_ships), []
    for entry in entries:
        if not isinstance(event := entry.event, ChatSaid):
            sentence = _sentence(event, cast, retold(event, table_view.attempt))
            found.append(Line(entry.cursor.position, event, sentence))
        elif event.message:
            found.append(Line(entry.cursor.position, event, None))
    return found


def _sentence(event: LogEvent, cast: _Cast, instead: str | None = None) -> Markup:
    own = [getattr(event, field) for field in NAME_FIELDS if hasattr(event, field)]
    sentence = Narrator(*cast).event(event, instead)
    return _with_faces(sentence, cast, own)


def _with_faces(sentence: str, cast: _Cast, own: Sequence[str] = ()) -> Markup:
    """Players' names get their faces. They keep their direction, and are not translated."""
    names, faces = cast.names, _faces(cast)
    parts = _name_pattern((*names, *own)).split(sentence)
    parts[::2] = map(escape, parts[::2])
    parts[1::2] = [faces[names.index(n)] if n in names else player_name(n) for n in parts[1::2]]
    return Markup("".join(parts))


@lru_cache(maxsize=1024)
def _faces(cast: _Cast) -> list[Markup]:
    """By seat. Before the game, nobody has a command ship or a colour."""
    player = macros("tables/play/players", cast.language).player
    return [
        player(seat, name, cast.ships[seat]) if cast.ships else player_name(name)
        for seat, name in enumerate(cast.names)
    ]


@lru_cache(maxsize=1024)
def _name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({longest_first or '(?!)'})(?!\w)")


@lru_cache(maxsize=2048)
def _line(event: LogEvent, recording: str, answer: int | None, cast: _Cast) -> str:
    verdict = verdict_of(event, answer)
    verdict = verdict and translations(cast.language).gettext(verdict)
    look, pictures = _look(event, verdict, cast)
    attributes = {
        "class": look,
        "data-effect": effect_of(event, cast.ships, answer),
        "data-duel": duel_of(event, cast.ships),
        "data-verdict": verdict,
        "data-by": actor_of(event),
        "data-on": victim_of(event),
        "data-noise": event.noise if isinstance(event, events.BlastFired) else None,
        "data-recording": recording,
    }
    written = "".join(
        [
            f' {name}="{escape(value)}"'
            for name, value in attributes.items()
            if value not in (None, "")
        ]
    )
    content: str = _sentence(event, cast)
    if pictures:
        content = (
            f'<span class="told">{content}</span>'
            f'<span class="pictures" aria-hidden="true">{pictures.strip()}</span>'
        )
    return f"<p{written}>{content}</p>"


def _look(event: LogEvent, verdict: str | None, cast: _Cast) -> tuple[str, str]:
    """A line's class, and the pictures that stand for its sentence."""
    draw = macros("tables/play/log", cast.language)
    match event:
        case events.BlastFired() | events.BlastMissed() | events.SquadronLaunched():
            faces, noise = _faces(cast), getattr(event, "noise", None)
            attacker, defender = faces[event.seat], faces[event.target_seat]
            shot = draw.shot(attacker, event.card, noise, defender, event.target)
            return "shot", f"{shot} {draw.verdict(verdict)}" if verdict else shot
        case events.CardAnswered() if CARDS[event.against].kind in _ATTACKS:
            return "result", draw.answer(event.seat, cast.ships[event.seat], event.card)
        case events.CardCancelled() if CARDS[event.card].kind in _ATTACKS:
            return "result", draw.verdict(verdict)
        case events.ShipHit():
            return "result", draw.damage(event.damage)
        case events.ShipDestroyed():
            own = event.owner == event.seat
            return "result", draw.destroyed(event.owner, cast.ships[event.owner], own)
        case events.PointsScored():
            return "result", draw.points(event.points)
    if isinstance(event, _HEADINGS):
        return "heading", ""
    return "routine" if isinstance(event, _ROUTINE) else "", ""
