import typer
from typer.testing import CliRunner

from api.commands.simulate.command import simulate

STUCK = """
from engine.bots import Bot

class Stuck(Bot):
    def choose(self, view, decision, events):
        while True:
            try:
                sum(range(1000))
            except Exception:
                pass
"""


def test_a_bot_that_never_returns_is_named_with_its_game_and_its_line(tmp_path, monkeypatch):
    (tmp_path / "stuck.py").write_text(STUCK)
    monkeypatch.syspath_prepend(tmp_path)
    app = typer.Typer()
    app.command()(simulate)
    words = "--seats stuck:Stuck,random --games 1 --seed 5 --move-seconds 0.2"
    result = CliRunner().invoke(app, words.split())
    assert result.exit_code == 1
    assert "In game 1, stuck:Stuck did not return within 0.2 s" in result.output
    assert 'stuck.py", line' in result.output and "--seed 5" in result.output
