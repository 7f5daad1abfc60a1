"""The `magblast` command."""

import gc
from typing import Annotated

import typer

from api import __version__
from api.commands.admin import admin
from api.commands.backup.command import backup, restore
from api.commands.doctor.command import doctor
from api.commands.language.command import language
from api.commands.play.command import play
from api.commands.schema import schema
from api.commands.serve import serve
from api.commands.simulate.command import simulate
from api.commands.verify import verify
from api.commands.worker import worker

app = typer.Typer(
    help="Mag Blast online: the card game of noisy space battles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _tell_version(asked: bool) -> None:
    if asked:
        typer.echo(f"magblast {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_tell_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Imports and held polls outlive frequent collections. With 800 polls held, each stops the
    # process for 30 ms or more, so they must be rare.
    gc.set_threshold(100_000, 2, 1)
    for_hosts = serve, worker, doctor, backup, restore
    for command in (*for_hosts, schema, simulate, play, verify, language):
        app.command()(command)
    app.add_typer(admin, name="admin")
    app()


# For a host that installs only requirements.txt, and so lacks the `magblast` script.
if __name__ == "__main__":
    main()
