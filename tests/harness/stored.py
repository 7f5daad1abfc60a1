"""Looking at what Redis holds."""

import bz2
import contextlib
import json
import zlib

from api.services import Services
from api.settings import Settings
from api.storage import keys
from api.tables.storage.snapshot import uncompressed


def stored_table(redis, table_id):
    return json.loads(uncompressed(redis.get(keys.table(table_id).state)))


def unlisted_keys(server):
    """The names of the keys that no `DataKind` owns, and that the page about them so leaves out."""
    kinds = Services(server.url, Settings()).stored_data.kinds
    with server.client() as redis:
        found = {keys.name_of(key.decode()) for key in redis.scan_iter("mb:*", 10_000)}
    return found.difference(*(kind.all_key_names for kind in kinds))


def keys_that_hold(redis, word):
    """The keys with this word in their name or anywhere in their value, compressed or not."""
    return sorted(
        key.decode()
        for key in redis.scan_iter()
        if any(word.encode() in _unpacked(part) for part in (key, *_parts(redis, key)))
    )


def _parts(redis, key):
    match redis.type(key):
        case b"string":
            return [redis.get(key) or b""]
        case b"list":
            return redis.lrange(key, 0, -1)
        case b"hash":
            return [part for pair in redis.hgetall(key).items() for part in pair]
        case b"zset":
            return redis.zrange(key, 0, -1)
        case b"set":
            return redis.smembers(key)
        case other:
            assert other == b"none", f"{key} is a {other}, which cannot be searched yet"
            return []


def _unpacked(value):
    """An archive is bz2 after its count. Everything else that is compressed is zlib or gzip."""
    with contextlib.suppress(OSError, ValueError):
        if packed := bz2.decompress(value.lstrip(b"0123456789")):
            return packed
    with contextlib.suppress(zlib.error):
        return zlib.decompress(value, wbits=47)
    return value
