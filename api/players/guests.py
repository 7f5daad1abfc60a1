"""Guests: a name and a token are all the identity that there is."""

import secrets
from typing import NamedTuple

from cachetools import TTLCache

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.settings import Settings
from api.store.formats import Decoder, Stored, encode
from api.store.players import PlayerStore
from api.store.rate_limits import Rate, RateLimiter
from api.text import clean_name

TRANSFER_SECONDS = 600
_LONGEST_TOKEN = 200


class Player(Stored):
    id: str
    name: str


class _Claim(Stored):
    """What a token or a transfer code stands for."""

    player: str


class Caller(NamedTuple):
    """Who is asking. Without a player, a spectator."""

    player: Player | None
    address: str

    @property
    def id(self) -> str | None:
        return self.player.id if self.player else None

    def signed_in(self) -> Player:
        if self.player is None:
            raise _unknown()
        return self.player


def _unknown() -> Refused:
    return Refused(
        RefusalCode.UNAUTHENTICATED,
        N_("We do not know who you are. Create a guest, and send its token."),
    )


_read_player, _read_claim = Decoder(Player), Decoder(_Claim)


class Guests:
    def __init__(self, store: PlayerStore, rate_limiter: RateLimiter, settings: Settings) -> None:
        self._store = store
        self._rate_limiter = rate_limiter
        # A token never changes hands, so remembering it is safe. A miss renews its life.
        remembered = min(300, settings.guest_seconds / 10)
        self._known: TTLCache[str, Player] = TTLCache(50_000, ttl=remembered)

    async def create(self, name: str, address: str) -> tuple[Player, str]:
        player = Player(secrets.token_hex(8), clean_name(name))
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, address)
        await self._rate_limiter.spend(Rate.DAILY_GUESTS_BY_ADDRESS, address)
        await self._store.save_player(player.id, encode(player))
        return player, await self._new_token(player)

    async def identify(self, token: str | None) -> Player | None:
        """The token's player. The name may lag behind a renaming: `current` has it fresh."""
        if not token or len(token) > _LONGEST_TOKEN:
            return None
        player = self._known.get(token)
        if player is None and (player := await self._claimed(await self._store.token(token))):
            self._known[token] = player
        return player

    async def current(self, caller: Caller) -> Player:
        data = await self._store.player(caller.signed_in().id)
        if data is None:
            raise _unknown()
        return _read_player(data)

    async def name_of(self, player_id: str) -> str | None:
        data = await self._store.player(player_id)
        return _read_player(data).name if data else None

    async def rename(self, caller: Caller, name: str) -> Player:
        """Seats that the player already has keep their names."""
        player = await self.current(caller)
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player.id)
        player.name = caller.signed_in().name = clean_name(name)
        await self._store.save_player(player.id, encode(player))
        return player

    async def transfer_code(self, caller: Caller) -> str:
        """A secret that another device can trade, once and soon, for a token of its own."""
        claim, code = _Claim(caller.signed_in().id), secrets.token_urlsafe(24)
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, caller.address)
        await self._store.save_transfer(code, encode(claim), TRANSFER_SECONDS)
        return code

    async def redeem(self, code: str, address: str) -> tuple[Player, str]:
        await self._rate_limiter.spend(Rate.DAILY_GUESTS_BY_ADDRESS, address)
        player = await self._claimed(await self._store.take_transfer(code))
        if player is None:
            raise Refused(
                RefusalCode.NOT_FOUND,
                N_("This link has been used or has expired. Make a new one on the other device."),
            )
        return player, await self._new_token(player)

    async def _new_token(self, player: Player) -> str:
        token = secrets.token_urlsafe(32)
        await self._store.save_token(token, encode(_Claim(player.id)))
        self._known[token] = player
        return token

    async def _claimed(self, claim: bytes | None) -> Player | None:
        data = claim and await self._store.player(_read_claim(claim).player)
        return _read_player(data) if data else None
