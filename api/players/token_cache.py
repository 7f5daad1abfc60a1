"""Which player a token stands for, kept in memory so that most requests need no read."""

from typing import Generic, TypeVar

from cachetools import TTLCache

T = TypeVar("T")
_SIZE = 50_000


class TokenCache(Generic[T]):
    """An entry counts only if the read that it came from began after its last invalidation."""

    def __init__(self, seconds: float) -> None:
        # Counts invalidations. Take it before a read, and pass it to `put`.
        self.generation = 0
        self._entries: TTLCache[str, tuple[str, int, T]] = TTLCache(_SIZE, seconds)
        self._invalidated: TTLCache[str, int] = TTLCache(_SIZE, 2 * seconds + 10)
        self._all_invalidated = 0

    def get(self, token: str) -> T | None:
        try:
            player_id, generation, value = self._entries[token]
        except KeyError:
            return None
        if generation == self.generation:
            return value
        invalidated = max(self._all_invalidated, self._invalidated.get(player_id, 0))
        return value if generation >= invalidated else None

    def put(self, token: str, player_id: str, generation: int, value: T) -> None:
        self._entries[token] = player_id, generation, value

    def invalidate(self, player_id: bytes | None) -> None:
        """A pub/sub listener: None means that messages may have been missed."""
        self.generation += 1
        if player_id is None:
            self._all_invalidated = self.generation
        else:
            self._invalidated[player_id.decode(errors="replace")] = self.generation
