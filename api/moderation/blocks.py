"""Whom each player never wants to be matched with. Nobody can tell that they are blocked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct, field

from api import bounds
from api.i18n import N_
from api.moderation.sayings import Person
from api.players.documents import PlayerDocuments
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.formats import Decoder, Stored
from api.storage.keys import player_document
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.model import words
from api.tables.storage.repository import TableRepository

KEY = partial(player_document, "blocks")


class Block(Struct, frozen=True):
    id: str
    # A reference to the name at the table where they were blocked, so it goes with their words.
    name: str
    at: int


class BlockList(Stored):
    # By the blocked player's id, which is never shown.
    blocks: dict[str, Block] = field(default_factory=dict)


_read_list = Decoder(BlockList)


class BlockView(NamedTuple):
    id: str
    name: str
    at: int


class Blocks:
    def __init__(
        self, connection: RedisConnection, tables: TableRepository, rate_limiter: RateLimiter
    ) -> None:
        self._lists = PlayerDocuments(connection, KEY, BlockList)
        self._tables = tables
        self._rate_limiter = rate_limiter

    async def blocked_by(self, player: str) -> set[str]:
        with ignoring(RefusalCode.UNREADABLE):
            return set((await self._lists.read(player)).blocks)
        return set()

    async def apart(self, players: Sequence[str]) -> list[tuple[str, str]]:
        """The pairs among these in which one has blocked the other."""
        stored = await self._lists.connection.pipeline(*(("GET", KEY(p)) for p in players))
        pairs, waiting = [], set(players)
        for player, data in zip(players, stored, strict=True):
            with ignoring(RefusalCode.UNREADABLE):
                blocked = _read_list(data).blocks if data else ()
                pairs += [(player, other) for other in blocked if other in waiting]
        return pairs

    async def mine(self, caller: Caller) -> list[BlockView]:
        """Newest first."""
        blocks = list((await self._lists.read(caller.signed_in().id)).blocks.values())
        names = {block.name for block in blocks if words.is_reference(block.name)}
        known = await self._tables.words.look_up(names, {})
        return [BlockView(b.id, words.text_of(b.name, known), b.at) for b in reversed(blocks)]

    async def add(self, caller: Caller, person: Person) -> None:
        # A latecomer's name is their profile's, and the blocker must not be shown later ones.
        is_live = person.name == words.name_of_player(person.player)
        name = words.ANONYMOUS if is_live else person.name
        block = Block(caller.attempt.random("block")[:8].hex(), name, now_ms())

        def add(stored: BlockList) -> None:
            stored.blocks.setdefault(person.player, block)
            if len(stored.blocks) > bounds.MAX_BLOCKS:
                message = N_(
                    "You have blocked %(most)s players. Unblock one in your profile first."
                )
                raise Refused(RefusalCode.RATE_LIMITED, message, most=bounds.MAX_BLOCKS)

        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, caller.signed_in().id)
        await self._lists.change(caller.signed_in().id, add)

    async def remove(self, caller: Caller, block_id: str) -> None:
        def remove(stored: BlockList) -> None:
            stored.blocks = {key: b for key, b in stored.blocks.items() if b.id != block_id}

        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, caller.signed_in().id)
        await self._lists.change(caller.signed_in().id, remove)
