"""Running JavaScript with the packages in tests/node, which scripts/test installs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "node"


def require_node():
    if not (shutil.which("node") and (FOLDER / "node_modules").is_dir()):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("install Node.js with npm, and run scripts/test again")


def run_node(script, *arguments):
    require_node()
    done = subprocess.run(["node", script, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout
