"""`magblast verify RECORD`."""

from pathlib import Path
from typing import Annotated

import typer

from api.commands.exits import fail
from api.records.format import UnreadableRecord, read_record
from api.records.verify import Unfair, check_fairness

NOT_FAIR = 1
UNREADABLE = 2


def verify(
    record: Annotated[
        Path, typer.Argument(metavar="RECORD", help="A finished game's JSON record.")
    ],
) -> None:
    """Check that a recorded game was dealt fairly. Exits 0 if so, 1 if not, 2 if unreadable."""
    try:
        game = read_record(record.read_bytes())
        checked = check_fairness(game)
    except OSError as error:
        fail(f"Cannot read {record}: {error.strerror}", UNREADABLE)
    except UnreadableRecord as error:
        fail(f"Cannot read {record}: {error}", UNREADABLE)
    except Unfair as fault:
        fail(f"Not fair: {fault}", NOT_FAIR)
    typer.echo(
        "Fair: all chance in this game follows from its seed.\n"
        f"Shuffles: {checked.shuffles}. Deals and draws: {checked.draws}. "
        f"Lots: {checked.lots}. Thefts: {checked.thefts}.\n"
        f"Compare the seed's hash with the one shown when the game began:\n{game.seed_hash}"
    )
