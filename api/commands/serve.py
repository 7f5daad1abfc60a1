"""`magblast serve`."""

import contextlib
import logging
from typing import Annotated

import typer

from api.commands.exits import fail
from api.commands.startup import (
    DEFAULT_DATA_DIR,
    DataDir,
    MetricsHost,
    MetricsPort,
    RedisUrl,
    check_redis,
    prepare,
    serve_metrics,
)


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="PORT", min=0, max=65535, help="The port.")] = 8000,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    worker: Annotated[bool, typer.Option(help="Run bots and clocks in this process.")] = True,
    metrics_port: MetricsPort = None,
    metrics_host: MetricsHost = "127.0.0.1",
) -> None:
    """Serve the game's pages and its GraphQL API."""
    settings = prepare(redis_url)

    from api import server
    from api.app import create_app
    from api.services import Services
    from api.storage import local_server, setup_warnings
    from api.storage.rewriting import Rewriter
    from api.web import addresses

    if not (redis_url or settings.volatile_redis) and setup_warnings.is_wiped(data_dir):
        fail(
            f"This host wipes {data_dir} at each deployment. Set REDIS_URL, or MAGBLAST_DATA_DIR "
            "to a lasting volume. To accept the loss of games, set MAGBLAST_VOLATILE_REDIS=on."
        )
    with contextlib.ExitStack() as stack:
        try:
            listener = stack.enter_context(server.listen(host, port))
        except OSError as error:
            fail(f"Cannot listen on {host}:{port}: {error.strerror}.")
        serve_metrics(metrics_host, metrics_port)
        is_private = not redis_url
        warnings = [] if redis_url else list(setup_warnings.about_data_dir(data_dir, worker))
        try:
            redis_url = redis_url or stack.enter_context(local_server.running(data_dir))
        except local_server.CannotStart as error:
            fail(str(error))
        if is_private:
            check_redis(redis_url, settings)
        port = listener.getsockname()[1]
        nearby = addresses.network_url(host, port)
        here = addresses.url_of("127.0.0.1" if host in addresses.EVERYWHERE else host, port)
        typer.echo(f"Mag Blast is ready at {settings.public_url or here}")
        if nearby and nearby != here:
            typer.echo(f"On the same network, open {nearby}")
        elif addresses.is_local(host) and not settings.public_url:
            typer.echo("Only this computer can reach it. To let phones in, add --host 0.0.0.0")
        for warning in warnings:
            logging.getLogger(__name__).warning(warning)
        services = Services(redis_url, settings)
        if is_private:
            rewriter = Rewriter(services.connection)
            services.jobs.append(rewriter.run)
            services.stored_data.on_forgotten.append(rewriter.ask)
        server.WebServer(create_app(services, worker, nearby), services).run([listener])
