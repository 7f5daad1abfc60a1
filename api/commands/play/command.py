"""The `play` command."""

import secrets
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_config_path

from api.commands.bot_options import DEFAULT_MOVE_SECONDS, MoveSeconds
from api.commands.exits import fail

_IDENTITIES = user_config_path("magblast") / "bots"


def play(
    table_url: Annotated[str, typer.Argument(help="The link of a table or a tournament.")],
    bot: Annotated[
        str, typer.Option(help="cadet, captain, admiral, random or module:Class.")
    ] = "captain",
    name: Annotated[
        str | None, typer.Option(help="Its name, and so its identity. The bot's own if left out.")
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="At a table, stop after one game.")] = False,
    seed: Annotated[
        int | None, typer.Option(help="For the bot's own choices. Random if left out.")
    ] = None,
    move_seconds: MoveSeconds = DEFAULT_MOVE_SECONDS,
    patience: Annotated[
        float, typer.Option(min=0.1, help="Seconds of silence after which it connects again.")
    ] = 10,
    identities: Annotated[
        Path, typer.Option(file_okay=False, help="The folder in which its token is kept.")
    ] = _IDENTITIES,
) -> None:
    """Seat a bot at a live table until it is stopped, or enter it in a tournament."""
    # Imported here, so that the other commands start without them.
    from api import bounds
    from api.commands.play.connection import CannotPlay
    from api.commands.play.contest import Contest
    from api.commands.play.identity import Identity
    from api.commands.play.session import Session, split_url
    from api.commands.simulate.player import Player
    from api.commands.simulate.seats import SimulationError, bot_maker
    from engine.bots.built_in import BUILT_IN

    if bot.lower() in BUILT_IN:
        bot = bot.lower()
    own_name = bot.title() if bot in BUILT_IN else bot.partition(":")[2][: bounds.NAME_LENGTH]
    try:
        link = split_url(table_url)
        bot_maker(bot)
    except (CannotPlay, SimulationError) as error:
        fail(str(error), 2)

    def new_player(table_id: str) -> Player:
        own_seed = secrets.randbits(64) if seed is None else seed
        return Player(bot, own_seed, f"At table {table_id}", move_seconds)

    identity = Identity(identities, link.origin, name or own_name)
    try:
        if link.kind == "tournaments":
            Contest(identity, link.id, new_player, patience).run()
        else:
            Session(identity, link.id, new_player, once, patience).run()
    except SimulationError as error:
        fail(f"{error}\nIts seat is kept: run the same command to go on.", 1)
    except CannotPlay as error:
        fail(str(error), 1)
