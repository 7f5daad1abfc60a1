"""GraphQL over HTTP, with the media types and status codes of its specification."""

import contextlib
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from api import bounds, metrics
from api.refusals import RefusalCode
from api.schema.execution.context import Context
from api.schema.root import SCHEMA
from api.schema.transport.messages import Malformed, Operation, read_json, shaped

JSON = "application/json"
GRAPHQL_JSON = "application/graphql-response+json"
_ALLOWED = {"POST": (OperationType.QUERY, OperationType.MUTATION)}


async def answer(request: Request) -> Response:
    accept = request.headers.get("accept", "")
    if request.method != "POST" and "text/html" in accept and not request.url.query:
        return RedirectResponse("/api")
    media_type = _preferred(accept)
    try:
        status, body = await _execute(request, await _operation(request), media_type)
    except HTTPException as error:
        too_large = f"The request is too large: the limit is {bounds.BODY_BYTES} bytes."
        status = error.status_code
        body = _errors(too_large if status == 413 else error.detail)
    except (Malformed, ClientDisconnect) as error:
        status, body = 400, _errors(str(error))
    headers = {"cache-control": "no-store", "content-type": f"{media_type}; charset=utf-8"}
    if status == 405:
        headers["allow"] = "POST"
    return Response(msgspec.json.encode(body), status, headers)


def _preferred(accept: str) -> str:
    """The newer type only for those who ask for it, and do not rank plain JSON higher."""
    weights = {}
    for item in accept.replace(" ", "").lower().split(",") if GRAPHQL_JSON in accept else ():
        media_type, _, rest = item.partition(";")
        with contextlib.suppress(ValueError):
            weights[media_type] = float(rest.partition("q=")[2] or 1)
    weight = weights.get(GRAPHQL_JSON, 0)
    return GRAPHQL_JSON if weight and weight >= weights.get(JSON, 0) else JSON


async def _operation(request: Request) -> Operation:
    if request.method == "POST":
        # A form on another site cannot send this type, so it cannot borrow the cookie.
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
            raise HTTPException(415, f"Send the request as {JSON}.")
        return shaped(read_json(await request.body()), Operation)
    given: dict[str, object] = dict(request.query_params)
    for name in ("variables", "extensions"):
        text = request.query_params.get(name)
        given[name] = read_json(text) if text else None
    return shaped(given, Operation)


async def _execute(request: Request, operation: Operation, media_type: str) -> tuple[int, Any]:
    context = Context(request)
    await context.authenticate()
    if context.auth_error and context.auth_error.code is RefusalCode.RATE_LIMITED:
        metrics.REFUSALS.labels(context.auth_error.code).inc()
        return 429, _errors(context.auth_error.text(context.language), context.auth_error.code)
    try:
        result = await SCHEMA.execute(
            operation.query,
            operation.variables,
            context,
            operation_name=operation.operation_name,
            allowed_operation_types=_ALLOWED.get(request.method, (OperationType.QUERY,)),
        )
    except MissingQueryError:
        raise Malformed("The query is empty.") from None
    except CannotGetOperationTypeError as error:
        raise Malformed(error.as_http_error_reason()) from None
    except InvalidOperationTypeError as error:
        if error.operation_type is OperationType.MUTATION:
            raise HTTPException(405, "Send mutations with POST.") from None
        raise Malformed("Subscriptions need a WebSocket, with graphql-transport-ws.") from None
    if not result.errors:
        return 200, {"data": result.data}
    errors = [error.formatted for error in result.errors]
    # An error with a path comes from a field, so the request itself was sound.
    if any(error.path for error in result.errors):
        return 200, {"data": result.data, "errors": errors}
    return 400 if media_type == GRAPHQL_JSON else 200, {"errors": errors}


def _errors(message: str, code: RefusalCode = RefusalCode.INVALID_INPUT) -> dict[str, object]:
    return {"errors": [{"message": message, "extensions": {"code": code}}]}
