"""The one list of what is stored. Erasure, export, backups and the page about it follow from it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import msgspec

from api import throttle
from api.i18n import N_
from api.players.guests import Caller, Guests
from api.players.store import PlayerStore
from api.refusals import RefusalCode, Refused
from api.storage import keys
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.storage.authors import AuthorStore

EXPORT_FORMAT = 1


class Lifetime:
    def __init__(self, sentence: str, **seconds: float) -> None:
        """`sentence` is marked with N_. Each of its placeholders is a duration."""
        self.sentence, self.seconds = sentence, seconds


WITH_PLAYER = Lifetime(N_("As long as your profile."))


@dataclass(frozen=True, kw_only=True)
class DataKind:
    # Its part of an export has this name.
    name: str
    # For players, marked with N_.
    description: str
    lifetime: Lifetime
    # What `keys.name_of` gives for its keys. The tests fail if Redis holds any other.
    key_names: str = ""
    # Further keys, made from a player's id. They are renewed and deleted with the player.
    player_keys: Sequence[Callable[[str], str]] = ()
    # What is the caller's own, as anything that msgspec can encode.
    export: Callable[[Caller], Awaitable[object]] | None = None
    # It may be run again after a failure.
    erase: Callable[[Caller], Awaitable[None]] | None = None
    # False for what is worthless a little later, or holds an address.
    backed_up: bool = True
    # The names of keys that change in one commit, and that a backup so reads at one moment.
    # They differ only in these names, and the others exist only beside the first.
    together: str = ""

    @property
    def all_key_names(self) -> set[str]:
        return {*self.key_names.split(), *(keys.name_of(key("id")) for key in self.player_keys)}

    @property
    def is_erased(self) -> bool:
        return bool(self.erase or self.player_keys)


class StoredData:
    def __init__(
        self, guests: Guests, players: PlayerStore, rate_limiter: RateLimiter, authors: AuthorStore
    ) -> None:
        self.kinds: list[DataKind] = []
        self.migrations: list[Callable[[], Awaitable[None]]] = []
        self.on_forgotten: list[Callable[[], None]] = []
        self._guests = guests
        self._players = players
        self._rate_limiter = rate_limiter
        self._authors = authors

    def add(self, kind: DataKind) -> None:
        """A kind is erased before those that were added earlier, so it may still read them."""
        self.kinds.append(kind)
        self._players.own_keys += kind.player_keys

    async def export(self, caller: Caller) -> bytes:
        """JSON. A part that is damaged says so, and does not keep the others back."""
        player = await self._guests.current(caller)
        await self._rate_limiter.spend(Rate.EXPORTS_BY_PLAYER, player.id)
        await throttle.begin_long_work()
        await self._migrate()
        parts: dict[str, object] = {"format": EXPORT_FORMAT}
        for kind in self.kinds:
            try:
                if kind.export:
                    parts[kind.name] = await kind.export(caller._replace(player=player))
            except Refused as refused:
                if refused.code is not RefusalCode.UNREADABLE:
                    raise
                parts[kind.name] = {"unreadable": refused.text(caller.language)}
        return await throttle.in_thread(lambda: msgspec.json.format(msgspec.json.encode(parts)))

    async def forget(self, caller: Caller) -> None:
        """The player goes last, so that after a failure they can still ask again."""
        player = await self._guests.current(caller)
        await self._migrate()
        # Other requests learn that the player is going, and store nothing new.
        async with self._authors.forgetting(player.id):
            for kind in reversed(self.kinds):
                if kind.erase:
                    await kind.erase(caller)
        await self._guests.erase(caller)
        for tell in self.on_forgotten:
            tell()

    async def _migrate(self) -> None:
        """Until that is done, what an earlier release has stored could be missed."""
        for complete in self.migrations:
            await complete()
