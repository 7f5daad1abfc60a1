"""Run by test_recipes.py, in a copy of the project that has one option more."""

import typer
from typer.testing import CliRunner

from api.commands.simulate.command import simulate
from engine import gym
from tests.harness.client import lobby
from tests.harness.forms import Visitor


def test_the_form_sets_it_and_the_lobby_tells_of_it_in_each_language(room):
    table_id, ann = lobby(room, "Ann")
    path = f"/tables/{table_id}"
    with Visitor(room) as host, Visitor(room) as guest:
        host.cookies.set("magblast_token", ann.token)
        assert '<label for="second_player">Second player</label>' in host.get(path).text
        host.press(path, "Save", second_player="PAID")
        german = guest.get(path, headers={"accept-language": "de"}).text
    format_, single_options = german.split('id="single-options"')
    assert "Es gibt zwei Karten vorab." in format_
    assert "Zweiter Zug" in single_options and "Mit Ausgleich" in single_options
    assert ann.events(table_id)[-1]["text"] == "Ann changes the options. Second player: Paid."


def test_graphql_takes_it_alone_and_in_a_preset_and_describes_it(room):
    table_id, ann = lobby(room, "Ann")

    def after(**options):
        ann.do("setOptions", tableId=table_id, options=options)
        return list(ann.table(table_id, "{ options { secondPlayer preset } }")["options"].values())

    assert after() == ["UNPAID", "CLASSIC"]
    assert after(secondPlayer="PAID") == ["PAID", None]
    assert after(preset="CLASSIC") == ["UNPAID", "CLASSIC"]
    assert after(preset="TEAMS") == ["PAID", "TEAMS"]
    enum = ann.query('{ __type(name: "SecondPlayer") { description enumValues { description } } }')
    assert enum["__type"]["description"] == "Whether the second player is paid for waiting."
    assert "draws two cards" in enum["__type"]["enumValues"][1]["description"]


def test_the_simulator_has_its_flag_and_names_it():
    app = typer.Typer()
    app.command()(simulate)
    run = CliRunner().invoke(app, "--games 1 --jobs 1 --seed 1 --second-player paid")
    assert "1 game, classic cards, second player paid, seed 1" in run.output


def test_the_gym_takes_it_and_the_rule_holds():
    def hands_at_the_start(**options):
        env = gym.env(players=2, **options)
        env.reset(seed=1)
        state = env.unwrapped._game.state
        while not state.round:
            env.step(env.last()[0]["action_mask"].argmax())
        return sum(len(fleet.hand) for fleet in state.fleets)

    assert hands_at_the_start(second_player="paid") == hands_at_the_start() + 2
