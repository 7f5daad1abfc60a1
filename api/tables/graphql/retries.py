"""The `idempotencyKey` that every mutation takes, and the payload that a repeat gets."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

import msgspec
from strawberry import ID, Info
from strawberry.annotation import StrawberryAnnotation
from strawberry.extensions import FieldExtension
from strawberry.types.arguments import StrawberryArgument
from strawberry.types.field import StrawberryField

from api.attempts import Attempt
from api.features import installed
from api.i18n import N_
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.graphql.payloads import Player, refusal_of
from api.tables.graphql.table import Table
from api.web.graphql.context import Context

_ARGUMENT = StrawberryArgument(
    "idempotency_key",
    None,
    StrawberryAnnotation(str | None),
    description="A new UUID. Send it again with a retry, and the mutation counts once.",
)
# Before there is a token, the key alone keeps strangers from the one that it makes.
_SHORTEST, _LONGEST = 16, 200


async def _table(context: Context, kept: dict[str, str]) -> Table:
    return Table(await context.services.view(context.caller, kept["table"]))


async def _player(context: Context, kept: dict[str, str]) -> Player | None:
    player = await context.services.guests.identify(kept.get("token") or context.token)
    return Player(id=ID(player.id), name=player.name) if player else None


# A payload's objects hold people's words. So only this attribute of each is kept, and a repeat
# looks the object up again, as its caller may see it then.
OBJECTS: dict[str, tuple[str, Callable[[Context, dict[str, str]], Awaitable[object]]]] = {
    "table": ("id", _table),
    "player": ("id", _player),
    **{name: way for feature in installed() for name, way in feature.payload_objects.items()},
}
# These are shown only once, so they are kept as they are.
SECRETS = ("token", "code", "url")


class Idempotent(FieldExtension):
    """For every mutation: runs it once for a key, and turns a refusal into its payload."""

    def apply(self, field: StrawberryField) -> None:
        field.arguments = [*field.arguments, _ARGUMENT]

    async def resolve_async(
        self, next_: Callable[..., Any], source: Any, info: Info[Context, Any], **given: Any
    ) -> Any:
        key, payload_type = given.pop(_ARGUMENT.python_name, None), cast(Any, info.return_type)
        request, run = (info.field_name, given), partial(next_, source, info, **given)
        try:
            if key is None:
                return await run()
            return await _run_once(info.context, key, request, payload_type, run)
        except Refused as refused:
            return payload_type(refusal=refusal_of(refused, info.context.language))


async def _run_once(
    context: Context, key: str, request: object, payload_type: Any, run: Callable[[], Any]
) -> Any:
    """A repeat has the same token, key and `request`, which is the mutation and its arguments."""
    payload = None

    async def action(attempt: Attempt) -> bytes:
        nonlocal payload
        with context.attempting(attempt):
            payload = await run()
        return msgspec.msgpack.encode(_to_keep(payload))

    if not _SHORTEST <= len(key) <= _LONGEST:
        message = N_("An idempotency key has %(least)s to %(most)s characters. Send a UUID.")
        raise Refused(RefusalCode.INVALID_INPUT, message, least=_SHORTEST, most=_LONGEST)
    whole_key = ascii((context.token or "", key, request)).encode()
    kept = await context.services.idempotency.once(whole_key, context.address, action)
    if payload is not None:
        return payload
    return payload_type(**await _looked_up(context, msgspec.msgpack.decode(kept)))


def _to_keep(payload: object) -> dict[str, str]:
    return {
        name: getattr(value, OBJECTS[name][0]) if name in OBJECTS else value
        for name in (*OBJECTS, *SECRETS)
        if (value := getattr(payload, name, None)) is not None
    }


async def _looked_up(context: Context, kept: dict[str, str]) -> dict[str, object]:
    """The mutation has succeeded, even if what it changed has gone since."""
    fields: dict[str, object] = {name: kept[name] for name in SECRETS if name in kept}
    for name in kept.keys() & OBJECTS.keys():
        with ignoring(RefusalCode.NOT_FOUND):
            fields[name] = await OBJECTS[name][1](context, kept)
    return fields
