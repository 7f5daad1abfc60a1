"""The keys and channels of players and tables. These, and the shards, are part of the format."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

# One in each 32nd of a cluster's slots. The numbers 0 to 31 would leave half of the nodes idle.
_TAGS = (
    10, 117, 25, 7, 61, 76, 54, 43, 11, 116, 24, 6, 60, 77, 55, 42,
    12, 115, 27, 5, 63, 74, 56, 41, 13, 114, 26, 4, 62, 75, 57, 40,
)  # fmt: skip
SHARDS = len(_TAGS)
ANY_TABLE = "mb:{*}:table:*"
DUE_CHANNEL = "mb:due"
WORDS_MIGRATED = "mb:words-migrated"
PLAYERS_CHANNEL = "mb:players"
RATE_PREFIX = "mb:rate"
# Set while a backup is being restored.
RESTORING = "mb:restoring"


def prefixed(prefix: str) -> Callable[[str], str]:
    return lambda name: prefix + name


# By the digest of a secret.
token = prefixed("mb:token:")
transfer = prefixed("mb:transfer:")
idempotency = prefixed("mb:idempotency:")
# By a player's id.
player = prefixed("mb:player:")
player_forgetting = prefixed("mb:player-forgetting:")
player_recordings = prefixed("mb:player-recordings:")
player_tokens = prefixed("mb:player-tokens:")
player_transfer = prefixed("mb:player-transfer:")
player_tables = prefixed("mb:player-tables:")
player_scenarios = prefixed("mb:player-scenarios:")
pending_joins = prefixed("mb:seat-requests:")
player_channel = prefixed("mb:asked:")
# By a table's id, and by a code of `magblast doctor`.
table_channel = prefixed("mb:changed:")
probe = prefixed("mb:probe:")


class TableKeys(NamedTuple):
    """All share a hash tag, so that one script may touch them on Redis Cluster."""

    state: str
    log: str
    receipts: str
    presence: str
    due: str
    public: str
    archive: str
    words: str


def name_of(key: str) -> str:
    """What kind of key it is: the first part after `mb:` that is no hash tag."""
    return next((part for part in key.split(":")[1:] if not part.startswith("{")), "")


def shard_of(table_id: str) -> int:
    return zlib.crc32(table_id.encode()) % SHARDS


@lru_cache(maxsize=4096)
def table(table_id: str) -> TableKeys:
    shard = shard_of(table_id)
    tag = tag_of(shard)
    return TableKeys(
        f"{tag}:table:{table_id}",
        f"{tag}:log:{table_id}",
        f"{tag}:receipts:{table_id}",
        f"{tag}:presence:{table_id}",
        due(shard),
        public(shard),
        f"{tag}:archive:{table_id}",
        f"{tag}:words:{table_id}",
    )


def seen(table_id: str) -> str:
    return f"{tag_of(shard_of(table_id))}:seen:{table_id}"


def due(shard: int) -> str:
    return f"{tag_of(shard)}:due"


def public(shard: int) -> str:
    return f"{tag_of(shard)}:public"


def heartbeat(shard: int) -> str:
    return f"{tag_of(shard)}:heartbeat"


def recording(table_id: str, recording_id: str) -> str:
    return f"mb:recording:{table_id}:{recording_id}"


def player_document(name: str, player_id: str) -> str:
    """Its hash tag is the player's key, so that one script may touch both on Redis Cluster."""
    return f"mb:player-{name}:{{{player(player_id)}}}"


def player_words(player_id: str) -> str:
    """The tables that have the player's words."""
    return player_document("words", player_id)


def outbox(shard: int) -> str:
    return f"{tag_of(shard)}:outbox"


def tag_of(shard: int) -> str:
    return f"mb:{{{_TAGS[shard]}}}"
