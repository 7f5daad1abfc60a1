"""`magblast verify RECORD`."""

from pathlib import Path
from typing import Annotated

import typer

from api.commands.exits import fail
from api.records.format import UnreadableRecord, read_record
from api.records.verify import Unfair, check_fairness

NOT_FAIR = 1
UNREADABLE = 2
NOT_CHECKED = (
    "Not checked: the table's id, who sat in each seat, the words of the noises, whether the\n"
    "players chose these moves, and options that made no difference to the play."
)


def verify(
    record: Annotated[
        Path, typer.Argument(metavar="RECORD", help="A finished game's JSON record.")
    ],
) -> None:
    """Check a game against the rules and its seed. Exits 0 if fair, 1 if not, 2 if unreadable."""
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
        "Fair: every event and the result follow from the rules and the seed.\n"
        f"Events: {checked.events}. Shuffles: {checked.shuffles}. "
        f"Deals and draws: {checked.draws}. Lots: {checked.lots}. Thefts: {checked.thefts}. "
        f"Winner: seat {game.winner}{' and its team' if game.rules.teams else ''}.\n"
        f"{NOT_CHECKED}\n"
        f"Compare the seed's hash with the one shown when the game began:\n{game.seed_hash}"
    )
