"""Clubs over GraphQL. tests/clubs/test_results.py has the counting under faults."""

import json

import pytest

from api.storage import keys
from tests.harness.client import NO_WAITING, Client, lobby, rematch
from tests.harness.processes import wait_until

CLUB = """{
  id name closed gameCount members { id name isFounder isMe } removed { id name }
  standings {
    player { name } games wins rating provisional
    headToHead { opponent { name } ahead behind } history { gameNumber rating }
  }
  games { number tableId finishers { place player { name } bot } }
  here { name } tables { id status }
}"""


def ask(client, field, **arguments):
    """A club mutation's payload."""
    passed = ", ".join(f"{name}: {json.dumps(value)}" for name, value in arguments.items())
    return client.query(f"mutation {{ {field}({passed}) {{ club {CLUB} refusal {{ code }} }} }}")[
        field
    ]


def refusal(client, field, **arguments):
    return (ask(client, field, **arguments)["refusal"] or {}).get("code")


def look(client, club_id):
    return client.query(f'{{ club(id: "{club_id}") {CLUB} }}')["club"]


def after_games(client, club_id, count):
    return wait_until(lambda: (club := look(client, club_id))["gameCount"] >= count and club)


def figures(club):
    return [(each["player"]["name"], each["games"], each["wins"]) for each in club["standings"]]


def names(members):
    return [member["name"] for member in members]


def club_of(site, *people):
    founder, *others = [Client.guest(site, name) for name in people]
    club_id = ask(founder, "createClub", name="Tuesdays")["club"]["id"]
    for other in others:
        assert refusal(other, "joinClub", clubId=club_id) is None
    return club_id, founder, *others


def open_table(client, club_id):
    query = """mutation($id: ID, $options: TableOptionsInput) {
      createTable(clubId: $id, options: $options) { table { id } refusal { code } }
    }"""
    payload = client.query(query, id=club_id, options=NO_WAITING)["createTable"]
    return payload["table"]["id"] if payload["table"] else payload["refusal"]["code"]


def concede(table_id, *losers):
    for loser in losers:
        loser.do("concede", tableId=table_id)


def test_a_clubs_games_and_their_rematches_make_its_standings(site):
    club_id, ann, bob, _ = club_of(site, "Ann", "Bob", "Cy")
    stranger, first = Client.guest(site, "Stranger"), open_table(bob, club_id)
    assert look(ann, club_id)["tables"] == [{"id": first, "status": "OPEN"}]
    for player in (ann, stranger):
        player.do("joinTable", tableId=first)
    bob.do("startGame", tableId=first)
    concede(first, stranger, bob)
    # The games are numbered in the order in which the worker gets to them.
    after_games(bob, club_id, 1)
    second = rematch(first, bob, ann, stranger)["id"]
    assert look(ann, club_id)["tables"] == [{"id": second, "status": "PLAYING"}]
    concede(second, bob, ann)

    club = after_games(bob, club_id, 2)
    assert figures(club) == [("Ann", 2, 1), ("Bob", 2, 0), ("Cy", 0, 0)] and club["tables"] == []
    best, second_best, _ = club["standings"]
    assert best["rating"] > 1000 > second_best["rating"] and best["provisional"]
    assert best["headToHead"][0] == {"opponent": {"name": "Bob"}, "ahead": 2, "behind": 0}
    assert best["history"][-1] == {"gameNumber": 2, "rating": best["rating"]}
    assert [game["tableId"] for game in club["games"]] == [second, first]
    assert [each["player"] for each in club["games"][0]["finishers"]] == [
        None,
        {"name": "Ann"},
        {"name": "Bob"},
    ]


def test_only_members_see_a_club_or_its_id(site):
    club_id, ann = club_of(site, "Ann")
    table_id, stranger = open_table(ann, club_id), Client.guest(site, "Stranger")
    stranger.do("joinTable", tableId=table_id)
    assert ann.table(table_id, "{ clubId }") == {"clubId": club_id}
    for outsider in (stranger, Client(site)):
        assert look(outsider, club_id) is None
        assert outsider.table(table_id, "{ clubId }") == {"clubId": None}
    assert open_table(stranger, club_id) == "NOT_FOUND"
    assert refusal(stranger, "renameClub", clubId=club_id, name="Mine") == "NOT_FOUND"
    assert refusal(Client(site), "joinClub", clubId=club_id) == "UNAUTHENTICATED"
    ann.do("startGame", tableId=table_id)
    concede(table_id, ann)
    assert refusal(stranger, "createClub", name="Mine", tableId=table_id) == "NOT_FOUND"
    assert ann.query("{ me { id } }")["me"]["id"] not in json.dumps(look(ann, club_id))
    for nonsense in ("", "{}", "0" * 20, club_id.upper() + "x"):
        assert refusal(ann, "joinClub", clubId=nonsense) == "NOT_FOUND"


def test_the_founder_renames_removes_and_closes(site):
    club_id, ann, bob = club_of(site, "Ann", "Bob")
    club, cy = {"clubId": club_id}, Client.guest(site, "Cy")
    own_id, bob_id = (member["id"] for member in look(ann, club_id)["members"])
    assert refusal(bob, "removeClubMember", **club, memberId=own_id) == "NOT_FOUNDER"
    assert refusal(bob, "setClubClosed", **club) == "NOT_FOUNDER"
    for wrong in (own_id, "1", f"{club_id}:7"):
        assert refusal(ann, "removeClubMember", **club, memberId=wrong) == "INVALID_INPUT"
    assert refusal(ann, "renameClub", **club, name=" ") == "INVALID_INPUT"
    assert ask(ann, "renameClub", **club, name="Fridays")["club"]["name"] == "Fridays"

    for _ in range(2):
        after = ask(ann, "removeClubMember", **club, memberId=bob_id)["club"]
        assert (names(after["members"]), names(after["removed"])) == (["Ann"], ["Bob"])
    assert look(bob, club_id) is None and bob.query("{ myClubs { id } }") == {"myClubs": []}
    assert refusal(bob, "leaveClub", **club) is None
    assert refusal(bob, "joinClub", **club) == "REMOVED"
    after = ask(ann, "letClubMemberBack", **club, memberId=bob_id)["club"]
    assert names(after["members"]) == ["Ann"], "Bob has left since he was removed"
    assert refusal(bob, "joinClub", **club) is None

    assert ask(ann, "setClubClosed", **club)["club"]["closed"]
    assert [refusal(each, "joinClub", **club) for each in (cy, bob)] == ["CLUB_CLOSED", None]
    ask(ann, "setClubClosed", **club, closed=False)
    assert refusal(cy, "joinClub", **club) is None

    assert refusal(bob, "makeClubFounder", **club, memberId=bob_id) == "NOT_FOUNDER"
    members = ask(ann, "makeClubFounder", **club, memberId=bob_id)["club"]["members"]
    assert [each["name"] for each in members if each["isFounder"]] == ["Bob"]
    assert refusal(ann, "setClubClosed", **club) == "NOT_FOUNDER"


def test_a_member_who_is_let_back_has_the_games_played_meanwhile(site):
    club_id, ann, bob = club_of(site, "Ann", "Bob")
    member = {"clubId": club_id, "memberId": look(ann, club_id)["members"][1]["id"]}
    ask(ann, "removeClubMember", **member)
    ask(ann, "setClubClosed", clubId=club_id)
    table_id = open_table(ann, club_id)
    bob.do("joinTable", tableId=table_id)
    ann.do("startGame", tableId=table_id)
    concede(table_id, ann)
    after_games(ann, club_id, 1)
    club = ask(ann, "letClubMemberBack", **member)["club"]
    assert figures(club) == [("Bob", 1, 1), ("Ann", 1, 0)]
    assert club["games"][0]["finishers"][0]["player"] == {"name": "Bob"}
    assert bob.query("{ myClubs { id } }") == {"myClubs": [{"id": club_id}]}


@pytest.mark.slow
def test_a_club_lists_every_table_that_has_people_and_opens_the_next_as_the_last(site):
    club_id, ann, bob = club_of(site, "Ann", "Bob")
    tables = [open_table(ann, club_id) for _ in range(7)]
    ann.do("setOptions", tableId=tables[0], options={"targeting": "LEFT"})
    for table_id in tables[:6]:
        bob.do("joinTable", tableId=table_id)
        ann.do("startGame", tableId=table_id)
    ann.do("leaveTable", tableId=tables[6])

    def listed():
        return {table["id"] for table in look(bob, club_id)["tables"]}

    assert listed() == set(tables[:6])
    for count, table_id in enumerate(reversed(tables[:6]), 1):
        concede(table_id, bob)
        after_games(ann, club_id, count)
    assert listed() == set()
    fields = "table { id options { targeting } }"
    new = bob.query(f'mutation {{ createTable(clubId: "{club_id}") {{ {fields} }} }}')
    assert new["createTable"]["table"]["options"] == {"targeting": "LEFT"}
    following = rematch(tables[3], ann, bob)["id"]
    assert listed() == {following, new["createTable"]["table"]["id"]}


def test_leaving_passes_the_role_on_keeps_the_figures_and_at_last_ends_the_club(site, redis_server):
    club_id, ann, bob = club_of(site, "Ann", "Bob")
    table_id = open_table(ann, club_id)
    bob.do("joinTable", tableId=table_id)
    ann.do("startGame", tableId=table_id)
    concede(table_id, bob)
    wait_until(lambda: redis_server.client().exists(keys.table(table_id).archive))

    assert ask(ann, "leaveClub", clubId=club_id) == {"club": None, "refusal": None}
    club = look(bob, club_id)
    assert figures(club) == [("Bob", 1, 0)] and club["members"][0]["isFounder"]
    assert figures(ask(ann, "joinClub", clubId=club_id)["club"]) == [("Ann", 1, 1), ("Bob", 1, 0)]
    for member in (ann, bob):
        ask(member, "leaveClub", clubId=club_id)
    assert refusal(ann, "joinClub", clubId=club_id) == "NOT_FOUND"
    assert all(b"visits" in key for key in redis_server.client().keys(f"*{club_id}*"))


def test_an_evening_becomes_a_club_with_its_results_and_goes_on_counting(site):
    first, ann, bob = lobby(site, "Ann", "Bob")
    assert refusal(ann, "createClub", name="Early", tableId=first) == "NOT_FINISHED"
    ann.do("startGame", tableId=first)
    concede(first, bob)
    second = rematch(first, ann, bob)["id"]
    concede(second, bob)
    third = rematch(second, ann, bob)["id"]
    assert refusal(Client.guest(site), "createClub", name="Mine", tableId=first) == "NOT_SEATED"

    club = ask(bob, "createClub", name="Tuesdays", tableId=first)["club"]
    assert figures(club) == [("Bob", 2, 0)] and look(ann, club["id"]) is None
    invitations = "{ myClubInvitations { clubId name } myClubs { id } }"
    assert ann.query(invitations) == {
        "myClubInvitations": [{"clubId": club["id"], "name": "Tuesdays"}],
        "myClubs": [],
    }
    ask(bob, "setClubClosed", clubId=club["id"])
    joined = ask(ann, "joinClub", clubId=club["id"])["club"]
    assert figures(joined) == [("Ann", 2, 2), ("Bob", 2, 0)]
    assert ann.query(invitations)["myClubInvitations"] == []
    assert club["tables"] == [{"id": third, "status": "PLAYING"}]
    assert ask(ann, "createClub", name="Another", tableId=second)["club"]["id"] == club["id"]
    concede(third, ann)
    assert sorted(figures(after_games(ann, club["id"], 3))) == [("Ann", 3, 2), ("Bob", 3, 1)]
    assert ann.query("{ myClubs { name } }") == {"myClubs": [{"name": "Tuesdays"}]}


def test_here_are_those_who_look_at_the_club_or_sit_at_its_table(site):
    club_id, ann, bob, cy = club_of(site, "Ann", "Bob", "Cy")
    table_id = open_table(bob, club_id)
    late = Client.guest(site, "Dee")
    late.query(f'mutation {{ joinClub(clubId: "{club_id}") {{ club {{ id }} }} }}')
    assert names(look(ann, club_id)["here"]) == ["Ann", "Bob", "Cy"]
    late.do("joinTable", tableId=table_id)
    with late.follow(table_id) as updates:
        updates.next()
        assert "Dee" in names(look(cy, club_id)["here"])


def test_a_club_follows_a_rename_and_keeps_no_name_of_a_forgotten_player(site, redis_server):
    club_id, ann, bob = club_of(site, "Ann", "Ann")
    assert names(look(ann, club_id)["members"]) == ["Ann", "Ann (2)"]
    bob.mutate("renameGuest", name="Zebedee")
    assert names(look(ann, club_id)["members"]) == ["Ann", "Zebedee"]
    assert b"Zebedee" not in redis_server.client().get(f"mb:club:{{{club_id}}}")
    assert bob.refusal("forgetMe") is None
    assert names(look(ann, club_id)["members"]) == ["Ann"]


def test_a_clubs_name_is_forgotten_with_the_player_who_typed_it(site, redis_server):
    club_id, ann, bob, cy = club_of(site, "Ann", "Bob", "Cy")
    ask(ann, "leaveClub", clubId=club_id)
    ask(bob, "renameClub", clubId=club_id, name="Quokkas")
    ask(bob, "leaveClub", clubId=club_id)
    assert ann.refusal("forgetMe") is None
    assert look(cy, club_id)["name"] == "Quokkas"
    assert bob.refusal("forgetMe") is None
    assert b"Quokkas" not in redis_server.client().get(f"mb:club:{{{club_id}}}")
    assert look(cy, club_id)["name"] == "Mag Blast Club"
    assert ask(cy, "renameClub", clubId=club_id, name="Ours")["club"]["name"] == "Ours"
