"""The fault run's tournaments: one after another, for as long as things go wrong."""

import asyncio
import json
import random
import uuid
from collections import Counter

import httpx

from api.storage import keys
from tests.harness.client import NO_WAITING, Client
from tests.harness.processes import wait_until
from tests.harness.stored import stored_table
from tests.harness.tournaments import TOURNAMENT, attempt, operation

PLAYERS = 14
SETTINGS = {"rounds": 3, "final": True, "breakSeconds": 1, "options": NO_WAITING}
READ = f"query($id: ID!) {{ it: tournament(id: $id) {TOURNAMENT} }}"


class Series:
    """A club that holds tournaments. It acts on what it reads, as a restore can undo anything."""

    def __init__(self, run):
        self.run, self.chance = run, random.Random(f"{run.seed}-series-{len(run.series)}")
        self.organiser = Client.guest(run.sites[0], "Olga")
        self.players = {f"P{n}": Client.guest(run.sites[0], f"P{n}") for n in range(PLAYERS)}
        self.club = attempt(self.organiser, "createClub", "club { id }", name="Cups")["club"]["id"]
        for player in self.players.values():
            attempt(player, "joinClub", clubId=self.club)

    async def play(self):
        while self.run.is_breaking_things:
            given = {"name": "Cup", "settings": SETTINGS, "clubId": self.club}
            made = await self._change(
                self.organiser, "createTournament", "tournament { id }", **given
            )
            if made["tournament"]:
                await self._finish(made["tournament"]["id"])
        for id in self._stored():
            await self._finish(id)

    async def _finish(self, id):
        while cup := await self._send(self.organiser, READ, id=id):
            number, at = len(cup["rounds"]), {"tournamentId": id}
            if cup["status"] == "FINISHED":
                return
            if cup["status"] != "PLAYING":
                if cup["playerCount"] < PLAYERS:
                    await asyncio.gather(
                        *(
                            self._change(each, "joinTournament", **at)
                            for each in self.players.values()
                        )
                    )
                elif number and self.chance.random() < 0.3:
                    # The request then races the workers, which start the round after the break.
                    await asyncio.sleep(1)
                await self._twice("startRound", round=number + 1, **at)
            elif self.chance.random() < 0.3:
                await self._twice("endRound", round=number, **at)
            else:
                await asyncio.gather(*map(self._concede, cup["rounds"][-1]["tables"]))
                await asyncio.sleep(0.3)

    async def _concede(self, table):
        for seat in table["seats"][1:] if table["tableId"] and not table["isOver"] else ():
            player = self.players[seat["player"]["name"]]
            await self._change(player, "concede", tableId=table["tableId"])

    async def _twice(self, field, **variables):
        """To both web processes at once, each with a key of its own."""
        await asyncio.gather(
            *(
                self._change(self.organiser, field, site=each, **variables)
                for each in self.run.sites
            )
        )

    async def _change(self, client, field, selection="", /, site=None, **variables):
        variables["idempotencyKey"] = str(uuid.uuid4())
        return await self._send(client, operation(field, variables, selection), site, **variables)

    async def _send(self, client, query, site=None, /, **variables):
        """To any web process, until one gives an answer."""
        while True:
            try:
                url, site = f"{(site or self.chance.choice(self.run.sites)).url}/graphql", None
                body = {"query": query, "variables": variables}
                reply = await self.run.http.post(url, json=body, headers=client.headers)
                if "UNAVAILABLE" not in reply.text:
                    assert "errors" not in reply.json(), reply.text
                    return reply.json()["data"]["it"]
            except httpx.TransportError:
                pass
            self.run.counts["retries"] += 1
            await asyncio.sleep(0.2)

    def _stored(self):
        redis = self.run.redis.client()
        found = map(redis.get, redis.scan_iter("mb:{tournaments}:tournament:*", 10_000))
        return [each["id"] for each in map(json.loads, found) if each["club"] == self.club]

    def check(self):
        redis, ids = self.run.redis.client(), self._stored()
        table_ids = [
            key.decode().rpartition(":")[2] for key in redis.scan_iter(keys.ANY_TABLE, 10_000)
        ]
        own = [
            each
            for each in table_ids
            if stored_table(redis, each).get("origin", {}).get("id") in ids
        ]
        cups = [self.organiser.query(READ, id=id)["it"] for id in ids]
        listed = [t["tableId"] for cup in cups for each in cup["rounds"] for t in each["tables"]]
        assert sorted(listed) == sorted(own), "a table was made that no round lists"
        for each in own:
            wait_until(lambda id=each: stored_table(redis, id).get("reported_to"), 60, each)
        tables = {each: stored_table(redis, each) for each in own}
        for cup in cups:
            self._check_tournament(cup, tables)

        came = Counter(s.get("entrant") for table in tables.values() for s in table["seats"])
        for player in self.players.values():
            standings = f'club(id: "{self.club}") {{ standings {{ games player {{ isMe }} }} }}'
            seen = player.query(f"{{ me {{ id }} {standings} }}")
            [games] = [s["games"] for s in seen["club"]["standings"] if s["player"]["isMe"]]
            assert games == came[seen["me"]["id"]], "a club did not count a tournament's game once"
        self.run.counts["tournaments"] += len(ids)
        self.run.counts["results of tournaments' tables"] += len(tables)

    def _check_tournament(self, cup, tables):
        """Works the standings out again from the stored games."""
        points = Counter()
        assert (cup["status"], len(cup["rounds"])) == ("FINISHED", SETTINGS["rounds"] + 1)
        for round_ in cup["rounds"]:
            seated = [seat["player"]["name"] for each in round_["tables"] for seat in each["seats"]]
            assert len(seated) == len(set(seated)), "a player had two seats in one round"
            for table in round_["tables"]:
                stored, seats = tables[table["tableId"]], table["seats"]
                order = [seat for [seat] in stored["game"]["outcome"]["placings"]]
                order = [seat for seat in order if stored["seats"][seat].get("entrant")]
                places = [seats[seat]["place"] for seat in order]
                assert places == list(range(1, len(order) + 1)), "a result is not its game's"
                for place, seat in enumerate([] if round_["isFinal"] else order, 1):
                    points[seats[seat]["player"]["name"]] += (
                        10 * (len(seats) - place) / (len(seats) - 1)
                    )
        for each in cup["standings"]:
            wanted = round(points[each["player"]["name"]], 2)
            assert each["points"] == wanted, "a tournament did not count a result once"
