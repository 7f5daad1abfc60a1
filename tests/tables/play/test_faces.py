"""Each player has a colour and an emblem, and the log draws a shot and its result."""

import re
from itertools import combinations, product
from math import dist

from api.tables.narration.names import ship_name
from api.web import assets
from api.web.rendering import shape_of
from engine.moves import MoveKind
from engine.options import Commanders, Ending, Rules
from engine.terms import Ability
from tests.engine.position import dealt, fleet, position
from tests.tables.play.test_protocol import pages  # noqa: F401

# Björn Ottosson's matrices for OKLab, in which 0.02 is the least difference that the eye sees.
_CONES = (0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300)
_AXES = (0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)


def colours(sheet, names):
    def times(matrix, vector):
        return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]

    def oklab(colour):
        linear = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour)]
        return times(_AXES, [cone ** (1 / 3) for cone in times(_CONES, linear)])

    found = re.findall(rf"--(?:{names}): #(\w{{6}})", assets.content(sheet).decode())
    return [oklab(colour) for colour in found]


def test_no_players_colour_passes_for_a_zones_or_anothers():
    players = colours("tables/play/players.css", "player")
    zones = colours("base.css", "yellow|green|red|blue")
    assert (len(players), len(zones)) == (8, 4)
    assert min(dist(*pair) for pair in [*product(players, zones), *combinations(players, 2)]) > 0.1


def faces(html):
    return re.findall(r'class="player player-(\d)".*?#emblem-(\w+)".*?<bdi[^>]*>(.*?)<', html)


def test_a_face_follows_its_player_through_table_log_and_chat(pages):  # noqa: F811
    game = position(
        ann=fleet(red="cruiser", hand="beam", ability=Ability.FREEP),
        bob=fleet(red="dreadnought", ability=Ability.GLORP),
    )
    ann, bob, watcher = pages(game)
    assert re.findall(r'class="fleet player-(\d)', watcher.source) == ["1", "0"]
    ann.move(game.ann.decision.moves[0].key, noise="pew")
    assert set(faces(watcher.poll())) == {("0", "freep", "ann"), ("1", "glorp", "bob")}
    bob.post("chat", message="ouch")
    assert faces(watcher.poll()) == [("1", "glorp", "bob")]
    history = watcher.client.get(f"{watcher.path}/history?chat").text
    assert faces(history) == [("1", "glorp", "bob")]


def test_a_face_changes_with_the_choice_of_a_command_ship(pages):  # noqa: F811
    game = dealt("ann bob", Rules(commanders=Commanders.CHOSEN))
    own = game.ann.fleet.command_ship.id
    ann, bob, watcher = pages(game)
    for page, player in ((ann, game.ann), (bob, game.bob)):
        [spare] = player.offers(MoveKind.TAKE_CARD)
        assert page.move(spare.key).is_success
        game.game.apply(player.seat, spare)
    chosen, update = game.ann.fleet.command_ship.id, watcher.poll()
    assert chosen != own
    assert f'id="flagship0" hx-swap-oob="innerHTML">{ship_name(chosen, "en")}<' in update
    assert 'id="log" hx-swap-oob="innerHTML"' in update
    assert {f"emblem-{face[1]}" for face in faces(update) if face[0] == "0"} == {shape_of(chosen)}


def test_a_ship_is_holed_and_then_burns(pages):  # noqa: F811
    game = position(
        ann=fleet(yellow="cruiser", green="cruiser+laser", red="cruiser:6+beam"),
        bob=fleet(command_hits="mag"),
    )
    page, *_ = pages(game)
    drawn = {
        place: re.findall(r"#(holed|burning)", html)
        for place, html in re.findall(r'id="(\w+)" data-has="\S+">(.*?)</div>', page.source, re.S)
    }
    assert {place: harm for place, harm in drawn.items() if harm} == {
        "green0": ["holed"],
        "red0": ["burning"],
        "command1": ["burning"],
    }


def test_a_shot_and_its_results_are_pictures_that_keep_their_sentences(pages):  # noqa: F811
    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=3),
        ann=fleet(red="cruiser cruiser cruiser carrier", hand="beam beam beam bomber"),
        bob=fleet(red="scout:3 carrier", hand="evasive_action fighter"),
    )
    game.ann.fires("beam", noise="")
    game.ann.fires("beam", noise="<zap>")
    game.bob.answers("evasive_action")
    game.ann.launches("bomber")
    game.bob.answers("fighter")
    game.ann.fires("beam", at=game.bob.scout)
    page, *_ = pages(game)
    lines = re.findall(
        r'<p class="(shot|result)".*?"told">(.*?)<span class="pictures" .*?>(.*?)</p>', page.source
    )
    told = [[" ".join(re.sub("<.*?>", "", part).split()) for part in line] for line in lines]
    assert [(look, pictures) for look, _, pictures in told] == [
        ("shot", "ann bob No noise: missed!"),
        ("shot", "ann &lt;zap&gt; bob"),
        ("result", ""),
        ("result", "Dodged!"),
        ("shot", "ann bob"),
        ("result", ""),
        ("result", "Intercepted!"),
        ("shot", "ann pew bob"),
        ("result", "−3"),
        ("result", ""),
        ("result", "+3"),
    ]
    assert told[-1][1] == "ann scores 3 points, and has 3."
