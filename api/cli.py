"""The `magblast` command."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from api.exits import fail
from api.records.command import verify
from api.settings import BadSetting, Settings
from api.simulate.command import simulate

# The servers' imports are inside their commands: they are slow, and the processes that bots
# think in import this module too.

app = typer.Typer(
    help="Mag Blast online: the card game of noisy space battles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

DataDir = Annotated[
    Path,
    typer.Option(envvar="MAGBLAST_DATA_DIR", help="Where the built-in Redis keeps its files."),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(envvar="REDIS_URL", help="A Redis, Valkey or Redis Cluster to use instead."),
]
DEFAULT_DATA_DIR = user_data_path("magblast")


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="PORT", min=0, max=65535, help="The port.")] = 8000,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    worker: Annotated[bool, typer.Option(help="Run bots and clocks in this process.")] = True,
) -> None:
    """Serve the game's pages and its GraphQL API."""
    settings = _prepare(redis_url)

    from api import server
    from api.app import create_app
    from api.store import local_server
    from api.tables.hall import Hall
    from api.web import addresses

    with contextlib.ExitStack() as stack:
        try:
            listener = stack.enter_context(server.listen(host, port))
        except OSError as error:
            fail(f"Cannot listen on {host}:{port}: {error.strerror}.")
        try:
            redis_url = redis_url or stack.enter_context(local_server.running(data_dir))
        except local_server.CannotStart as error:
            fail(str(error))
        port = listener.getsockname()[1]
        nearby = addresses.network_url(host, port)
        here = addresses.url_of("127.0.0.1" if host in addresses.EVERYWHERE else host, port)
        typer.echo(f"Mag Blast is ready at {settings.public_url or here}")
        if nearby and nearby != here:
            typer.echo(f"On the same network, open {nearby}")
        elif addresses.is_local(host) and not settings.public_url:
            typer.echo("Only this computer can reach it. To let phones in, add --host 0.0.0.0")
        hall = Hall(redis_url, settings)
        server.WebServer(create_app(hall, worker, nearby), hall).run([listener])


@app.command()
def worker(
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for them.")] = "127.0.0.1",
) -> None:
    """Run bots and clocks. With no Redis URL, use the Redis that `serve` runs on the folder."""
    import uvloop
    from prometheus_client import start_http_server

    from api import server
    from api.store import local_server
    from api.tables.hall import Hall

    settings = _prepare(redis_url)
    if metrics_port:
        try:
            start_http_server(metrics_port, metrics_host)
        except OSError as error:
            fail(f"Cannot listen on {metrics_host}:{metrics_port}: {error.strerror}.")
    typer.echo("The Mag Blast worker is running")
    uvloop.run(server.work(Hall(redis_url or local_server.url_for(data_dir), settings)))


@app.command()
def schema() -> None:
    """Print the GraphQL schema."""
    from api.schema.root import SCHEMA

    typer.echo(SCHEMA.as_str())


def _prepare(redis_url: str | None) -> Settings:
    from redis.connection import parse_url

    from api import logs

    logs.configure()
    try:
        if redis_url:
            parse_url(redis_url)  # type: ignore[no-untyped-call]
        return Settings.from_environment()
    except BadSetting as error:
        fail(str(error))
    except ValueError:
        fail("The Redis URL must look like redis://host:6379, rediss://... or unix:///path.")


def main() -> None:
    app.command()(simulate)
    app.command()(verify)
    app()
