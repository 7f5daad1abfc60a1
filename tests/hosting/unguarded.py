"""`magblast` with one guard taken out of a commit script, which the fault run must notice.

python tests/hosting/unguarded.py GUARD serve ...
"""

import hashlib
import sys

from api.storage import documents
from api.tables.storage import store as tables

# A word that only the guard's line has.
GUARDS = {
    "version": (tables._COMMIT, "~= old_hash"),
    "log-length": (tables._COMMIT, "~= tonumber(old_length)"),
    "document": (documents._COMMIT, "~= old_hash"),
}

if __name__ == "__main__":
    from api.cli import main

    script, guard = GUARDS[sys.argv.pop(1)]
    [line] = [line for line in script.source.splitlines() if guard in line]
    script.source = script.source.replace(line, "")
    script.sha = hashlib.sha1(script.source.encode()).hexdigest()
    main()
