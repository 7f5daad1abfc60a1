"""The guided game over GraphQL."""

import pytest

from tests.harness.client import Client
from tests.harness.processes import wait_until

STATE = """{
  status lessonStep { topic number total move { id } }
  game { winner decision { id moves { id } } }
}"""


def start(client, arguments=""):
    started = client.query(f"mutation {{ startLesson{arguments} {{ table {{ id }} }} }}")
    return started["startLesson"]["table"]["id"]


@pytest.mark.slow
def test_following_the_steps_wins_and_meets_every_topic(room):
    ann = Client(room, Client.guest(room).token, accept_language="de")
    table_id, topics = start(ann), {}

    def asked_or_over():
        room.wait(2)
        room.work(table_id)
        table = ann.table(table_id, STATE)
        return (table["game"]["decision"] or table["status"] == "FINISHED") and table

    while (table := wait_until(asked_or_over))["status"] != "FINISHED":
        step, decision = table["lessonStep"], table["game"]["decision"]
        if step:
            topics[step["number"]], total = step["topic"], step["total"]
        move = step["move"] if step else decision["moves"][0]
        ann.do("play", tableId=table_id, decisionId=decision["id"], moveId=move["id"], noise="Piu")
    assert table["game"]["winner"] == 0 and table["lessonStep"] is None
    assert list(topics) == list(range(1, total + 1)) and "Deploying" not in topics.values()


def test_another_move_is_refused_and_the_lesson_is_resumed_or_begun_afresh(site):
    ann = Client.guest(site)
    table_id = start(ann)
    before = ann.table(table_id, STATE)
    decision = before["game"]["decision"]
    wrong = next(move for move in decision["moves"] if move != before["lessonStep"]["move"])
    refusal = ann.refusal("play", tableId=table_id, decisionId=decision["id"], moveId=wrong["id"])
    assert refusal == "ILLEGAL_MOVE" and ann.table(table_id, STATE) == before
    assert Client(site).table(table_id, STATE)["lessonStep"] is None
    assert ann.table(ann.start_against("CADET"), STATE)["lessonStep"] is None
    assert start(ann) == table_id != start(ann, "(afresh: true)")
