"""The examples in docs/practice.md and docs/learning.md, run as they stand."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.client import HTTP, Client
from tests.harness.processes import MAGBLAST

DOCS = Path(__file__).parents[2] / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_practice_table_starts(site):
    table = Client.guest(site).query(block("practice.md", "graphql"))["createPracticeTable"][
        "table"
    ]
    assert (table["practice"], table["seed"], table["mySeat"]) == (True, "monday", 1)


def test_a_lost_game_is_saved_and_opens_in_the_replay(site, tmp_path):
    words = shlex.split(block("practice.md", "sh"))[1:]
    subprocess.run([MAGBLAST, *words, "--jobs", "1"], cwd=tmp_path, check=True)
    files = {"record": (tmp_path / "games/seed-1-game-3.json").read_bytes()}
    page = HTTP.post(f"{site.url}/records", files=files, follow_redirects=True).text
    assert re.search(r"<h1>.*cadet.* won</h1>", page) and "Practice game" in page


def test_the_environment_plays_a_game(capsys):
    pytest.importorskip("pettingzoo", reason="the gym extra is not installed")
    exec(block("learning.md", "python"), {})
    printed = capsys.readouterr().out
    assert "To place: " in printed
    assert sorted(re.findall(r"^player_\d (\S+)$", printed, re.MULTILINE)) == [
        "-1.0",
        "-1.0",
        "1.0",
    ]


@pytest.mark.slow
def test_a_little_training_raises_the_odds_of_firing(monkeypatch, capsys):
    pytest.importorskip("pettingzoo", reason="the gym extra is not installed")
    script = DOCS.parent / shlex.split(block("learning.md", "sh"))[1]
    monkeypatch.setattr(sys, "argv", [str(script), "20"])
    trained = runpy.run_path(str(script))
    assert re.search(r"After training: won \d+ of 20", capsys.readouterr().out)
    fire, end = (trained["env"].action_names.index(name) for name in ("fire", "end_phase"))
    assert trained["weights"][fire].sum() > trained["weights"][end].sum()
