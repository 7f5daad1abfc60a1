"""Tournaments through GraphQL."""

from graphql import build_schema

from api.schema import SCHEMA
from tests.harness.client import NO_WAITING, Client

_MUTATIONS = build_schema(SCHEMA.as_str()).mutation_type.fields
TOURNAMENT = """{
  id name status myTableId playerCount nextRoundAt me { id name participation } removed { id name }
  standings { place points wins games opponentPoints player { id name participation } }
  rounds { number isFinal tables { number tableId isOver correctedAt
    seats { place playedPlace points player { id name } } } }
}"""


def operation(field, variables, selection=""):
    declared = ", ".join(f"${name}: {_MUTATIONS[field].args[name].type}" for name in variables)
    passed = ", ".join(f"{name}: ${name}" for name in variables)
    return f"mutation({declared}) {{ it: {field}({passed}) {{ {selection} refusal {{ code }} }} }}"


def attempt(client, field, selection="", /, **variables):
    return client.query(operation(field, variables, selection), **variables)["it"]


def refusal(client, field, /, **variables):
    found = attempt(client, field, **variables)["refusal"]
    return found and found["code"]


class Cup:
    """A tournament whose organiser does not play, and starts each round."""

    def __init__(self, site, players=4, club=None, organiser=None, **settings):
        self.site, self.organiser = site, organiser or Client.guest(site, "Olga")
        settings = {"options": NO_WAITING, "breakSeconds": None} | settings
        given = {"name": "Spring Cup", "settings": settings, "clubId": club}
        made = attempt(self.organiser, "createTournament", "tournament { id }", **given)
        self.id = made["tournament"]["id"]
        self.path = f"/tournaments/{self.id}"
        self.players = {}
        for number in range(players):
            self.enter(f"P{number}")

    def enter(self, name, client=None):
        client = self.players[name] = client or Client.guest(self.site, name)
        self.do("joinTournament", client)
        return client

    def do(self, field, client=None, **variables):
        asked = client or self.organiser, field, f"tournament {TOURNAMENT}"
        payload = attempt(*asked, tournamentId=self.id, **variables)
        assert payload["refusal"] is None, payload
        return payload["tournament"]

    def refusal(self, field, client=None, **variables):
        return refusal(client or self.organiser, field, tournamentId=self.id, **variables)

    def read(self, client=None, selection=TOURNAMENT):
        query = f'{{ tournament(id: "{self.id}") {selection} }}'
        return (client or self.organiser).query(query)["tournament"]

    def tables(self):
        """The latest round's, by id, each with the names in its seats."""
        tables = self.read()["rounds"][-1]["tables"]
        return {t["tableId"]: [seat["player"]["name"] for seat in t["seats"]] for t in tables}

    def finish_games(self):
        """At each table, the names that come earlier in the alphabet get the better places."""
        for table_id, names in self.tables().items():
            for name in sorted(names)[:0:-1]:
                self.players[name].do("concede", tableId=table_id)

    def points(self):
        return {each["player"]["name"]: each["points"] for each in self.read()["standings"]}

    def id_of(self, name):
        return self.read(self.players[name], "{ me { id } }")["me"]["id"]
