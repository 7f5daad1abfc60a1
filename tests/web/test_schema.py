from pathlib import Path
from typing import get_args

import pytest
from graphql import (
    build_client_schema,
    build_schema,
    get_introspection_query,
    lexicographic_sort_schema,
    print_schema,
)

import api.schema  # noqa: F401 (it declares the types)
from api.web.graphql.declare import Node
from engine.terms import BotLevel
from tests.engine.position import fleet, position
from tests.engine.random_games import EVENTFUL_GAMES, RandomGame
from tests.harness.client import Client, seated
from tests.harness.processes import run_to_its_end
from tests.harness.staging import stage

COMMITTED = Path(__file__).parents[2] / "docs" / "schema.graphql"


def served(site):
    return build_client_schema(Client(site).query(get_introspection_query()))


@pytest.mark.slow
def test_the_command_prints_the_committed_schema(tmp_path):
    status, printed, errors = run_to_its_end(tmp_path, "schema")
    assert status == 0, errors
    assert printed == COMMITTED.read_text(), "run: magblast schema > docs/schema.graphql"


def test_the_served_schema_is_the_committed_one(site):
    schemas = served(site), build_schema(COMMITTED.read_text())
    ours, committed = (print_schema(lexicographic_sort_schema(schema)) for schema in schemas)
    assert ours == committed


def test_everything_is_described(site):
    bare = []
    for name, kind in served(site).type_map.items():
        if name.startswith("__"):
            continue
        parts = {name: kind}
        for part_name, part in (
            getattr(kind, "fields", None) or getattr(kind, "values", {})
        ).items():
            parts[f"{name}.{part_name}"] = part
            parts |= {f"{name}.{part_name}({a})": v for a, v in getattr(part, "args", {}).items()}
        bare += [where for where, part in parts.items() if not part.description]
    assert bare == []


@pytest.mark.slow
def test_every_field_of_every_event_can_be_asked_for_in_one_query(site):
    schema = served(site)
    fragments = []
    for kind in schema.get_possible_types(schema.type_map["Event"]):
        fields = [
            name
            + (" { id name }" if "Card" in str(f.type) or "Ship" in str(f.type) else "")
            + (" { public }" if name == "options" else "")
            for name, f in kind.fields.items()
        ]
        fragments.append(f"... on {kind.name} {{ {' '.join(fields)} }}")
    played = RandomGame(EVENTFUL_GAMES[0], variants=True).finish()
    seats = ["Ann", *[BotLevel.CAPTAIN] * (played.players - 1)]
    table_id, tokens = stage(site.redis_url, played.game, seats, played.events)
    ann = Client(site, tokens[0])

    events = ann.events(table_id, "__typename " + " ".join(fragments))

    assert all(event["text"] for event in events)
    hit = next(event for event in events if event["__typename"] == "ShipHit")
    assert hit["damage"] > 0 and hit["target"]["id"].startswith(table_id)


def test_the_catalogue_holds_the_whole_box(site):
    box = Client(site, accept_language="de").query(
        """{ catalogue {
          actionCards { kind name text resources damage turret }
          fleetShips { name shipClass hull speed turrets text }
          commandShips { ability name text hull uses }
        } }"""
    )["catalogue"]
    assert [len(cards) for cards in box.values()] == [101, 54, 10]
    assert {card["name"] for card in box["actionCards"] if card["kind"] == "FIGHTER"} == {"Jäger"}
    assert {ship["hull"] for ship in box["commandShips"]} == {8}


def test_results_that_readers_share_never_cross_queries_languages_or_changes(site):
    game = position(ann=fleet(red="cruiser", hand="beam fighter"), bob=fleet(red="dreadnought"))
    table_id, ann, _ = seated(site, game)
    german = Client(site, ann.token, accept_language="de")
    both = "{ game { a: hand { name } b: hand { kind } fleets { ships { damage } } } }"
    optional = """query($id: ID!, $named: Boolean!) {
      table(id: $id) { game { hand { name @include(if: $named) } } }
    }"""

    english = ann.table(table_id, both)["game"]
    assert (english["a"][1], english["b"][1]) == ({"name": "Fighter"}, {"kind": "FIGHTER"})
    assert german.table(table_id, both)["game"]["a"][1] == {"name": "Jäger"}
    for named in (True, False):
        hand = ann.query(optional, id=table_id, named=named)["table"]["game"]["hand"]
        assert ("name" in hand[0]) is named
    ann.play(table_id, "FIRE")
    assert ann.table(table_id, both)["game"]["fleets"][1] == {"ships": [{"damage": 3}]}


class Asked(Exception):
    pass


class Source:
    def __getattr__(self, name):
        raise Asked(name)


@pytest.mark.slow
def test_every_field_reads_an_attribute_that_its_source_has():
    """A field names its attribute in a way that mypy cannot check."""
    missing, checked = [], 0
    for kind in Node.__subclasses__():
        [real] = get_args(kind.__orig_bases__[0])
        has = {*dir(real), *getattr(getattr(real.__init__, "__code__", None), "co_names", ())}
        node = object.__new__(kind)
        node.source = Source()
        for name in kind.__annotations__:
            try:
                getattr(node, name)
            except Asked as asked:
                checked += 1
                if asked.args[0] not in {*has, *vars(real), *real.__annotations__}:
                    missing.append(f"{kind.__name__}.{name}")
            except AttributeError:
                pass  # It is worked out from something else.
    assert missing == [] and checked > 150
