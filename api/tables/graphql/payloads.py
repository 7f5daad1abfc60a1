"""What queries, mutations and subscriptions hand back."""

from typing import Any

import strawberry
from strawberry import ID

from api import metrics
from api.refusals import RefusalCode, Refused
from api.tables.graphql.events import Event
from api.tables.graphql.table import Table
from api.tables.views.table import TableView


def _field(description: str) -> Any:
    return strawberry.field(description=description)


def _nullable(description: str) -> Any:
    return strawberry.field(description=description, default=None)


@strawberry.type(
    description="A request that was turned down. Nothing has changed, except that after "
    "UNAVAILABLE the outcome is unknown: retry."
)
class Refusal:
    code: RefusalCode = _field("The reason, for programs.")
    message: str = _field("The reason, for people, in the caller's language.")
    retry_after_seconds: int | None = _nullable(
        "How long to wait before the same request may succeed; null if waiting will not help."
    )


def refusal_of(refused: Refused, language: str) -> Refusal:
    metrics.REFUSALS.labels(refused.code).inc()
    return Refusal(
        code=refused.code, message=refused.text(language), retry_after_seconds=refused.retry_after
    )


@strawberry.type(description="A guest. There are no accounts: the token is the identity.")
class Player:
    id: ID = _field("The same on all of the player's devices. Others never see it.")
    name: str = _field("The name for the next seat that they take.")


@strawberry.type(description="A player, or a refusal.")
class GuestPayload:
    player: Player | None = _nullable("Null if refused.")
    token: str | None = _nullable("A new token, if one was made. It is shown only this once.")
    refusal: Refusal | None = _nullable("Null on success.")


@strawberry.type(description="A secret that moves an identity to another device, or a refusal.")
class TransferPayload:
    code: str | None = _nullable("For `redeemTransfer`. It works once, within ten minutes.")
    url: str | None = _nullable("The same as a link for a browser.")
    refusal: Refusal | None = _nullable("Null on success.")


@strawberry.type(description="The table after a change, or a refusal.")
class TablePayload:
    table: Table | None = _nullable("Null if refused.")
    refusal: Refusal | None = _nullable("Null on success.")


def changed(table_view: TableView) -> TablePayload:
    return TablePayload(table=Table(table_view))


@strawberry.type(description="A table after one or more changes, or a refusal.")
class TableUpdate:
    table: Table | None = _nullable("Null if refused.")
    events: list[Event] = strawberry.field(
        description="Those since the last update, oldest first.", default_factory=list
    )
    resynchronised: bool = strawberry.field(
        description="True if the cursor is not in the log, as after a restored backup. "
        "Forget the events that you have: these start from the beginning.",
        default=False,
    )
    refusal: Refusal | None = _nullable(
        "After UNAVAILABLE the subscription goes on by itself; any other refusal ends it."
    )


@strawberry.type(description="A page of tables.")
class TablePage:
    tables: list[Table] = _field("In the list's order.")
    next: str | None = _field("Pass it as `after` for the next page; null on the last.")


@strawberry.type(description="A noise that a player shouted.")
class Recording:
    media_type: str = _field("Such as audio/webm.")
    base64: str = _field("The sound file.")
