"""Forgetting a player, at their own wish."""

from collections.abc import Awaitable, Callable, Sequence

from api.players.guests import Caller, Guests

# Removes one kind of data about the caller. It may be run again after a failure.
Eraser = Callable[[Caller], Awaitable[None]]


class Forgetting:
    """Whatever stores anything about players adds its eraser where `Services` makes this."""

    def __init__(self, guests: Guests, erasers: Sequence[Eraser]) -> None:
        self._guests = guests
        self._erasers = erasers

    async def forget(self, caller: Caller) -> None:
        """The player goes last, so that after a failure they can still ask again."""
        await self._guests.current(caller)
        for erase in self._erasers:
            await erase(caller)
        await self._guests.erase(caller)
