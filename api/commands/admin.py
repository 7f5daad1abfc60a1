"""`magblast admin`: the operator's actions, from a shell."""

import getpass
import os
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

import typer

from api import bounds
from api.commands.exits import fail
from api.commands.startup import DEFAULT_DATA_DIR, DataDir, RedisUrl, on_store
from api.features import FEATURES

if TYPE_CHECKING:
    from api.admin.log import Cause
    from api.admin.service import Operator
    from api.services import Services

T = TypeVar("T")

Reason = Annotated[str, typer.Option("--reason", "-r", help="Why, for the log.")]
Player = Annotated[str, typer.Argument(help="Their id, from `reports` or `table`.")]
TableCode = Annotated[str, typer.Argument(metavar="TABLE", help="Its code, or its link.")]
Most = Annotated[int, typer.Option(min=1, help="How many to show.")]

admin = typer.Typer(no_args_is_help=True, add_completion=False)


class _Place(NamedTuple):
    redis_url: str | None
    data_dir: Path
    operator: str


@admin.callback()
def _options(
    context: typer.Context,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    operator: Annotated[
        str | None, typer.Option(help="Your name in the log. That of your login if left out.")
    ] = None,
) -> None:
    """Deal with reports, bans and notices. Every change is logged with its reason."""
    from api.text import displayable

    if "admin" not in FEATURES:
        fail("This installation has no feature `admin`.")
    name = operator or os.environ.get("SUDO_USER") or getpass.getuser()
    context.obj = _Place(redis_url, data_dir, displayable(name, bounds.NAME_LENGTH))


def _run(context: typer.Context, action: Callable[["Services"], Awaitable[T]]) -> T:
    async def run(services: "Services") -> T:
        await services.bans.mirror.refresh()
        return await action(services)

    return on_store(run, context.obj.redis_url, context.obj.data_dir)


def _act(
    context: typer.Context, reason: str, action: Callable[["Operator", "Cause"], Awaitable[None]]
) -> None:
    from api.admin.log import Cause
    from api.admin.service import Operator

    _run(context, lambda services: action(services[Operator], Cause(context.obj.operator, reason)))
    typer.echo("Done.")


def _time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M} UTC"


@admin.command()
def login(context: typer.Context) -> None:
    """Print a link to the operator's page. It works once, within ten minutes."""
    from api.admin.pages import login_path
    from api.admin.service import Operator

    async def link(services: "Services") -> str:
        path = login_path(await services[Operator].new_link(context.obj.operator))
        return (services.settings.public_url or "http://127.0.0.1:8000") + path

    url = _run(context, link)
    if os.isatty(1):
        import segno

        segno.make_qr(url).terminal(compact=True)
    typer.echo(url)


@admin.command()
def logout(context: typer.Context, reason: Reason = "-") -> None:
    """End every operator's session and link, which turns the page off again."""
    _act(context, reason, lambda do, cause: do.end_sessions(cause))


@admin.command()
def reports(context: typer.Context, most: Most = 30) -> None:
    """List the open reports, newest first."""
    from api.admin.overview import Overview

    rows, count = _run(context, lambda services: services[Overview].reports(most))
    for report, is_banned in rows:
        typer.echo(f"Report {report.id} of a {report.subject.lower()}, {_time(report.at)}")
        place = report.group or f"table {report.table_id}"
        typer.echo(f"  at {place}, by player {report.reporter}")
        who = f"player {report.reported}{', banned' * is_banned}" if report.reported else "nobody"
        typer.echo(f"  {'named by' if report.is_groups_name else 'about'} {who}: {report.name}")
        for quote in report.quotes:
            typer.echo(f"  {quote.subject.lower()} {quote.cursor}: {quote.text}")
        if report.recording:
            typer.echo("  with a recording, which the operator's page plays")
    typer.echo(f"Open reports: {count}.")


@admin.command()
def close(context: typer.Context, report: str, reason: Reason) -> None:
    """Close a report, which deletes it."""
    _act(context, reason, lambda do, cause: do.close_report(cause, report))


@admin.command()
def table(context: typer.Context, code: TableCode) -> None:
    """Show a table's people, chat and noises, hidden ones too. It never shows a card."""
    from api.admin.overview import Overview
    from api.admin.service import table_id_of

    found = _run(context, lambda services: services[Overview].table(table_id_of(code)))
    typer.echo(f"Table {found.id}, {found.status.lower()}, made {_time(found.created_at)}")
    if found.group:
        typer.echo(f"  of {found.group}")
    for person in found.people:
        marks = ", no seat" * (not person.is_seated) + ", banned" * person.is_banned
        typer.echo(f"  player {person.player}{marks}: {person.name}")
    for text in found.texts:
        what = f"{text.subject.lower()} {text.cursor}{', hidden' * text.is_hidden}"
        typer.echo(f"  {what}: {text.name}: {text.text}")


@admin.command()
def hide(
    context: typer.Context,
    code: TableCode,
    number: Annotated[str, typer.Argument(help="From `reports` or `table`.")],
    reason: Reason,
) -> None:
    """Hide a message or a noise from everyone."""
    from api.admin.service import table_id_of

    _act(context, reason, lambda do, cause: do.hide(cause, table_id_of(code), number))


@admin.command()
def reset_name(
    context: typer.Context,
    target: Annotated[str, typer.Argument(help="A player, or a club's or a tournament's link.")],
    reason: Reason,
) -> None:
    """Call a player "Anon" everywhere, or give a club or a tournament a neutral name."""
    _act(context, reason, lambda do, cause: do.reset_name(cause, target))


@admin.command()
def ban(
    context: typer.Context,
    player: Player,
    reason: Reason,
    days: Annotated[int, typer.Option(help="For how long.")] = bounds.BAN_DAYS,
    address_hours: Annotated[
        int, typer.Option(help="For so long, also ban the addresses that they come from.")
    ] = 0,
) -> None:
    """Ban a player, reset their name, and give their seats to bots."""
    _act(context, reason, lambda do, cause: do.ban(cause, player, days, address_hours))


@admin.command()
def ban_address(
    context: typer.Context,
    address: Annotated[str, typer.Argument(help="An IPv6 address stands for its /64.")],
    reason: Reason,
    hours: Annotated[int, typer.Option(help="For how long.")] = bounds.ADDRESS_BAN_HOURS,
) -> None:
    """Ban everyone who comes from an address."""
    _act(context, reason, lambda do, cause: do.ban_address(cause, address, hours))


@admin.command()
def unban(
    context: typer.Context,
    target: Annotated[str, typer.Argument(help="A player or an address, from `bans`.")],
    reason: Reason,
) -> None:
    """End a ban. A player's ends with those of their addresses."""
    _act(context, reason, lambda do, cause: do.unban(cause, target))


@admin.command()
def bans(context: typer.Context) -> None:
    """List the banned players and addresses."""
    from api.admin.overview import Overview

    rows = _run(context, lambda services: services[Overview].bans())
    for row in rows:
        typer.echo(f"{row.target} until {_time(row.until)}{row.player and f', for {row.player}'}")
    typer.echo(f"Bans: {len(rows)}.")


@admin.command()
def delete(
    context: typer.Context,
    link: Annotated[str, typer.Argument(help="Its link, such as /clubs/ID, or a table's code.")],
    reason: Reason,
) -> None:
    """Delete a table, a club or a tournament for good."""
    _act(context, reason, lambda do, cause: do.delete(cause, link))


@admin.command()
def notice(
    context: typer.Context,
    text: Annotated[str, typer.Argument(help='"" takes the notice down.')],
    reason: Reason,
    minutes: Annotated[int, typer.Option(help="For how long.")] = bounds.NOTICE_MINUTES,
) -> None:
    """Show a notice on every page. Pages that are open get it within a minute."""
    _act(context, reason, lambda do, cause: do.show_notice(cause, text, minutes))


@admin.command()
def log(context: typer.Context, most: Most = 30) -> None:
    """List what operators have done, newest first."""
    from api.admin.log import ActionLog

    for entry in _run(context, lambda services: services[ActionLog].latest(most)):
        done = f"{entry.action} {entry.target}".strip()
        typer.echo(f"{_time(entry.at)} {entry.operator}: {done}. Reason: {entry.reason}")
