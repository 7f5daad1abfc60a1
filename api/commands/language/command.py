"""`magblast language CODE`."""

from typing import Annotated

import typer

from api.commands.exits import fail

NOT_WHOLE = 1


def language(
    code: Annotated[
        str, typer.Argument(metavar="CODE", help="The language's code, such as it or pt_BR.")
    ],
    update: Annotated[
        bool,
        typer.Option("--update", help="First start its file, or add the new messages to it."),
    ] = False,
) -> None:
    """List what a language lacks or has wrong. Exits 0 if whole, 1 if not, 2 if unreadable."""
    from api.commands.language.messages import template
    from api.commands.language.upkeep import check, write_updated
    from api.i18n import DEFAULT_LANGUAGE, FOLDER
    from api.i18n.po_file import UnreadableFile, locale_named

    try:
        path = FOLDER / f"{locale_named(code)}.po"
    except UnreadableFile as error:
        fail(str(error))
    if path.stem == DEFAULT_LANGUAGE:
        fail("English is written in the code and the templates, so it has no file.")
    if not update and not path.exists():
        fail(f"There is no {path}. Add --update to start it.")
    messages = template()
    try:
        if update:
            write_updated(path, messages)
        report = check(path, messages)
    except UnreadableFile as error:
        fail(f"Cannot use {path}. {error}")
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}")
    # After an update the file itself shows what is missing, which may be everything.
    listed = {"Unused": report.unused, "Missing": [] if update else report.missing}
    for kind, lines in (listed | {"Broken": report.broken}).items():
        for line in lines:
            typer.echo(f"{kind}: {line}")
    typer.echo(f"{path}: {len(report.missing)} missing, {len(report.broken)} broken.")
    if report.missing or report.broken:
        raise typer.Exit(NOT_WHOLE)
