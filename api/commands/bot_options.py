"""The options that `simulate` and `play` share."""

from typing import Annotated

import typer

MoveSeconds = Annotated[
    float,
    typer.Option(min=0, max=86_400, help="How long your own bot may take for a move. 0: no limit."),
]
DEFAULT_MOVE_SECONDS = 60.0
