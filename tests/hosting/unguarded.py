"""A guard taken out of a commit script, which the fault run must notice."""

import hashlib
from pathlib import Path

from api.storage import documents
from api.tables.storage import store as tables

# A word that only the guard's line has.
GUARDS = {
    "version": (tables._COMMIT, "~= old_hash"),
    "log-length": (tables._COMMIT, "~= tonumber(old_length)"),
    "document": (documents._COMMIT, "~= old_hash"),
}


def without(name):
    """A patch for a server."""
    return f"{Path(__file__).read_text()}\ntake_out({name!r})"


def take_out(name):
    script, guard = GUARDS[name]
    [line] = [line for line in script.source.splitlines() if guard in line]
    script.source = script.source.replace(line, "")
    script.sha = hashlib.sha1(script.source.encode()).hexdigest()
