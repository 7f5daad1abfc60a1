"""A bot in a tournament: joining it, and playing at each table that it is sent to."""

from collections.abc import Callable

import typer

from api.commands.play.connection import CannotPlay, Connection, Data
from api.commands.play.identity import Identity
from api.commands.play.session import REFUSAL, Session
from api.commands.simulate.player import Player

_JOIN = f"""mutation($key: String, $id: ID!) {{
  joinTournament(idempotencyKey: $key, tournamentId: $id, program: true) {{ {REFUSAL} }} }}"""
_FOLLOW = f"""subscription($id: ID!) {{ tournamentUpdates(tournamentId: $id) {{ {REFUSAL}
  tournament {{ status myTableId me {{ name participation }} }} }} }}"""
_STANDINGS = """query($id: ID!) {
  tournament(id: $id) { standings { place points player { name isMe } } } }"""


class Contest(Session):
    """It ends with the tournament."""

    def __init__(
        self,
        identity: Identity,
        tournament_id: str,
        new_player: Callable[[str], Player],
        patience: float,
    ) -> None:
        # No table has this id, so the first round replaces it.
        super().__init__(identity, tournament_id, new_player, once=True, patience=patience)
        self._id = tournament_id
        self._has_joined = False

    def _play(self, api: Connection) -> None:
        # After a dropped connection, a game that has ended here may have been undone by a restore.
        played = None
        api.change(_JOIN, id=self._id)
        while table_id := self._next_table(api, played):
            self._go_to(table_id)
            self._stay_at_table(api)
            played = table_id
        standings = api.ask(_STANDINGS, id=self._id)["standings"]
        own = next(each for each in standings if each["player"]["isMe"])
        typer.echo(
            f"The tournament is over. {own['player']['name']} came in place {own['place']} of "
            f"{len(standings)}, with {own['points']:g} points."
        )

    def _next_table(self, api: Connection, played: str | None) -> str | None:
        for update in api.follow(_FOLLOW, id=self._id):
            self._failures, tournament = 0, update["tournament"]
            me: Data | None = tournament["me"]
            if me is None or me["participation"] == "REMOVED":
                raise CannotPlay("The bot is no longer in this tournament.")
            if tournament["status"] == "FINISHED":
                break
            if not self._has_joined:
                self._has_joined = True
                typer.echo(
                    f"{me['name']} has joined {self._identity.origin}/tournaments/{self._id}"
                )
            if tournament["myTableId"] not in (None, played):
                return str(tournament["myTableId"])
            if me["participation"] == "WITHDRAWN":
                # It has missed a game.
                api.change(_JOIN, id=self._id)
        return None
