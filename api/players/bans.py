"""Banned players and addresses. Each process has them in memory, so a request costs no read."""

import asyncio
import ipaddress
from datetime import UTC, datetime
from typing import NamedTuple

from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.settings import Settings
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.formats import Decoder, Stored, encode
from api.storage.mirror import Mirror
from api.storage.pubsub import PubSub

_PLAYERS, _ADDRESSES = "mb:banned-players", "mb:banned-addresses"
# A banned player must not be able to lock out every network that they can reach.
_ADDRESSES_PER_PLAYER = 3


class Ban(Stored, omit_defaults=True):
    until: int
    # Of a player: until then, an address that they come from is banned too.
    addresses_until: int = 0
    # Of an address: the player who came from it, if that is why it is banned.
    player: str = ""


class BanLists(NamedTuple):
    players: dict[str, Ban]
    addresses: dict[str, Ban]


class Banned(Refused):
    def __init__(self, caller: Caller, ban: Ban, is_own: bool) -> None:
        message = (
            N_("The operator of this site has banned you until %(time)s.")
            if is_own
            else N_("The operator of this site has banned your network until %(time)s.")
        )
        until = datetime.fromtimestamp(ban.until / 1000, UTC)
        super().__init__(RefusalCode.BANNED, message, time=until)
        # For the few things that they may still do.
        self.caller = caller


_read_ban = Decoder(Ban)


class Bans:
    def __init__(self, connection: RedisConnection, pubsub: PubSub, settings: Settings) -> None:
        self._connection = connection
        self._proxies = [ipaddress.ip_network(each) for each in settings.trusted_proxies]
        self._following = asyncio.Lock()
        self.mirror = Mirror(connection, pubsub, "mb:bans-changed", self._load, BanLists({}, {}))

    async def check(self, caller: Caller) -> None:
        """Raises `Banned`. No address is stored for a player, so theirs is learned only here."""
        players, addresses = self.mirror.value
        if caller.player and (ban := players.get(caller.player.id)) and ban.until > now_ms():
            with ignoring(RefusalCode.UNAVAILABLE):
                await self._follow(caller.player.id, caller.address, ban)
            raise Banned(caller, ban, is_own=True)
        if (ban := addresses.get(caller.address)) and ban.until > now_ms():
            raise Banned(caller, ban, is_own=False)

    def is_everyones(self, address: str) -> bool:
        """Behind a proxy that forwards no addresses, all visitors seem to come from its own."""
        try:
            network = ipaddress.ip_network(address)
        except ValueError:
            return True
        is_local = network.is_loopback or network.network_address.is_unspecified
        return is_local or any(network.overlaps(proxy) for proxy in self._proxies)

    async def ban_player(self, player: str, ban: Ban) -> None:
        await self._add(_PLAYERS, player, ban)

    async def ban_address(self, address: str, ban: Ban) -> None:
        await self._add(_ADDRESSES, address, ban)

    async def unban_player(self, player: str) -> None:
        """With the addresses that were banned for them."""
        await self.drop_player(player)
        for address, ban in self.mirror.value.addresses.items():
            if ban.player == player:
                await self.unban_address(address)

    async def drop_player(self, player: str) -> None:
        if await self._connection.command("HDEL", _PLAYERS, player):
            await self.mirror.announce()

    async def unban_address(self, address: str) -> None:
        await self._connection.command("HDEL", _ADDRESSES, address)
        await self.mirror.announce()

    async def _follow(self, player: str, address: str, ban: Ban) -> None:
        if ban.addresses_until <= now_ms() or self.is_everyones(address):
            return
        # Requests that come together must count each other.
        async with self._following:
            known = self.mirror.value.addresses
            own = sum(each.player == player for each in known.values())
            if address not in known and own < _ADDRESSES_PER_PLAYER:
                await self.ban_address(address, Ban(ban.addresses_until, player=player))

    async def _add(self, key: str, name: str, ban: Ban) -> None:
        # The key ends with its last ban, even if no process runs then.
        await self._connection.pipeline(
            ("HSET", key, name, encode(ban)),
            ("PEXPIREAT", key, ban.until, "NX"),
            ("PEXPIREAT", key, ban.until, "GT"),
        )
        await self.mirror.announce()

    async def _load(self) -> BanLists:
        return BanLists(await self._read(_PLAYERS), await self._read(_ADDRESSES))

    async def _read(self, key: str) -> dict[str, Ban]:
        """Also deletes those that have ended."""
        bans = {}
        for name, data in (await self._connection.command("HGETALL", key)).items():
            with ignoring(RefusalCode.UNREADABLE):
                if (ban := _read_ban(data)).until > now_ms():
                    bans[name.decode()] = ban
                else:
                    await self._connection.command("HDEL", key, name)
        return bans
