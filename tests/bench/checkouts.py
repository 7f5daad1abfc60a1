"""A commit to measure, with its own code and its own locked dependencies."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Checkout(NamedTuple):
    name: str
    root: Path
    python: str

    async def call(self, script, request):
        """Run one of the benchmark's scripts on this checkout's code. JSON goes in and out."""
        process = await asyncio.create_subprocess_exec(
            self.python,
            Path(__file__).with_name(script),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(self.root)},
        )
        output, _ = await process.communicate(json.dumps(request).encode())
        assert process.returncode == 0, f"{script} failed on {self.name}"
        return json.loads(output)


WORKING_TREE = Checkout("this tree", ROOT, sys.executable)


@contextlib.contextmanager
def checked_out(name):
    """`name` is a commit, the folder of an installed checkout, or None for the working tree."""
    if name is None:
        yield WORKING_TREE
    elif (Path(name) / ".venv").is_dir():
        yield _installed(Path(name).resolve().name[-7:], Path(name).resolve())
    else:
        archive = subprocess.run(["git", "archive", name], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"{name} is neither a commit nor a checkout with a .venv.")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
            subprocess.run([Path(folder, "scripts", "install"), "dev"], check=True)
            yield _installed(name[:11], Path(folder))


def _installed(name, root):
    return Checkout(name, root, str(root / ".venv" / "bin" / "python"))
