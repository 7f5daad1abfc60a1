"""Running a `magblast` command inside the test's process, which spares its imports."""

from concurrent.futures import ThreadPoolExecutor

import typer
from typer.testing import CliRunner

from api import settings

_UNSET = dict.fromkeys((*settings.NAMES, "REDIS_URL", "MAGBLAST_DATA_DIR"))


def run(command, *arguments, status=0, **environment):
    """Its output, as one line. It gets a thread, since Playwright may own this one's loop."""
    app = command
    if not isinstance(app, typer.Typer):
        app = typer.Typer()
        app.command()(command)
    words, env = list(map(str, arguments)), _UNSET | environment
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(CliRunner().invoke, app, words, env=env, catch_exceptions=False)
    assert result.result().exit_code == status, result.result().output
    return " ".join(result.result().output.split())
