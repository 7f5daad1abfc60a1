"""What players are told in the variants."""

from api.tables.narration.narrator import Narrator
from api.tables.narration.recap import recap_of
from api.tables.narration.voice import Voice
from api.tables.narration.why_not import why_not
from tests.engine.position import fleet, position
from tests.engine.test_variants import POINTS, TRUCE, doomed, four, gunner, wrecked

NAMES = ["Ann", "Bob", "Cy", "Di"]
NARRATOR = Narrator("en", NAMES)


def reason(player):
    return why_not(
        player.position.game.view(player.seat), player.decision, player.fleet.hand[0], "en"
    )


def prompt(player):
    return NARRATOR.prompt(player.position.game.view(player.seat), player.decision)


def test_the_truce_is_given_as_the_reason():
    game = position(rules=TRUCE, round=1, ann=gunner(), bob=fleet())
    assert reason(game.ann).endswith("the truce protects command ships.")
    assert prompt(game.ann) == "You have nothing to attack with. The truce protects command ships."
    game = position(rules=TRUCE, round=1, ann=gunner(), bob=fleet(red="scout"))
    assert prompt(game.ann) == "Truce: attack fleet ships only."


def test_a_wreck_and_its_return_are_told():
    game = wrecked("mag mag")
    assert [NARRATOR.event(event) for event in game.events[-2:]] == [
        "Ann destroys Bob’s command ship. It will be back!",
        "Ann scores 8 points, and has 8.",
    ]
    assert reason(game.ann) == "A fleet that is coming back cannot be attacked until its turn."
    game.ann.ends_phase()
    assert prompt(game.bob) == "You are back! Choose a ship for each empty zone."
    recap = recap_of(Voice("en", NAMES), game.events, 1)
    assert recap == ["Ann destroyed your command ship."]


def test_for_points_a_lethal_shot_puts_nobody_out():
    game = position(rules=POINTS, ann=gunner(), bob=doomed(hand="evasive_action"))
    game.ann.fires("mag")
    assert "It would wreck the fleet, and raise Ann’s score by 8." in prompt(game.bob)


def test_a_team_is_named_whole():
    game = four()
    game.ann.concedes()
    game.cy.concedes()
    assert NARRATOR.event(game.events[-1]) == "Bob and Di win the game!"
