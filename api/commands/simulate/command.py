"""The `simulate` command."""

import math
import os
import secrets
import sys
from contextlib import redirect_stdout
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from api.commands.bot_options import DEFAULT_MOVE_SECONDS, MoveSeconds
from api.commands.exits import fail
from engine.options import RULE_OPTIONS, Ending, Option
from engine.presets import DECISION_SECONDS, SHOT_SECONDS, Preset, rules_of
from engine.variant import variant_of


def _flag(name: str, option: Option) -> Parameter:
    least, most, _ = option.limits or (None, None, None)
    flag = typer.Option(
        help=option.about, case_sensitive=False, min=least, max=most, rich_help_panel="Rules"
    )
    annotation: Any = Annotated[option.type | None, flag]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _with_rule_flags(command: Any) -> Any:
    """Typer reads a command's signature, so `**options` is replaced there by a flag for each."""
    *own, _ = signature(command).parameters.values()
    flags = [_flag(name, option) for name, option in RULE_OPTIONS.items() if option.flag]
    command.__signature__ = Signature([*own, *flags])
    return command


@_with_rule_flags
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
    preset: Annotated[
        Preset, typer.Option(case_sensitive=False, help="The format. Single options override it.")
    ] = Preset.CLASSIC,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many processes play. One a core if left out.")
    ] = None,
    move_seconds: MoveSeconds = DEFAULT_MOVE_SECONDS,
    decision_seconds: Annotated[
        float, typer.Option(min=1, max=600, help="For the pace: a person's time to decide.")
    ] = DECISION_SECONDS,
    shot_seconds: Annotated[
        float, typer.Option(min=0, max=600, help="For the pace: the time to show a shot.")
    ] = SHOT_SECONDS,
    json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    report: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also draw the results in this HTML file.")
    ] = None,
    records: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Save games in this folder, for the replay page."),
    ] = None,
    save: Annotated[
        str | None,
        typer.Option(
            help="Which games to save: all (if left out), those that the first bot won or lost, "
            "or numbers such as 3,17."
        ),
    ] = None,
    **options: Any,
) -> None:
    """Let bots play each other, with no server, and show who wins."""
    # Imported here, so that the other commands start without them.
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from api.commands.simulate import output, run
    from api.commands.simulate.play import Plan
    from api.commands.simulate.records import prepare_saving
    from api.commands.simulate.seats import SimulationError, parse_seats
    from api.commands.simulate.summary import summarise
    from api.tables.worker.capacity import cores

    if report and not (os.path.isdir(report.parent) and os.access(report.parent, os.W_OK)):
        fail(f"Cannot write {report}: {report.parent} is not a writable folder.", 2)
    try:
        with redirect_stdout(sys.stderr):
            names = parse_seats(seats)
    except SimulationError as error:
        fail(str(error), 2)
    if math.isnan(decision_seconds + shot_seconds):
        fail("--decision-seconds and --shot-seconds take a number.", 2)
    chosen = {name: value for name, value in options.items() if value is not None}
    rules = msgspec.structs.replace(rules_of(preset), **chosen)
    if rules.rounds and rules.ending is not Ending.POINTS:
        fail("--rounds is for a game for points: add --ending points.", 2)
    try:
        rules = variant_of(rules).rules_for(len(names))
    except ValueError as error:
        fail(f"{str(error).capitalize()}.", 2)
    seed = secrets.randbelow(10**9) if seed is None else seed
    if save is not None and not records:
        fail("--save needs a folder: add --records FOLDER.", 2)
    saving = prepare_saving(records, save or "all", games) if records else None
    plan = Plan(names, games, seed, rules, move_seconds, saving, decision_seconds, shot_seconds)
    console = Console(stderr=True)
    played = track(
        run.results(plan, jobs or cores()),
        "Playing",
        games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    try:
        results = list(played)
    except SimulationError as error:
        fail(f"{error}\nTo see it again, use --seed {plan.seed}.", 1)
    summary = summarise(plan, results)
    if saving:
        saved = sum(saving.wants(n, 0 in result.winners) for n, result in enumerate(results, 1))
        typer.echo(f"Records saved in {records}: {saved}. Open one at /practice.", err=True)
    if json:
        typer.echo(msgspec.json.format(msgspec.json.encode(summary).decode()))
    else:
        output.print_summary(summary)
    if report:
        try:
            report.write_text(output.report_page(summary), encoding="utf-8")
        except OSError as error:
            fail(f"Cannot write {report}: {error.strerror}.", 1)
