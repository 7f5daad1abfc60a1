"""`magblast play` with a tournament's link."""

import contextlib
import re

from tests.harness.processes import MAGBLAST, Process, wait_until
from tests.harness.tournaments import Cup


def test_bots_play_a_contest_to_its_end(site, tmp_path):
    options = {"rounds": 2, "botPauseSeconds": 0}
    cup = Cup(site, 2, tableSize=2, rounds=2, breakSeconds=0, options=options)
    command = [MAGBLAST, "play", site.url + cup.path, "--identities", tmp_path, "--bot"]
    with contextlib.ExitStack() as stack:
        levels = "cadet", "captain"
        bots = [stack.enter_context(Process([*command, each], tmp_path, each)) for each in levels]
        wait_until(lambda: cup.read()["playerCount"] == 4)
        cup.do("startRound")
        for person in cup.players.values():
            cup.do("leaveTournament", person)
        assert [bot.popen.wait(60) for bot in bots] == [0, 0]
    standings = {each["player"]["name"]: each for each in cup.read()["standings"]}
    for bot, name in zip(bots, ("Cadet", "Captain"), strict=True):
        assert standings[name]["games"] == len(re.findall("is playing at", bot.log)) == 2
        assert f"{name} came in place {standings[name]['place']} of 4" in bot.log
