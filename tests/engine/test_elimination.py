"""Going out, and winning."""

from engine.events import GameEnded, PlayerEliminated
from tests.engine.position import DISCARD, OVER, fleet, position


def test_a_command_ship_falls_at_eight_damage_and_the_last_player_left_wins():
    game = position(
        ann=fleet(red="scout scout", hand="laser laser"), bob=fleet(command_hits="beam beam")
    )
    game.ann.fires("laser")
    assert not game.bob.out
    game.ann.fires("laser")
    assert (game.winner, game.phase, game.waiting_for) == (game.ann, OVER, [])
    assert game.events[-2:] == [PlayerEliminated(1, 0), GameEnded(0, game.game.state.seed)]


def test_all_the_cards_of_a_player_who_is_out_go_to_the_discard_piles():
    game = position(
        ann=fleet(red="carrier gunship", hand="bomber minefield mag"),
        bob=fleet(blue="carrier+laser", command_hits="beam", hand="fighter spacedock"),
        cat=fleet(),
    )
    game.ann.launches("bomber", at=game.bob.command_ship)
    game.bob.answers("fighter")
    game.ann.plays("minefield", on=game.bob)
    game.ann.fires("mag", at=game.bob.command_ship)
    assert game.discards == ["beam", "bomber", "fighter", "laser", "mag", "minefield", "spacedock"]
    assert game.ship_discards == {game.bob.carrier}
    assert (game.bob.hand, game.bob.ships, game.bob.hazards) == ([], [], [])


def test_the_turn_goes_on_and_a_player_who_is_out_is_neither_a_target_nor_given_a_turn():
    game = position(
        ann=fleet(red="gunship scout", hand="mag laser"),
        bob=fleet(command_hits="beam"),
        cat=fleet(),
    )
    game.ann.fires("mag", at=game.bob.command_ship)
    assert game.ann.targets("laser") == {game.cat.command_ship}
    game.ann.ends_phase()
    assert (game.winner, game.waiting_for) == (None, [game.cat])


def test_losing_every_fleet_ship_does_not_put_a_player_out():
    game = position(ann=fleet(red="gunship", hand="mag"), bob=fleet(red="scout"))
    game.ann.fires("mag")
    game.ann.ends_phase()
    assert (game.bob.ships, game.active) == ([], game.bob)


def test_round_one_ends_even_if_the_player_who_began_it_is_out():
    game = position(round=1, ann=fleet(), bob=fleet(), cat=fleet())
    game.ann.concedes()
    game.skip_to(game.cat)
    game.cat.ends_phase()
    assert (game.game.view().round, game.active, game.phase) == (2, game.bob, DISCARD)
