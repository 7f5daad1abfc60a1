"""`magblast simulate`, as its user meets it."""

import json
import re
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from api.commands.simulate import play
from api.commands.simulate.command import simulate
from api.commands.simulate.pace import Stopwatch
from api.commands.simulate.seats import bot_maker
from api.commands.simulate.summary import rate, summarise
from engine import bots
from engine.game import Game
from engine.moves import END_PHASE
from engine.options import Rules
from engine.presets import Preset, rules_of, usual_minutes
from engine.variant import variant_of
from tests.engine.position import DISCARD, deployed, fleet, position

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
FAULTY_BOTS = """
import os
from engine.bots import Bot, Move, MoveKind

class Plain:
    pass

class Unfinished(Bot):
    pass

class Raises(Bot):
    def choose(self, view, decision, events):
        return 1 / 0

class Cheats(Bot):
    def choose(self, view, decision, events):
        return Move(MoveKind.DRAW)

class Idles(Bot):
    def choose(self, view, decision, events):
        return decision.moves[-1]

class Dies(Bot):
    def choose(self, view, decision, events):
        os._exit(1)

class Mute(Bot):
    def choose(self, view, decision, events):
        return self.random.choice(decision.moves)

    def noise(self, view, move):
        pass

class Spies(Idles):
    def choose(self, view, decision, events):
        for event in events:
            if type(event).__name__ == "CardsDrawn":
                print("own" if event.seat == view.seat else "other", event.cards is not None)
        return super().choose(view, decision, events)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "faulty.py").write_text(FAULTY_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    app = typer.Typer()
    app.command()(simulate)
    yield lambda words: CliRunner().invoke(app, f"--jobs 1 --seed 1 --games 4 {words}")
    bot_maker.cache_clear()
    sys.modules.pop("faulty", None)


def summary(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_wins_are_in_the_order_of_the_seats(run):
    found = summary(run("--seats random,captain --games 40 --json"))
    assert found["games"] == sum(found["wins"]) == 40
    assert found["wins"][1] >= 36
    for group in ("by_bot", "by_command_ship", "by_turn_order"):
        assert sum(row["wins"] for row in found[group]) == 40
        assert sum(row["games"] for row in found[group]) == 80
    assert sum(found["rounds"]["counts"].values()) == 40


def test_captain_beats_cadet_and_cadet_beats_random_play(run):
    assert summary(run("--seats captain,cadet --games 200 --json"))["wins"][0] >= 140
    assert summary(run("--seats cadet,random --games 40 --json"))["wins"][0] >= 32


def test_the_seed_alone_decides_the_result(run):
    """The pinned result is from one process, on another day."""
    words = "--seats cadet,random --games 12 --seed 2"
    pinned = json.loads(Path(__file__).with_name("pinned_simulations.json").read_bytes())[words]
    found = summary(run(f"{words} --jobs 2 --json"))
    assert (found["wins"], found["rounds"]["counts"]) == (pinned["wins"], pinned["rounds"])
    assert summary(run(f"{words} --seed 3 --json"))["rounds"]["counts"] != pinned["rounds"]


def test_bots_swap_seats_on_the_same_deal():
    plan = play.Plan(("captain", "random"), 4, 1, Rules())
    first, second, third = (play.play(plan, number).command_ships for number in range(3))
    assert second == first[::-1]
    assert set(third) != set(first)


@pytest.mark.parametrize(("seats", "rotations"), [("aaaa", 1), ("abab", 2), ("abbb", 4)])
def test_a_deal_is_not_played_twice_by_the_same_seating(seats, rotations):
    assert play.Plan(tuple(seats), 1, 1, Rules()).rotations == rotations


def test_the_card_set_changes_the_games(run):
    classic = summary(run("--games 8 --json"))
    balanced = summary(run("--games 8 --json --card-set balanced"))
    assert (classic["card_set"], balanced["card_set"]) == ("CLASSIC", "BALANCED")
    assert classic["rounds"] != balanced["rounds"]


def test_intervals_are_wilsons():
    assert (rate("", 81, 263).low, rate("", 81, 263).high) == (0.2553, 0.3662)
    assert (rate("", 0, 20).low, rate("", 0, 20).high) == (0, 0.1611)
    assert rate("", 162, 526, repeats=2).low == 0.2553


def test_tables_are_printed_and_the_report_stands_alone(run):
    result = run("--seats Captain,random --report out.html")
    assert re.search(r"captain +4 +4 +100.0% +51.0% to 100.0%", result.stdout)
    page = Path("out.html").read_text(encoding="utf-8")
    for words in ("command ship", "turn order"):
        assert words in result.stdout.lower() and words in page
    assert "<svg" in page and "51.0% to 100.0%" in page
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_the_bot_in_the_manual_beats_random_play(run):
    Path("gunner.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    words = re.search(r"magblast simulate (--seats gunner:.*)", MANUAL)[1]
    wins, losses = summary(run(f"{words} --jobs 2 --json"))["wins"]
    assert wins > 2 * losses


def test_a_users_bot_sees_only_its_own_draws_and_may_print(run):
    result = run("--seats faulty:Spies,captain --json")
    assert summary(result)["games"] == 4
    assert set(result.stderr.splitlines()) == {"own True", "other False"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--seats captain", "2 to 8 seats, not 1"),
        ("--seats " + ",".join(["cadet"] * 9), "2 to 8 seats, not 9"),
        ("--seats captain,general", "'general' is no seat"),
        ("--seats captain,", "'' is no seat"),
        ("--seats captain,nowhere:Bot", "Cannot import nowhere"),
        ("--seats captain,faulty:Missing", "faulty has no class Missing"),
        ("--seats captain,faulty:Plain", "not a subclass of engine.bots.Bot"),
        ("--games 0", "Invalid value"),
        ("--card-set fair", "Invalid value"),
        ("--preset teams --seats cadet,cadet", "Teams take 4, 6 or 8 players, not 2"),
        ("--rounds 3", "add --ending points"),
        ("--report nowhere/out.html", "nowhere is not a writable folder"),
    ],
)
def test_bad_input_is_refused(run, words, message):
    result = run(words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("captain,faulty:Unfinished", "abstract"),
        ("captain,faulty:Raises", r"game 1, faulty:Raises failed(.|\n)*1 / 0(.|\n)*ZeroDivision"),
        ("captain,faulty:Raises --jobs 2", "faulty:Raises failed"),
        ("captain,faulty:Cheats", "DRAW.* not in decision.moves"),
        ("faulty:Mute,faulty:Mute", "None, which is not a str"),
        ("faulty:Idles,faulty:Idles", "had not ended after 2,000 moves"),
        ("captain,faulty:Dies --jobs 2", "A process died"),
    ],
)
def test_a_faulty_bot_ends_the_run_with_a_clear_error(run, monkeypatch, words, message):
    monkeypatch.setattr(play, "MOST_MOVES", 2000)
    result = run(f"--seats {words}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(message, result.stderr) and "--seed 1" in result.stderr


def test_the_manual_lists_exactly_the_offered_names():
    table = MANUAL.split("| Name | What it is |")[1].split("\n\n")[0]
    listed = [
        name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)", row.split("|")[1])
    ]
    assert sorted(listed) == sorted(bots.__all__)


def test_a_preset_sets_the_rules_and_single_flags_override_it(run):
    friendly = summary(
        run("--preset friendly --rounds 3 --no-teams --deal random --games 4 --json")
    )
    assert [friendly["rules"][name] for name in ("deal", "opening", "ending", "card_set")] == [
        "RANDOM",
        "TRUCE",
        "POINTS",
        "BALANCED",
    ]
    assert friendly["turns"]["counts"] == {"12": 4}
    assert (friendly["early_exits"]["share"], friendly["watching"]["share"]) == (0, 0)
    assert [row["games"] for row in friendly["by_starting_hull"]] == [4, 4, 4, 4]


def test_a_whole_team_wins(run):
    wins = summary(run("--preset teams --rounds 2 --games 5 --json"))["wins"]
    assert wins[:2] == wins[2:] and sum(wins) == 10


def pace(preset, players, **times):
    rules = variant_of(rules_of(preset)).rules_for(players)
    plan = play.Plan(("captain",) * players, 6, 1, rules, **times)
    return summarise(plan, [play.play(plan, number) for number in range(6)]).pace


def test_the_stopwatch_counts_what_is_asked_at_once_only_once_and_a_lone_move_not_at_all():
    game, _ = Game.start(3, seed="stopwatch")
    stopwatch = Stopwatch(game, 4, 2)
    while not game.state.turn:
        decision = game.next_decision()
        stopwatch.apply(decision, decision.moves[0], None)
    assert stopwatch.timing().total == stopwatch.timing().setup == 4 * 4
    drawn = position(DISCARD, ann=fleet(hand="beam"), bob=fleet()).game
    stopwatch = Stopwatch(drawn, 4, 2)
    while drawn.state.active_seat == 0:
        stopwatch.apply(drawn.next_decision(), END_PHASE, None)
    # Ann could only have discarded, or drawn. Bob waited for both.
    assert (stopwatch.timing().total, max(stopwatch.timing().waits)) == (8, 8)


@pytest.mark.parametrize(("preset", "players"), [(Preset.FRIENDLY, 8), (Preset.TEAMS, 4)])
@pytest.mark.slow
def test_the_lobbys_minutes_are_the_simulators(preset, players):
    assert pace(preset, players).game_minutes == pytest.approx(
        usual_minutes(preset, players), abs=1
    )


@pytest.mark.slow
def test_the_pace_follows_the_stated_times():
    usual, slow = (
        pace(Preset.FRIENDLY, 3),
        pace(Preset.FRIENDLY, 3, decision_seconds=8, shot_seconds=4),
    )
    assert slow.round_seconds == pytest.approx(2 * usual.round_seconds, abs=0.2)
    assert slow.shots_a_round == usual.shots_a_round


def test_early_exits_and_watching_are_counted_from_the_log():
    game = deployed("ann bob cy")
    last = game.players[game.active.seat - 1]
    game.active.concedes()
    game.skip_to(last)
    last.concedes()
    result = play._result(game.game.state, game.events, [0, 1, 2])
    assert (result.turns, result.turns_watched, result.early_exit) == (3, 2, False)
    game = deployed("ann bob")
    game.players[game.active.seat - 1].concedes()
    assert play._result(game.game.state, game.events, [0, 1]).early_exit
