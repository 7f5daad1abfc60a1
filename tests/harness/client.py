"""A plain GraphQL client over real sockets."""

import json
import random

import httpx
from websockets.sync.client import connect

from api.tables.model.cursors import Cursor
from tests.harness.staging import stage

HTTP = httpx.Client(timeout=20, verify=False, trust_env=False)
NO_WAITING = {"phaseSeconds": 0, "responseSeconds": 0, "botPauseSeconds": 0}

DECISION = "decision { id kind deadline moves { id kind card { kind } } }"
TABLE = """{
  id status cursor mySeat deadline nextTableId seedHash seed
  options { targeting responses noise cardSet phaseSeconds responseSeconds public }
  seats { number name bot isHost absence outOfTime connected muted }
  game {
    round phase activeSeat winner hand { id kind } stack { seat card { kind } }
    fleets { eliminated handSize commandShip { damage } ships { id name zone damage } }
    DECISION
  }
}""".replace("DECISION", DECISION)
ARGUMENTS = {
    "tableId": "ID!",
    "decisionId": "ID!",
    "moveId": "ID!",
    "noise": "String",
    "recording": "String",
    "level": "BotLevel!",
    "options": "TableOptionsInput!",
    "seat": "Int!",
    "name": "String!",
    "message": "String!",
    "code": "String!",
    "muted": "Boolean!",
    "enabled": "Boolean!",
    "undoId": "ID",
    "pace": "BotPace!",
    "orderId": "ID",
    "answer": "StandingAnswer!",
    "allow": "Boolean!",
    "ready": "Boolean!",
    "author": "Int!",
    "request": "Int!",
    "to": "Int!",
    "cursor": "String!",
}
UPDATES = f"""subscription($tableId: ID!, $after: String) {{
  tableUpdates(tableId: $tableId, after: $after) {{
    table {TABLE} events {{ __typename cursor text }} resynchronised refusal {{ code }}
  }}
}}"""


def mutation(name, variables, selection):
    declared = ", ".join(f"${key}: {ARGUMENTS[key]}" for key in variables)
    passed = ", ".join(f"{key}: ${key}" for key in variables)
    if not variables:
        return f"mutation {{ {name} {selection} }}"
    return f"mutation({declared}) {{ {name}({passed}) {selection} }}"


class Client:
    """With no token, a spectator."""

    def __init__(self, site, token=None, **headers):
        self.site, self.token = site, token
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if token:
            self.headers["authorization"] = f"Bearer {token}"

    @classmethod
    def guest(cls, site, name="Ann"):
        return cls(site, cls(site).mutate("createGuest", "token", name=name)["token"])

    def post(self, query, **variables):
        body = {"query": query, "variables": variables}
        return HTTP.post(f"{self.site.url}/graphql", json=body, headers=self.headers)

    def query(self, query, **variables):
        reply = self.post(query, **variables).json()
        assert "errors" not in reply, reply
        return reply["data"]

    def error_code(self, query, **variables):
        return self.post(query, **variables).json()["errors"][0]["extensions"]["code"]

    def mutate(self, field, wanted="", /, **variables):
        query = mutation(field, variables, f"{{ {wanted} refusal {{ code message }} }}")
        return self.query(query, **variables)[field]

    def do(self, field, /, **variables):
        """The table after a mutation that must succeed."""
        payload = self.mutate(field, f"table {TABLE}", **variables)
        assert payload["refusal"] is None, payload
        return payload["table"]

    def refusal(self, field, /, **variables):
        refusal = self.mutate(field, **variables)["refusal"]
        return refusal and refusal["code"]

    def table(self, table_id, selection=TABLE):
        return self.query(f"query($id: ID!) {{ table(id: $id) {selection} }}", id=table_id)["table"]

    def decision(self, table_id):
        return self.table(table_id, f"{{ game {{ {DECISION} }} }}")["game"]["decision"]

    def events(self, table_id, selection="__typename cursor text"):
        found, after = [], "0"
        while page := self.table(
            table_id, f'{{ events(after: "{after}", first: 1000) {{ at: cursor {selection} }} }}'
        )["events"]:
            after = [event.pop("at") for event in page][-1]
            found += page
        return found

    def happened(self, table_id):
        return [event["__typename"] for event in self.events(table_id)]

    def answer(self, table_id, kind=None, card=None):
        """The arguments of `play` for the first move that fits."""
        decision = self.decision(table_id)
        move = next(
            move
            for move in decision["moves"]
            if kind in (None, move["kind"]) and (card is None or move["card"] == {"kind": card})
        )
        return {"tableId": table_id, "decisionId": decision["id"], "moveId": move["id"]}

    def play(self, table_id, kind=None, card=None, noise="pew"):
        return self.do("play", noise=noise, **self.answer(table_id, kind, card))

    def start_against(self, *bots, **options):
        table_id = self.do("createTable", options=NO_WAITING | options)["id"]
        for level in bots:
            self.do("addBot", tableId=table_id, level=level)
        self.do("startGame", tableId=table_id)
        return table_id

    def play_out(self, table_id):
        """Random moves until the game ends. Returns every update that was pushed."""
        chance, updates, answered = random.Random(1), [], None
        with self.follow(table_id, after="0") as socket:
            while not updates or updates[-1]["table"]["status"] != "FINISHED":
                updates.append(socket.next())
                decision = updates[-1]["table"]["game"]["decision"]
                if decision and decision["id"] != answered:
                    answered = decision["id"]
                    move = chance.choice(decision["moves"])["id"]
                    answer = {"decisionId": decision["id"], "moveId": move, "noise": "pew"}
                    assert self.refusal("play", tableId=table_id, **answer) in (
                        None,
                        "STALE_DECISION",
                    )
        return updates

    def socket(self, **headers):
        return Socket(self.site, {"token": self.token} if self.token else {}, headers)

    def follow(self, table_id, after=None):
        return self.socket().subscribe(UPDATES, tableId=table_id, after=after)


class Socket:
    def __init__(self, site, params, headers):
        self.raw = connect(
            f"{site.url.replace('http', 'ws')}/graphql",
            subprotocols=["graphql-transport-ws"],
            additional_headers=headers,
            proxy=None,
            max_size=None,
            max_queue=None,
        ).__enter__()
        self._count = 0
        self.send(type="connection_init", payload=params)
        self.acknowledgement = self.receive()
        assert self.acknowledgement["type"] == "connection_ack"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.raw.close()

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def receive(self, seconds=20):
        return json.loads(self.raw.recv(seconds))

    def subscribe(self, query, **variables):
        self._count += 1
        payload = {"query": query, "variables": variables}
        self.send(type="subscribe", id=str(self._count), payload=payload)
        return self

    def next(self):
        """The next result of any of the socket's operations."""
        while (message := self.receive())["type"] == "complete":
            pass
        assert message["type"] == "next" and "errors" not in message["payload"], message
        [update] = message["payload"]["data"].values()
        return update

    def until(self, check):
        while not check(update := self.next()):
            pass
        return update


def seated(site, position, **options):
    """Store a drawn position. Returns the table's id and a client for each player."""
    names = [player.name.title() for player in position.players]
    table_id, tokens = stage(site.redis_url, position.game, names, **options)
    return table_id, *(Client(site, token) for token in tokens)


def positions(events):
    """Where events stand in their log, counted from 1. A client has no need to know."""
    return [Cursor.from_number(int(event["cursor"])).position for event in events]


def rematch(table_id, *players):
    """Each taps Rematch. Returns the next table as the last of them sees it."""
    return [player.do("returnToLobby", tableId=table_id, ready=True) for player in players][-1]


def lobby(site, *names, **options):
    """An open table with these players. Returns its id and a client for each."""
    host, *others = [Client.guest(site, name) for name in names]
    table_id = host.do("createTable", options=NO_WAITING | options)["id"]
    for other in others:
        other.do("joinTable", tableId=table_id)
    return table_id, host, *others


def metric(site, name):
    lines = HTTP.get(f"http://127.0.0.1:{site.metrics_port}/metrics").text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(name))
