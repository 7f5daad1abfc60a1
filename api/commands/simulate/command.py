"""The `simulate` command."""

import os
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from api.commands.exits import fail
from engine.terms import CardSet


def simulate(
    seats: Annotated[
        str,
        typer.Option(
            help="2 to 8 bots, with commas: cadet, captain, admiral, random or module:Class."
        ),
    ] = "captain,captain,captain,captain",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 1000,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same result. Random if left out.")
    ] = None,
    card_set: Annotated[
        CardSet, typer.Option(case_sensitive=False, help="The command ships' figures.")
    ] = CardSet.CLASSIC,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many processes play. One a core if left out.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    report: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also draw the results in this HTML file.")
    ] = None,
) -> None:
    """Let bots play each other, with no server, and show who wins."""
    # Imported here, so that the other commands start without them.
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from api.commands.simulate import output, run
    from api.commands.simulate.play import Plan
    from api.commands.simulate.seats import SimulationError, parse_seats
    from api.commands.simulate.summary import summarise

    if report and not (os.path.isdir(report.parent) and os.access(report.parent, os.W_OK)):
        fail(f"Cannot write {report}: {report.parent} is not a writable folder.", 2)
    try:
        with redirect_stdout(sys.stderr):
            names = parse_seats(seats)
    except SimulationError as error:
        fail(str(error), 2)
    plan = Plan(names, games, secrets.randbelow(10**9) if seed is None else seed, card_set)
    console = Console(stderr=True)
    played = track(
        run.results(plan, jobs or run.cores()),
        "Playing",
        games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    try:
        summary = summarise(plan, list(played))
    except SimulationError as error:
        fail(f"{error}\nTo see it again, use --seed {plan.seed}.", 1)
    if json:
        typer.echo(msgspec.json.format(msgspec.json.encode(summary).decode()))
    else:
        output.print_summary(summary)
    if report:
        try:
            report.write_text(output.report_page(summary), encoding="utf-8")
        except OSError as error:
            fail(f"Cannot write {report}: {error.strerror}.", 1)
