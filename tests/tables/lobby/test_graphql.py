import pytest

from tests.harness.client import Client, lobby


def names(table):
    return [seat["name"] for seat in table["seats"]]


def test_a_token_is_a_player(site, redis_server):
    ann = Client.guest(site, "Ann")
    assert ann.query("{ me { name } }") == {"me": {"name": "Ann"}}
    assert Client(site).query("{ me { name } }") == {"me": None}
    assert Client(site, "made-up").error_code("{ me { name } }") == "UNAUTHENTICATED"
    redis = redis_server.client()
    stored = [key + redis.dump(key) for key in redis.scan_iter("mb:token:*", 10_000)]
    assert stored and not any(ann.token.encode() in item for item in stored)


@pytest.mark.parametrize("token", [None, "made-up"])
def test_changes_need_a_token(site, token):
    table_id, _ = lobby(site, "Ann")
    assert Client(site, token).refusal("createTable") == "UNAUTHENTICATED"
    assert Client(site, token).refusal("joinTable", tableId=table_id) == "UNAUTHENTICATED"


def test_the_creator_hosts_from_seat_0_with_the_default_options(site):
    table = Client.guest(site).do("createTable")
    assert (table["status"], table["mySeat"], table["game"]) == ("OPEN", 0, None)
    assert table["seats"][0]["isHost"]
    assert table["options"] == {
        "targeting": "ANYONE",
        "responses": "QUICK",
        "noise": "REQUIRED",
        "cardSet": "CLASSIC",
        "phaseSeconds": 90,
        "responseSeconds": 15,
        "public": False,
    }


def test_joining_twice_takes_one_seat(site):
    table_id, _, bob = lobby(site, "Ann", "Bob")
    assert names(bob.do("joinTable", tableId=table_id)) == ["Ann", "Bob"]


def test_a_name_that_is_taken_gets_its_own_seat_and_can_be_told_apart(site):
    table_id, ann, twin, lookalike = lobby(site, "Ann", "Ann", "ａｎｎ")
    table = ann.do("startGame", tableId=table_id)
    assert names(table) == ["Ann", "Ann (2)", "ａｎｎ (3)"]
    assert [each.table(table_id)["mySeat"] for each in (ann, twin, lookalike)] == [0, 1, 2]


def test_the_short_code_works_in_any_case_and_spacing(site):
    table_id, ann = lobby(site, "Ann")
    code = ann.table(table_id, "{ code }")["code"]
    for typed in (code, code.lower(), " ".join(code), code.replace("0", "O").replace("1", "l")):
        assert Client.guest(site).do("joinTable", tableId=f" {typed}\n")["id"] == table_id


def test_the_invitation_is_a_link_and_a_qr_code(site):
    table_id, ann = lobby(site, "Ann")
    invitation = ann.table(table_id, "{ url qrCode }")
    assert invitation["url"] == f"{site.url}/tables/{table_id}"
    assert invitation["qrCode"].startswith("data:image/svg+xml")


def test_a_table_seats_two_to_eight(site):
    table_id, ann = lobby(site, "Ann")
    assert ann.refusal("startGame", tableId=table_id) == "TOO_FEW_PLAYERS"
    for _ in range(7):
        table = ann.do("addBot", tableId=table_id)
    assert len(set(names(table))) == 8
    assert ann.refusal("addBot", tableId=table_id) == "TABLE_FULL"
    assert Client.guest(site).refusal("joinTable", tableId=table_id) == "TABLE_FULL"


@pytest.mark.parametrize(
    ("field", "more"),
    [
        ("addBot", {}),
        ("startGame", {}),
        ("removeSeat", {"seat": 0}),
        ("setOptions", {"options": {"noise": "OFF"}}),
    ],
)
def test_only_the_host_arranges_the_table_and_only_before_the_start(site, field, more):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    assert bob.refusal(field, tableId=table_id, **more) == "NOT_HOST"
    ann.do("startGame", tableId=table_id)
    assert ann.refusal(field, tableId=table_id, **more) == "ALREADY_STARTED"


def test_nobody_joins_a_running_game(site):
    table_id = Client.guest(site).start_against("CADET")
    assert Client.guest(site).refusal("joinTable", tableId=table_id) == "ALREADY_STARTED"


@pytest.mark.parametrize("table_id", ["zzzzzzzz", "", "{1}:*", "ü" * 5000])
def test_an_unknown_table_is_not_found(site, table_id):
    ann = Client.guest(site)
    assert ann.table(table_id) is None
    assert ann.refusal("joinTable", tableId=table_id) == "NOT_FOUND"


def test_a_repeated_removal_does_not_take_the_next_seat(site):
    table_id, ann, bob, _ = lobby(site, "Ann", "Bob", "Cy")
    assert names(ann.do("removeSeat", tableId=table_id, seat=1, name="Bob")) == ["Ann", "Cy"]
    assert ann.refusal("removeSeat", tableId=table_id, seat=1, name="Bob") == "INVALID_INPUT"
    assert ann.refusal("removeSeat", tableId=table_id, seat=-1) == "INVALID_INPUT"
    assert bob.table(table_id)["mySeat"] is None


def test_changed_options_reach_the_game_and_leave_the_others_alone(site):
    table_id, ann, bob = lobby(site, "Ann", "Bob", targeting="LEFT")
    ann.do("setOptions", tableId=table_id, options={"responses": "SEALED", "noise": None})
    ann.do("startGame", tableId=table_id)
    options = bob.table(table_id)["options"]
    assert [options[name] for name in ("targeting", "responses", "noise")] == [
        "LEFT",
        "SEALED",
        "REQUIRED",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"phaseSeconds": 1},
        {"phaseSeconds": -5},
        {"responseSeconds": 2**31 - 1},
        {"botPauseSeconds": -0.1},
        {"botPauseSeconds": 1e300},
    ],
)
def test_options_out_of_bounds_are_refused(site, options):
    assert Client.guest(site).refusal("createTable", options=options) == "INVALID_INPUT"


def test_the_host_role_passes_to_the_next_person(site):
    table_id, ann = lobby(site, "Ann")
    ann.do("addBot", tableId=table_id)
    bob = Client.guest(site, "Bob")
    bob.do("joinTable", tableId=table_id)
    assert ann.do("leaveTable", tableId=table_id)["mySeat"] is None
    assert [seat["isHost"] for seat in bob.do("startGame", tableId=table_id)["seats"]] == [
        False,
        True,
    ]


def test_whoever_joins_a_deserted_table_hosts_it(site):
    table_id, ann = lobby(site, "Ann")
    ann.do("leaveTable", tableId=table_id)
    assert ann.refusal("leaveTable", tableId=table_id) == "NOT_SEATED"
    assert Client.guest(site, "Bob").do("joinTable", tableId=table_id)["seats"][0]["isHost"]
