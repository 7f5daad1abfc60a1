"""Clubs over GraphQL. tests/hosting/test_club_results.py has the counting under faults."""

import json

from tests.harness.client import NO_WAITING, Client, lobby
from tests.harness.processes import wait_until

CLUB = """{
  id name closed gameCount members { id name isFounder isMe } removed { id name }
  standings {
    player { name } games wins rating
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
    second = bob.do("rematch", tableId=first)["id"]
    assert look(ann, club_id)["tables"] == [{"id": second, "status": "PLAYING"}]
    concede(second, bob, ann)

    club = after_games(bob, club_id, 2)
    assert figures(club) == [("Ann", 2, 1), ("Bob", 2, 0), ("Cy", 0, 0)] and club["tables"] == []
    best, second_best, _ = club["standings"]
    assert best["rating"] > 1000 > second_best["rating"]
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
    ask(ann, "letClubMemberBack", **club, memberId=bob_id)
    assert refusal(bob, "joinClub", **club) is None

    assert ask(ann, "setClubClosed", **club)["club"]["closed"]
    assert [refusal(each, "joinClub", **club) for each in (cy, bob)] == ["CLUB_CLOSED", None]
    ask(ann, "setClubClosed", **club, closed=False)
    assert refusal(cy, "joinClub", **club) is None


def test_leaving_passes_the_role_on_keeps_the_figures_and_at_last_ends_the_club(site, redis_server):
    club_id, ann, bob = club_of(site, "Ann", "Bob")
    table_id = open_table(ann, club_id)
    bob.do("joinTable", tableId=table_id)
    ann.do("startGame", tableId=table_id)
    concede(table_id, bob)
    after_games(ann, club_id, 1)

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
    second = ann.do("rematch", tableId=first)["id"]
    concede(second, bob)
    third = ann.do("rematch", tableId=second)["id"]
    assert refusal(Client.guest(site), "createClub", name="Mine", tableId=first) == "NOT_SEATED"

    club = ask(bob, "createClub", name="Tuesdays", tableId=first)["club"]
    assert figures(club) == [("Ann", 2, 2), ("Bob", 2, 0)]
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
    assert bob.refusal("forgetMe") is None
    assert names(look(ann, club_id)["members"]) == ["Ann"]
    assert b"Zebedee" not in redis_server.client().get(f"mb:club:{{{club_id}}}")
