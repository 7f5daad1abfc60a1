"""How a command ends when it cannot go on."""

from typing import NoReturn

import typer


def fail(message: str, status: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
