"""Hiding people's words from everyone, without losing them.

A hidden text moves to a reference that no table and no event holds. So every page and query treats
it as deleted, while a report or the operator can still read it, and forgetting its writer finds it.
"""

from collections.abc import Collection

from msgspec.structs import replace

from api.tables.model.transaction import TableTransaction
from api.tables.model.words import ANONYMOUS, Words

_MARK = "~"


def hidden(reference: str) -> str:
    return reference + _MARK


def hide(tx: TableTransaction, stored: Words, references: Collection[str]) -> None:
    """`stored` is all that was written at this table. Other tables' words are only read again."""
    for reference in references:
        if not reference.endswith(_MARK) and (word := stored.get(reference)):
            tx.erased.add(reference)
            tx.written[hidden(reference)] = word
    tx.table.erasures += 1
    for seat in tx.table.seats:
        if seat.name in tx.erased:
            seat.name = tx.free_name(ANONYMOUS, seat)


def hide_in_score(tx: TableTransaction, player: str) -> None:
    """The evening's score would fall back on a name from another table."""
    if evening := tx.table.evening:
        score = [
            replace(s, name=ANONYMOUS) if player in (s.key, *s.also) else s for s in evening.score
        ]
        tx.table.evening = replace(evening, score=tuple(score))
