"""People's words as they are stored, beside the table where they were written."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from api.players.guests import read_player
from api.storage import keys
from api.storage.connection import Argument, RedisConnection
from api.storage.formats import StrictDecoder, encode
from api.tables.model import words
from api.tables.model.table import Table
from api.tables.model.words import Word, Words

_decode_word = StrictDecoder[Word](Word)


def encode_words(written: Mapping[str, Word], erased: Iterable[str]) -> list[Argument]:
    """As a commit takes them: each field, and then its value. An empty one is deleted."""
    changes = {each: encode(word) for each, word in written.items()} | dict.fromkeys(erased, b"")
    return [part for each, data in changes.items() for part in (words.place_of(each)[1], data)]


def writers_at(table: Table, known: Words) -> set[str]:
    """The players of whom the table may have words."""
    seated = {p for seat in table.seats for p in (seat.player, *seat.former_players) if p}
    return seated | {word.player for word in known.values() if word}


class WordReader:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def look_up(
        self, references: Collection[str], known: Words, written: Words | None = None
    ) -> Words:
        """`known` itself if it has them all. Otherwise just those that were asked for.

        `written` are the words that a commit is about to store.
        """
        if all(each in known for each in references):
            return known
        known = {**known, **(written or {})}
        found, missing = {}, defaultdict(list)
        for reference in references:
            if reference in known:
                found[reference] = known[reference]
            else:
                table_id, field = words.place_of(reference)
                missing[table_id].append(field)
        for player in missing.pop("", ()):
            name = await self._name_of(player)
            found[words.name_of_player(player)] = Word(player, name) if name else None
        for table_id, fields in missing.items():
            stored = await self._connection.command("HMGET", keys.table(table_id).words, *fields)
            for field, data in zip(fields, stored, strict=True):
                found[words.reference(table_id, field)] = _decode_word(data) if data else None
        return found

    async def written_at(self, table_id: str) -> dict[str, Word]:
        """All the texts that were written at a table, by reference."""
        stored = await self._connection.command("HGETALL", keys.table(table_id).words)
        return {
            words.reference(table_id, field.decode(errors="replace")): _decode_word(data)
            for field, data in stored.items()
        }

    async def drop(self, table_id: str, player: str) -> None:
        """Deletes a player's words outside a commit, for a table that cannot be read."""
        stored = await self.written_at(table_id)
        if own := [words.place_of(each)[1] for each in stored if stored[each].player == player]:
            await self._connection.command("HDEL", keys.table(table_id).words, *own)

    async def names_of(self, players: Iterable[str]) -> dict[str, str]:
        """Without the players who are gone."""
        return {player: name for player in players if (name := await self._name_of(player))}

    async def _name_of(self, player: str) -> str | None:
        """Unlike the player's own requests, reading the profile here does not renew it."""
        profile = await self._connection.command("GET", keys.player(player))
        return read_player(profile).name if profile else None
