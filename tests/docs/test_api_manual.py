"""The examples in docs/api.md, run as they stand."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.harness.client import Client
from tests.harness.processes import clean_environment

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="install curl and jq")
@pytest.mark.slow
def test_the_shell_blocks_play_a_game_and_print_what_they_say(site):
    script = "\n".join(blocks("sh"))
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=clean_environment(URL=site.url),
        capture_output=True,
        text=True,
        timeout=200,
    )
    promised = re.findall(r"^# (.*)$", script, re.MULTILINE)
    assert done.returncode == 0, done.stderr
    assert len(promised) == 3 and done.stdout.endswith("".join(promised))


@pytest.mark.slow
def test_the_graphql_blocks_give_data(site):
    ann = Client.guest(site)
    over = ann.start_against("CADET", ending="POINTS", rounds=3)
    _waiting_for_ann = ann.start_against("CADET")
    ann.play_out(over)
    step = ann.table(over, "{ replay { steps } }")["replay"]["steps"][5]
    with ann.socket() as socket:
        for query in blocks("graphql"):
            variables = {"table": over, "step": step} if "$table" in query else {}
            socket.subscribe(query, **variables)
        results = [socket.next() for _ in blocks("graphql")]
    assert len(results) == 3
    assert all(result.get("table") or result.get("game") or result["replay"] for result in results)
