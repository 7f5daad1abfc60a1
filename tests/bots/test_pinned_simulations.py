"""Seeded runs of the printed game. Only a deliberate change to a rule or a bot may alter them."""

import json
from pathlib import Path

import pytest

from tests.harness.processes import run_to_its_end

PINNED = json.loads(Path(__file__).with_name("pinned_simulations.json").read_text("utf-8"))


@pytest.mark.parametrize("flags", PINNED)
@pytest.mark.slow
def test_a_seeded_run_gives_its_pinned_result(tmp_path, flags):
    words = "simulate", *flags.split(), "--jobs", "1", "--json"
    status, output, errors = run_to_its_end(tmp_path, *words)
    assert status == 0, errors
    summary = json.loads(output)
    assert {
        "wins": summary["wins"],
        "rounds": summary["rounds"]["counts"],
        "wins_by_command_ship": {row["name"]: row["wins"] for row in summary["by_command_ship"]},
    } == PINNED[flags]
