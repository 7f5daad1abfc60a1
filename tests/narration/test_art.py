import gzip
import re
from importlib.resources import files
from xml.etree import ElementTree

import pytest

from engine.cards import CARDS
from engine.terms import Ability, Resource, ShipClass, Turret, Zone

STATIC = files("templates") / "static"
SPRITE = (STATIC / "art.svg").read_bytes()
SYMBOLS = {symbol.get("id"): symbol for symbol in ElementTree.fromstring(SPRITE)}


@pytest.mark.parametrize(
    ("prefix", "enum", "box"),
    [
        ("ship", ShipClass, "0 0 96 48"),
        ("emblem", Ability, "0 0 48 48"),
        ("turret", Turret, "0 0 24 24"),
        ("zone", Zone, "0 0 24 24"),
        ("resource", Resource, "0 0 24 24"),
    ],
)
def test_every_member_has_its_symbol(prefix, enum, box):
    drawn = {id: each.get("viewBox") for id, each in SYMBOLS.items() if id.startswith(f"{prefix}-")}
    assert drawn == {f"{prefix}-{member.lower()}": box for member in enum}


def test_every_card_has_its_icon():
    drawn = {id: each.get("viewBox") for id, each in SYMBOLS.items() if id.startswith("card-")}
    assert drawn == {card.icon: "0 0 48 48" for card in CARDS}


def test_no_two_symbols_share_an_id_or_a_drawing():
    drawings = {tuple(path.get("d") for path in symbol) for symbol in SYMBOLS.values()}
    assert len(drawings) == len(ElementTree.fromstring(SPRITE))


def test_the_sprite_takes_its_colour_from_the_page():
    elements = list(ElementTree.fromstring(SPRITE).iter())
    paints = {element.get(paint) for element in elements for paint in ("fill", "stroke")}
    assert all(re.fullmatch(r"none|currentColor|var\(--\w+\)", paint) for paint in paints - {None})


@pytest.mark.parametrize("name", ["art.svg", "favicon.svg"])
def test_the_art_holds_nothing_that_a_content_security_policy_blocks(name):
    for element in ElementTree.fromstring((STATIC / name).read_bytes()).iter():
        assert element.tag.partition("}")[2] in {"svg", "symbol", "path", "rect"}
        assert "style" not in element.attrib


def test_the_sprite_is_light():
    assert len(gzip.compress(SPRITE)) <= 7000
