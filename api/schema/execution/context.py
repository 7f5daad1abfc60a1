"""Who is behind one operation, and how much more it may ask for."""

from typing import Any

import strawberry
from starlette.requests import HTTPConnection

from api import bounds
from api.i18n import N_, negotiate
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.web import requests


class Context:
    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.services = requests.services_of(connection)
        self.language = requests.language_of(connection)
        # How many more values this response may hold.
        self.budget = bounds.RESPONSE_VALUES
        # Strawberry puts a socket's here.
        self.connection_params: dict[str, Any] = {}
        self.auth_error: Refused | None = None
        self._caller = Caller(None, "")

    @property
    def caller(self) -> Caller:
        if self.auth_error:
            raise self.auth_error.with_traceback(None)
        return self._caller

    async def authenticate(self) -> None:
        """Begin an operation. A failure is kept, for each field to report in its own way."""
        connection, params = self.connection, self.connection_params
        token = params.get("token")
        if not isinstance(token, str):
            token = requests.token_of(connection, not requests.from_another_site(connection))
        if isinstance(language := params.get("language"), str):
            self.language = negotiate(language[:200])
        try:
            self._caller = await self.services.authenticate(token, requests.address_of(connection))
            self.auth_error = None
        except Refused as refused:
            self.auth_error = refused

    def spend(self, values: int) -> None:
        """Costly fields count as many values."""
        self.budget -= values
        if self.budget < 0:
            raise too_much()


def too_much() -> Refused:
    return Refused(
        RefusalCode.INVALID_INPUT, N_("That asks for too much at once. Split it into parts.")
    )


Info = strawberry.Info[Context, None]
