"""Who is behind one operation, and how much more it may ask for."""

import contextlib
from collections.abc import AsyncIterator, Iterator

import strawberry
from graphql import GraphQLError, OperationType, get_operation_ast
from starlette.requests import HTTPConnection

from api import metrics, throttle
from api.attempts import WITHOUT_KEY, Attempt
from api.players.bans import Banned
from api.players.guests import Caller, unknown_token
from api.refusals import RefusalCode, Refused
from api.services import Services
from api.web import requests
from api.web.graphql.documents import Document, prepare
from api.web.graphql.executor import Budget
from api.web.graphql.operations import Malformed


class Context:
    # Set by `prepared`.
    document: Document

    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.services = requests.services_of(connection)
        self.language = requests.language_of(connection)
        self.token = requests.token_of(connection, not requests.from_another_site(connection))
        # A cookie that has ended makes a spectator. A token that a program chose to send does not.
        self.token_must_work = bool(requests.token_of(connection, trust_cookie=False))
        self.auth_error: Refused | None = None
        self._caller = Caller(None, "")
        self.budget = Budget()

    @property
    def caller(self) -> Caller:
        caller = self.anyone
        if self.token_must_work and not caller.player:
            raise unknown_token()
        return caller

    @property
    def anyone(self) -> Caller:
        """The caller, for the ways to a new token, which an ended one must not block."""
        if self.auth_error:
            raise self.auth_error.with_traceback(None)
        return self._caller

    @property
    def despite_ban(self) -> Caller:
        """The caller, for getting or erasing their data."""
        return self._caller if isinstance(self.auth_error, Banned) else self.caller

    @property
    def address(self) -> str:
        return throttle.client_network(requests.address_of(self.connection))

    @contextlib.contextmanager
    def attempting(self, attempt: Attempt) -> Iterator[None]:
        """For one mutation. Those of a request run one after another."""
        self._caller = self._caller._replace(attempt=attempt)
        try:
            yield
        finally:
            self._caller = self._caller._replace(attempt=WITHOUT_KEY)

    async def authenticate(self) -> None:
        """Count an operation, or refuse it. Other failures are kept for each field to report."""
        try:
            address = requests.address_of(self.connection)
            self._caller = await self.services.authenticate(self.token, address, self.language)
            self.auth_error = None
        except Refused as refused:
            if refused.code is RefusalCode.RATE_LIMITED:
                raise
            self.auth_error = refused
            if isinstance(refused, Banned):
                self._caller = refused.caller

    @contextlib.asynccontextmanager
    async def prepared(self, query: str, name: str | None) -> AsyncIterator[OperationType]:
        """Check the query, and count it against the client's memory while its operation runs."""
        self.document = await prepare(self.connection.app.state.schema, query)
        if (operation := get_operation_ast(self.document.node, name)) is None:
            raise Malformed(f"There is no operation {name}." if name else "Name the operation.")
        with throttle.holding(self.document.size):
            yield operation.operation

    def error_of(self, refused: Refused) -> GraphQLError:
        metrics.REFUSALS.labels(refused.code).inc()
        extensions: dict[str, object] = {"code": refused.code.value}
        if refused.retry_after:
            extensions["retryAfterSeconds"] = refused.retry_after
        return GraphQLError(refused.text(self.language), extensions=extensions)


class Info(strawberry.Info[Context, None]):
    """What a resolver needs of its operation."""

    @property
    def services(self) -> Services:
        return self.context.services

    @property
    def caller(self) -> Caller:
        return self.context.caller

    @property
    def language(self) -> str:
        return self.context.language

    def spend(self, values: int) -> None:
        """Costly fields count as many values."""
        self.context.budget.spend(values)
