"""All of a Redis's lasting keys as JSON, and back. The fixtures of stored formats are these."""

import base64

from api.storage import keys

# They last seconds, and say nothing of what a player has stored.
_PASSING = (keys.RATE_PREFIX, ":presence:", ":heartbeat")


def dump(redis):
    stored = {"strings": {}, "lists": {}, "hashes": {}, "sorted_sets": {}, "sets": {}}
    for key in sorted(key.decode() for key in redis.scan_iter()):
        if any(part in key for part in _PASSING):
            continue
        match redis.type(key):
            case b"string":
                stored["strings"][key] = _to_json(redis.get(key))
            case b"list":
                stored["lists"][key] = [_to_json(item) for item in redis.lrange(key, 0, -1)]
            case b"hash":
                fields = sorted(redis.hgetall(key).items())
                stored["hashes"][key] = {name.decode(): _to_json(value) for name, value in fields}
            case b"zset":
                members = redis.zrange(key, 0, -1, withscores=True)
                stored["sorted_sets"][key] = {member.decode(): score for member, score in members}
            case b"set":
                stored["sets"][key] = [_to_json(item) for item in sorted(redis.smembers(key))]
            case other:
                assert other == b"none", f"{key} is a {other}, which a fixture cannot hold yet"
    return stored


def restore(redis, stored):
    """In one transaction, since a worker may be looking."""
    pipeline = redis.pipeline()
    for key, value in stored["strings"].items():
        pipeline.set(key, _from_json(value))
    for key, values in stored["lists"].items():
        pipeline.rpush(key, *map(_from_json, values))
    for key, fields in stored["hashes"].items():
        pipeline.hset(key, mapping={name: _from_json(value) for name, value in fields.items()})
    for key, members in stored["sorted_sets"].items():
        pipeline.zadd(key, members)
    for key, members in stored.get("sets", {}).items():
        pipeline.sadd(key, *map(_from_json, members))
    pipeline.execute()


def _to_json(value):
    try:
        return value.decode()
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(value).decode()}


def _from_json(value):
    return base64.b64decode(value["base64"]) if isinstance(value, dict) else value
