"""Who has been at a table and what they said, hidden or not. None of it is about anyone's cards."""

from enum import auto
from typing import NamedTuple

from api.tables.model import words
from api.tables.model.cursors import Cursor
from api.tables.model.events import ChatSaid, NoiseRecorded
from api.tables.model.hiding import hidden
from api.tables.model.table import Table
from api.tables.model.words import Word
from api.tables.play.recordings import CAPTION
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import Snapshot
from engine.events import BlastFired
from engine.terms import Term

# Latecomers have no author number yet, so theirs are counted from here.
_FIRST_LATECOMER = 1_000_000


class Subject(Term):
    """What a report is about."""

    PLAYER = auto()
    NAME = auto()
    MESSAGE = auto()
    NOISE = auto()


class Saying(NamedTuple):
    cursor: Cursor
    subject: Subject
    author: int
    player: str
    text: str
    is_hidden: bool
    # Where the text is stored. A noise that was only shouted has none.
    reference: str
    # The reference of its writer's name, if the event has one.
    name: str
    recording: str = ""


class Person(NamedTuple):
    author: int
    player: str
    # The reference of their name. It is plain text once the name has been hidden.
    name: str
    seat: int | None = None


async def sayings_at(
    repository: TableRepository, snapshot: Snapshot, start: int = 0, stop: int | None = None
) -> list[Saying]:
    """People's messages and noises in this part of the log, oldest first."""
    table = snapshot.table
    stop = table.log_length if stop is None else stop
    entries = await repository.entries(snapshot, max(0, start), stop)
    known = await texts_of(repository, words.references_in_log(entries))
    players = {person.seat: person for person in people_at(table, [])}
    found, recording = [], ""
    for cursor, event in entries:
        if isinstance(event, NoiseRecorded):
            recording = event.recording
        elif isinstance(event, ChatSaid | BlastFired):
            is_chat = isinstance(event, ChatSaid)
            stored = (event.message if isinstance(event, ChatSaid) else event.noise) or ""
            subject = Subject.MESSAGE if is_chat else Subject.NOISE
            if stored in known:
                (word, is_hidden), author = known[stored], words.author_of(stored)
                name = event.name if isinstance(event, ChatSaid) else ""
                said = word.player, word.text, is_hidden, stored, name, recording
                found.append(Saying(cursor, subject, author, *said))
            elif recording and isinstance(event, BlastFired) and (by := players.get(event.seat)):
                shouted = by.player, CAPTION, False, "", by.name, recording
                found.append(Saying(cursor, subject, by.author, *shouted))
            recording = ""
    return found


async def texts_of(
    repository: TableRepository, references: set[str]
) -> dict[str, tuple[Word, bool]]:
    """Each that still exists, and whether it is hidden."""
    references = set(filter(words.is_reference, references))
    shown = await repository.words.look_up(references, {})
    hidden_ones = {hidden(each) for each in references if not shown[each]}
    kept = await repository.words.look_up(hidden_ones, {})
    found = {each: shown[each] or kept[hidden(each)] for each in references}
    return {each: (word, not shown[each]) for each, word in found.items() if word}


def people_at(table: Table, sayings: list[Saying]) -> list[Person]:
    """Those with a seat, those who wait for one, and those who were removed or spoke and left."""
    seats = {seat.author: number for number, seat in enumerate(table.seats)}
    people = {s.author: Person(s.author, s.player, s.name) for s in sayings if s.name}
    people |= {r.author: Person(r.author, r.player, r.name) for r in table.removed}
    people |= {s.author: Person(s.author, s.player, s.name) for s in table.seats if s.player}
    for each in table.latecomers:
        author = _FIRST_LATECOMER + each.id
        people[author] = Person(author, each.player, words.name_of_player(each.player))
    return [people[author]._replace(seat=seats.get(author)) for author in sorted(people)]
