"""The options and first steps that `serve` and `worker` share."""

from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from api.commands.exits import fail
from api.settings import BadSetting, Settings

DataDir = Annotated[
    Path,
    typer.Option(envvar="MAGBLAST_DATA_DIR", help="Where the built-in Redis keeps its files."),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(envvar="REDIS_URL", help="A Redis, Valkey or Redis Cluster to use instead."),
]
DEFAULT_DATA_DIR = user_data_path("magblast")


def prepare(redis_url: str | None) -> Settings:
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
