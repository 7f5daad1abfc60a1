"""A copy of the project, on which a test follows a recipe."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.harness.processes import clean_environment

ROOT = Path(__file__).parents[2]


def copy_project(copy, *more_folders):
    for folder in ("api", "engine", "templates", *more_folders):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(ROOT / "pyproject.toml", copy)


def edit(path, old, new):
    """With no `old`, the new text is appended."""
    text = path.read_text("utf-8")
    assert not old or old in text, path
    path.write_text(text.replace(old, new) if old else text + new, "utf-8")


def passes(copy, *tests):
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests],
        cwd=copy,
        env=clean_environment(PYTHONPATH=str(copy)),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
