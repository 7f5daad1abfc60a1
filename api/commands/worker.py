"""`magblast worker`."""

from typing import Annotated

import typer

from api.commands.exits import fail
from api.commands.startup import DEFAULT_DATA_DIR, DataDir, RedisUrl, prepare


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
    from api.services import Services
    from api.store import local_server

    settings = prepare(redis_url)
    if metrics_port:
        try:
            start_http_server(metrics_port, metrics_host)
        except OSError as error:
            fail(f"Cannot listen on {metrics_host}:{metrics_port}: {error.strerror}.")
    typer.echo("The Mag Blast worker is running")
    uvloop.run(server.work(Services(redis_url or local_server.url_for(data_dir), settings)))
