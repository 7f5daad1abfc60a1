"""Looking at what Redis holds."""

import json

from api.store import keys
from api.tables.storage.snapshot import uncompressed


def stored_table(redis, table_id):
    return json.loads(uncompressed(redis.get(keys.table(table_id).state)))
