"""What queries, mutations and subscriptions hand back."""

import strawberry
from strawberry import ID

from api import metrics
from api.refusals import RefusalCode, Refused
from api.tables.graphql.events import Event
from api.tables.graphql.table import Table
from api.tables.views.table import TableView
from api.web.graphql.declare import listed, nullable, required


@strawberry.type(
    description="A request that was turned down. Nothing has changed, except that after "
    "UNAVAILABLE the outcome is unknown: retry."
)
class Refusal:
    code: RefusalCode = required("The reason, for programs.")
    message: str = required("The reason, for people, in the caller's language.")
    retry_after_seconds: int | None = nullable(
        "How long to wait before the same request may succeed; null if waiting will not help."
    )


def refusal_of(refused: Refused, language: str) -> Refusal:
    metrics.REFUSALS.labels(refused.code).inc()
    return Refusal(
        code=refused.code, message=refused.text(language), retry_after_seconds=refused.retry_after
    )


@strawberry.type
class Payload:
    refusal: Refusal | None = nullable("Null on success.")


@strawberry.type
class Update:
    refusal: Refusal | None = nullable(
        "After UNAVAILABLE the subscription goes on by itself; any other refusal ends it."
    )


@strawberry.type(description="A guest. There are no accounts: the token is the identity.")
class Player:
    id: ID = required("The same on all of the player's devices. Others never see it.")
    name: str = required("The name for the next seat that they take.")


@strawberry.type(description="A player, or a refusal.")
class GuestPayload(Payload):
    player: Player | None = nullable("Null if refused.")
    token: str | None = nullable("A new token, if one was made. It is shown only this once.")


@strawberry.type(description="A secret that moves an identity to another device, or a refusal.")
class TransferPayload(Payload):
    code: str | None = nullable("For `redeemTransfer`. It works once, within ten minutes.")
    url: str | None = nullable("The same as a link for a browser.")


@strawberry.type(description="The table after a change, or a refusal.")
class TablePayload(Payload):
    table: Table | None = nullable("Null if refused.")


def changed(table_view: TableView) -> TablePayload:
    return TablePayload(table=Table(table_view))


@strawberry.type(description="A table after one or more changes, or a refusal.")
class TableUpdate(Update):
    table: Table | None = nullable("Null if refused.")
    events: list[Event] = listed("Those since the last update, oldest first.")
    resynchronised: bool = strawberry.field(
        description="True if the cursor is not in the log, as after a restored backup. "
        "Forget the events that you have: these start from the beginning.",
        default=False,
    )


@strawberry.type(description="A page of tables.")
class TablePage:
    tables: list[Table] = required("In the list's order.")
    next: str | None = required("Pass it as `after` for the next page; null on the last.")


@strawberry.type(description="A noise that a player shouted.")
class Recording:
    media_type: str = required("Such as audio/webm.")
    base64: str = required("The sound file.")
