"""The options and first steps that the commands for a host share."""

import contextlib
import logging
import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from platformdirs import user_data_path

from api.commands.exits import fail
from api.settings import BadSetting, Settings, about_unknown

if TYPE_CHECKING:
    from api.services import Services

log = logging.getLogger(__name__)
T = TypeVar("T")

DataDir = Annotated[
    Path,
    typer.Option(envvar="MAGBLAST_DATA_DIR", help="Where the built-in Redis keeps its files."),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(envvar="REDIS_URL", help="A Redis, Valkey or Redis Cluster to use instead."),
]
MetricsPort = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
]
MetricsHost = Annotated[str, typer.Option(help="The address for them.")]
DEFAULT_DATA_DIR = user_data_path("magblast")


def prepare(redis_url: str | None) -> Settings:
    from api import logs

    logs.configure()
    settings = _settings()
    if redis_url:
        check_redis(redis_url, settings)
    return settings


def _settings() -> Settings:
    for warning in about_unknown():
        log.warning(warning)
    try:
        return Settings.from_environment()
    except BadSetting as error:
        fail(str(error))


def on_store(
    action: Callable[["Services"], Awaitable[T]],
    redis_url: str | None,
    data_dir: Path,
    restoring: bool = False,
    only_running: bool = False,
) -> T:
    """For a command that acts on the store and ends. It starts the private Redis if need be."""
    import asyncio

    from api.i18n import DEFAULT_LANGUAGE
    from api.refusals import Refused
    from api.services import Services
    from api.storage import local_server

    async def run(services: Services) -> T:
        try:
            # Connecting sets this process's clock to Redis's.
            await services.connection.command("PING")
            return await action(services)
        finally:
            await services.connection.close()

    settings = _settings()
    # A Redis that can lose games is the one to back up and to examine, but not to restore into.
    lenient = replace(settings, volatile_redis=settings.volatile_redis or not restoring)
    with contextlib.ExitStack() as stack:
        try:
            if not redis_url and not restoring and local_server.is_running(data_dir):
                redis_url = local_server.url_for(data_dir)
            elif not redis_url:
                _check_folder(data_dir, restoring, only_running)
                redis_url = stack.enter_context(local_server.running(data_dir))
            check_redis(redis_url, lenient, restoring or only_running)
            services = Services(redis_url, lenient, restoring or only_running)
            services.settings = settings
            return asyncio.run(run(services))
        except local_server.CannotStart as error:
            fail(str(error))
        except Refused as refused:
            fail(refused.text(DEFAULT_LANGUAGE), 1)


def _check_folder(data_dir: Path, may_be_new: bool, only_running: bool) -> None:
    advice = "Give the --data-dir or --redis-url that the game has."
    # Files that Redis wrote as another user would lock the game out.
    if os.path.exists(data_dir) and data_dir.stat().st_uid != os.getuid():
        fail(f"Run this as the user who owns {data_dir}.")
    if only_running:
        fail(f"No game is running on {data_dir}. Start it. {advice}", 1)
    if not (may_be_new or os.path.isdir(data_dir / "appendonlydir")):
        fail(f"Nothing is stored in {data_dir}. {advice}")


def check_redis(url: str, settings: Settings, restoring: bool = False) -> None:
    import asyncio

    from redis.asyncio.connection import parse_url

    from api.storage import tls
    from api.storage.connection import RedisConnection

    try:
        options = parse_url(url)
    except ValueError:
        fail("The Redis URL must look like redis://host:6379, rediss://... or unix:///path.")
    connection = RedisConnection(url, settings.volatile_redis, restoring)
    if reason := asyncio.run(connection.why_unfit()):
        fail(f"This Redis cannot be used: {reason}.")
    if not tls.checks_peer(options):
        log.warning(
            "The Redis URL does not check who answers. Give the server's certificate as "
            "ssl_ca_certs, with ssl_check_hostname=false and without ssl_cert_reqs."
        )


def serve_metrics(host: str, port: int | None) -> None:
    """On a port of their own, which no proxy for the players leads to."""
    from prometheus_client import start_http_server

    try:
        if port:
            start_http_server(port, host)
    except OSError as error:
        fail(f"Cannot listen on {host}:{port}: {error.strerror}.")
