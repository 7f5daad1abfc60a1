"""Guests: a name and a token are all the identity that there is."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from api.attempts import WITHOUT_KEY, Attempt
from api.i18n import DEFAULT_LANGUAGE, N_
from api.players.store import PlayerStore, digest_of
from api.players.token_cache import TokenCache
from api.refusals import RefusalCode, Refused
from api.settings import Settings
from api.storage.formats import Decoder, Stored, encode
from api.storage.rate_limits import Rate, RateLimiter
from api.text import clean_name

TRANSFER_SECONDS = 600
_LONGEST_TOKEN = 200


def _player_from_1(player: dict[str, Any]) -> None:
    player["may_have_untraced_words"] = True


class Player(Stored, omit_defaults=True):
    UPGRADES = (_player_from_1,)

    id: str
    name: str
    # They played when tables did not record whose each name was.
    may_have_untraced_words: bool = False


class _Claim(Stored):
    """What a token or a transfer code stands for."""

    player: str


class Caller(NamedTuple):
    """Who is asking. Without a player, a spectator."""

    player: Player | None
    address: str
    token: str = ""
    language: str = DEFAULT_LANGUAGE
    attempt: Attempt = WITHOUT_KEY

    @property
    def id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def was_signed_out(self) -> bool:
        """They came with a token, and it has ended."""
        return bool(self.token) and self.player is None

    def signed_in(self) -> Player:
        if self.player is None:
            raise signed_out() if self.token else _unknown()
        return self.player


def signed_out() -> Refused:
    return Refused(RefusalCode.UNAUTHENTICATED, N_("You have been signed out."))


def unknown_token() -> Refused:
    return Refused(
        RefusalCode.UNAUTHENTICATED,
        N_("This token is mistyped or has ended. Create a guest, and send its token."),
    )


def _unknown() -> Refused:
    return Refused(
        RefusalCode.UNAUTHENTICATED,
        N_("We do not know who you are. Create a guest, and send its token."),
    )


read_player, _read_claim = Decoder(Player), Decoder(_Claim)


def _token(attempt: Attempt) -> str:
    return attempt.secret("token", 32)


class Guests:
    def __init__(self, store: PlayerStore, rate_limiter: RateLimiter, settings: Settings) -> None:
        self._store = store
        self._rate_limiter = rate_limiter
        # Each is told of a device that changes its token: who it was, and who it is now.
        self.on_new_token: list[Callable[[Caller, Caller], Awaitable[None]]] = []
        # Each is told of a player who has a new name.
        self.on_rename: list[Callable[[Player], Awaitable[None]]] = []
        # A miss renews the token's life. `Services` has pub/sub invalidate it.
        self.cache: TokenCache[Player] = TokenCache(min(300, settings.guest_seconds / 10))

    async def create(
        self, name: str, address: str, attempt: Attempt = WITHOUT_KEY
    ) -> tuple[Player, str]:
        player = Player(attempt.random("player")[:8].hex(), clean_name(name))
        token = _token(attempt)
        if attempt.is_repeat and (made := await self.identify(token)):
            return made, token
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, address)
        await self._rate_limiter.spend(Rate.DAILY_GUESTS_BY_ADDRESS, address)
        await self._store.add_player(player.id, encode(player))
        await self._save_token(player, token)
        return player, token

    async def identify(self, token: str | None) -> Player | None:
        if not token or len(token) > _LONGEST_TOKEN:
            return None
        if player := self.cache.get(token):
            return player
        generation, claim = self.cache.generation, await self._store.token(token)
        player = await self._claimed(claim)
        if player and await self._store.allows(player.id, digest_of(token)):
            self.cache.put(token, player.id, generation, player)
            return player
        if claim:
            await self._store.drop_token(token)
        return None

    async def has_signed_out(self, caller: Caller) -> bool:
        """For a request that stays open. It is usually answered from the cache."""
        try:
            return bool(caller.player and caller.token) and not await self.identify(caller.token)
        except Refused:
            return False

    async def check_still_signed_in(self, caller: Caller) -> None:
        if await self.has_signed_out(caller):
            raise signed_out()

    async def current(self, caller: Caller) -> Player:
        data = await self._store.player(caller.signed_in().id)
        if data is None:
            raise signed_out()
        return read_player(data)

    async def name_of(self, player_id: str) -> str | None:
        data = await self._store.player(player_id)
        return read_player(data).name if data else None

    async def rename(self, caller: Caller, name: str) -> Player:
        """This leaves the player's seats alone: `Seats.rename` renames those."""
        player = await self.current(caller)
        await self._rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player.id)
        player.name = caller.signed_in().name = clean_name(name)
        await self._save_name(player)
        return player

    async def impose_name(self, player_id: str, name: str) -> None:
        """For the operator, whom the player's own limit on changes must not stop."""
        if data := await self._store.player(player_id):
            player = read_player(data)
            player.name = name
            await self._save_name(player)

    async def _save_name(self, player: Player) -> None:
        await self._store.replace_player(player.id, encode(player))
        await self._announce_change(player.id)
        for listener in self.on_rename:
            await listener(player)

    async def transfer_code(self, caller: Caller) -> str:
        """A secret that another device can trade, once and soon, for a token of its own.

        It replaces the player's earlier ones.
        """
        claim, code = _Claim(caller.signed_in().id), caller.attempt.secret("transfer", 24)
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, caller.address)
        await self._store.save_transfer(code, encode(claim), TRANSFER_SECONDS)
        await self._store.allow_only_transfer(claim.player, code, TRANSFER_SECONDS)
        return code

    async def transfer_owner(self, code: str) -> Player | None:
        """Whom a code would sign in, without using it up."""
        player = await self._claimed(await self._store.transfer(code))
        return player if player and await self._store.allows_transfer(player.id, code) else None

    async def redeem(self, caller: Caller, code: str) -> tuple[Player, str]:
        """A token of the code's player. The caller's device may have been another player's."""
        player, token = await self._redeem(code, caller.address, caller.attempt)
        if caller.player and caller.id != player.id:
            await self._replace(caller, player, token)
        return player, token

    async def _redeem(self, code: str, address: str, attempt: Attempt) -> tuple[Player, str]:
        """The token is saved first, so that a failure cannot use the code up for nothing."""
        await self._rate_limiter.spend(Rate.DAILY_GUESTS_BY_ADDRESS, address)
        token = _token(attempt)
        if attempt.is_repeat and (player := await self.identify(token)):
            await self._store.take_transfer(code)
            return player, token
        if player := await self.transfer_owner(code):
            await self._save_token(player, token)
            if await self._store.take_transfer(code):
                return player, token
            await self.sign_out(Caller(player, address, token))
        raise Refused(
            RefusalCode.NOT_FOUND,
            N_("This link has been used or has expired. Make a new one on the other device."),
        )

    async def another_token(self, caller: Caller) -> tuple[Player, str]:
        """For a device that was given a copy of the caller's."""
        player, token = await self.current(caller), _token(caller.attempt)
        await self._rate_limiter.spend(Rate.DAILY_GUESTS_BY_ADDRESS, caller.address)
        await self._save_token(player, token)
        await self._replace(caller, player, token)
        return player, token

    async def _replace(self, caller: Caller, player: Player, token: str) -> None:
        for listener in self.on_new_token:
            await listener(caller, caller._replace(player=player, token=token))

    async def sign_out(self, caller: Caller) -> None:
        player = caller.signed_in()
        await self._store.drop_token(caller.token)
        await self._announce_change(player.id)

    async def sign_out_elsewhere(self, caller: Caller) -> None:
        """Revoke every other token of the caller's player, and any transfer code."""
        player = await self.current(caller)
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, caller.address)
        await self._store.allow_only_transfer(player.id, secrets.token_hex(), TRANSFER_SECONDS)
        await self._store.allow_only(player.id, caller.token)
        await self._announce_change(player.id)

    async def erase(self, caller: Caller) -> None:
        await self._store.drop_player(caller.signed_in().id)
        await self.sign_out(caller)

    async def _announce_change(self, player_id: str) -> None:
        self.cache.invalidate(player_id.encode())
        await self._store.announce_change(player_id)

    async def _save_token(self, player: Player, token: str) -> None:
        generation = self.cache.generation
        await self._store.save_token(player.id, token, encode(_Claim(player.id)))
        self.cache.put(token, player.id, generation, player)

    async def _claimed(self, claim: bytes | None) -> Player | None:
        data = claim and await self._store.player(_read_claim(claim).player)
        return read_player(data) if data else None
