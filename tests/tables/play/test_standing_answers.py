"""Choosing when to be asked about other players' cards."""

from engine.options import Ending, ResponseMode, Rules
from tests.engine.position import fleet, position
from tests.harness.client import HTTP, TABLE, Client, seated
from tests.harness.forms import forms_in

SEALED = Rules(responses=ResponseMode.SEALED)
EVERYTHING = TABLE.replace("{", "{ standingAnswer events { text }", 1)


def crossfire(cys_hand="temporal_flux", rules=None):
    return position(
        rules=rules,
        ann=fleet(red="cruiser", blue="cruiser", green="cruiser", hand="beam beam beam"),
        cy=fleet(red="carrier", blue="carrier", green="carrier", hand=cys_hand),
        bob=fleet(red="dreadnought", blue="dreadnought", green="dreadnought", hand="laser"),
    )


def fire_at(seat, player, table_id):
    asked = player.table(table_id, "{ game { decision { id moves { id seat } } } }")
    decision = asked["game"]["decision"]
    move = next(move for move in decision["moves"] if move["seat"] == seat)
    player.do("play", tableId=table_id, decisionId=decision["id"], moveId=move["id"], noise="zap")


def choose(player, table_id, answer):
    player.do("setStandingAnswer", tableId=table_id, answer=answer)


def standing(player, table_id):
    return player.table(table_id, "{ standingAnswer }")["standingAnswer"]


def test_each_answer_asks_what_it_says_and_the_last_ends_with_the_players_turn(site):
    table_id, ann, cy, _ = seated(site, crossfire())
    assert (standing(cy, table_id), standing(Client(site), table_id)) == ("ALWAYS_ASK", None)
    fire_at(2, ann, table_id)
    assert cy.decision(table_id)
    choose(cy, table_id, "WHEN_TARGETED")
    assert cy.decision(table_id) is None
    fire_at(1, ann, table_id)
    assert cy.decision(table_id)
    choose(cy, table_id, "NOT_UNTIL_MY_TURN")
    fire_at(1, ann, table_id)
    assert cy.happened(table_id).count("ShipHit") == 3
    assert standing(cy, table_id) == "NOT_UNTIL_MY_TURN"
    ann.play(table_id, "END_PHASE")
    assert standing(cy, table_id) == "WHEN_TARGETED"


def test_a_standing_answer_lasts_the_evening_and_passing_until_a_turn_does_not(site):
    table_id, ann, cy, bob = seated(site, crossfire())
    choose(bob, table_id, "WHEN_TARGETED")
    for player in (cy, bob):
        choose(player, table_id, "NOT_UNTIL_MY_TURN")
    bob.do("concede", tableId=table_id)
    cy.do("concede", tableId=table_id)
    following = ann.do("returnToLobby", tableId=table_id)["id"]
    for table in (table_id, following):
        answers = [standing(player, table) for player in (ann, cy, bob)]
        assert answers == ["ALWAYS_ASK", "ALWAYS_ASK", "WHEN_TARGETED"]
    choose(ann, following, "WHEN_TARGETED")
    assert standing(ann, following) == "WHEN_TARGETED"


def offered(player, table_id):
    """To pass until their turn: over GraphQL, in the prompt and in the menu."""
    cookie, url = {"cookie": f"magblast_token={player.token}"}, player.site.url
    pages = [HTTP.get(f"{url}/tables/{table_id}{path}", headers=cookie) for path in ("", "/menu")]
    can = player.table(table_id, "{ canPassUntilMyTurn }")["canPassUntilMyTurn"]
    return [can, *("NOT_UNTIL_MY_TURN" in page.text for page in pages)]


def test_passing_until_my_turn_is_not_offered_in_my_turn(site):
    game = position(
        ann=fleet(red="cruiser", hand="beam temporal_flux"),
        bob=fleet(red="dreadnought", hand="evasive_action"),
    )
    table_id, ann, bob = seated(site, game)
    ann.play(table_id, "FIRE")
    assert offered(bob, table_id) == [True] * 3
    bob.play(table_id, card="EVASIVE_ACTION")
    assert ann.decision(table_id)["kind"] == "RESPOND"
    assert offered(ann, table_id) == [False] * 3
    refusal = ann.refusal("setStandingAnswer", tableId=table_id, answer="NOT_UNTIL_MY_TURN")
    assert (refusal, standing(ann, table_id)) == ("STALE_DECISION", "ALWAYS_ASK")


def test_passing_until_my_turn_is_not_offered_after_my_last_turn(site):
    rules = Rules(ending=Ending.POINTS, rounds=4)
    game = position(rules=rules, round=4, ann=fleet(), cy=fleet(), bob=fleet())
    table_id, ann, _, bob = seated(site, game)
    ann.play(table_id, "END_PHASE")
    assert [offered(player, table_id)[0] for player in (ann, bob)] == [False, True]


def test_at_a_sealed_table_others_see_neither_the_answer_nor_the_hand_behind_it(site):
    seen = []
    for hand in ("temporal_flux", "spacedock"):
        table_id, ann, cy, bob = seated(site, crossfire(hand, SEALED))
        others = ann, bob, Client(site)
        fire_at(1, ann, table_id)
        before = [other.table(table_id, EVERYTHING) for other in others]
        choose(cy, table_id, "NOT_UNTIL_MY_TURN")
        assert [other.table(table_id, EVERYTHING) for other in others] == before
        bob.play(table_id, "PASS")
        fire_at(1, ann, table_id)
        assert cy.decision(table_id) is None
        game = str(bob.play(table_id, "PASS")["game"]).replace(table_id, "")
        seen.append((game, ann.happened(table_id)))
    assert seen[0] == seen[1]


POINTS = Rules(ending=Ending.POINTS, rounds=4)


def test_for_points_a_person_is_asked_about_their_own_side_until_they_switch(site, person):
    table_id, ann, cy, _ = seated(site, crossfire(rules=POINTS))
    assert standing(cy, table_id) == "WHEN_TARGETED"
    fire_at(2, ann, table_id)
    assert cy.decision(table_id) is None
    visitor = person(cookie=f"magblast_token={cy.token}")
    forms = forms_in(visitor.get(f"/tables/{table_id}"), with_htmx=True)
    visitor.submit(next(form for form in forms if "Always ask" in form.label))
    fire_at(2, ann, table_id)
    assert cy.decision(table_id)
    for player in (cy, ann):
        player.do("concede", tableId=table_id)
    following = cy.do("returnToLobby", tableId=table_id)["id"]
    assert [standing(each, following) for each in (cy, ann)] == ["ALWAYS_ASK", "WHEN_TARGETED"]


def test_a_program_is_always_asked(site):
    table_id, _, cy, _ = seated(site, crossfire(rules=POINTS))
    cy.query(f'mutation {{ joinTable(tableId: "{table_id}", program: true) {{ table {{ id }} }} }}')
    assert standing(cy, table_id) == "ALWAYS_ASK"


def test_ones_side_includes_a_teammate_and_a_shot_that_is_back_on_course(site):
    ship = {"red": "cruiser", "hand": "temporal_flux"}
    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=4, teams=True),
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(red="dreadnought"),
        cy=fleet(red="scout"),
        di=fleet(**ship),
    )
    table_id, ann, _, _, di = seated(site, game)
    fire_at(1, ann, table_id)
    assert di.decision(table_id)

    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=4, responses=ResponseMode.SEALED),
        ann=fleet(red="cruiser", hand="beam temporal_flux"),
        bob=fleet(red="dreadnought", hand="laser"),
        cy=fleet(**ship),
    )
    table_id, ann, bob, cy = seated(site, game)
    choose(cy, table_id, "ALWAYS_ASK")
    fire_at(1, ann, table_id)
    cy.play(table_id, "RESPOND")
    assert bob.decision(table_id) is None
    ann.play(table_id, "RESPOND")
    assert bob.decision(table_id)
