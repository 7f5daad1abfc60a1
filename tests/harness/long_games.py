"""Tables with long logs, which are what makes requests costly."""

from api.tables.model.events import ChatSaid
from engine.game import Game
from tests.harness.staging import stage


def long_game(redis_url, events):
    """The id of a finished game of about this many events, in which both players only passed."""
    game, log = Game.start(2, seed="a long game")
    while len(log) < events:
        seat = game.waiting_for()[0]
        log += game.apply(seat, game.decision(seat).moves[-1], "pew")
    log += game.concede(1)
    return stage(redis_url, game, ["Ann", "Bob"], log).table_id


def long_chat(redis_url, lines):
    """The id of a running game whose log is all chat, each line as long as it may be."""
    game, _ = Game.start(2, seed="a long chat")
    chat = [ChatSaid(0, "Ann", f"{line:04} {'語' * 295}") for line in range(lines)]
    return stage(redis_url, game, ["Ann", "Bob"], chat).table_id
