"""What holds for every level."""

from itertools import islice
from random import Random

import pytest

from engine.bots.duel import attacks, thinking
from engine.bots.levels import make_bot, needs_thought
from engine.bots.tactics import best_option
from engine.cards import CARDS, SHOTS
from engine.game import Game
from engine.moves import Move, MoveKind
from engine.rules.abilities import POWERS
from engine.terms import BotLevel, CardKind
from tests.bots.games import bot_game, choice
from tests.engine.position import DISCARD, GREEN, MANEUVER, RED, YELLOW, fleet, full_fleet, position

every_level = pytest.mark.parametrize("level", BotLevel)


@every_level
@pytest.mark.slow
def test_a_level_uses_every_card_and_ability_and_kind_of_move(level, hasty_admiral):
    unused = {*CardKind, *POWERS, *MoveKind}
    # The first four are enough for Admiral, whose games are the slowest.
    for number in dict.fromkeys([0, 1, 2, 10, *range(300)]):
        for game, decision, move in bot_game(number, level, players=4):
            unused.discard(move.kind)
            if move.kind is MoveKind.USE_ABILITY:
                unused.discard(game.state.fleets[decision.seat].commander.ability)
            if move.card is not None and move.kind not in (MoveKind.DISCARD, MoveKind.TAKE_CARD):
                unused.discard(CARDS[move.card].kind)
        if not unused:
            break
    assert not unused


@pytest.mark.parametrize(
    ("level", "games"), [(BotLevel.CADET, 14), (BotLevel.CAPTAIN, 14), (BotLevel.ADMIRAL, 3)]
)
@pytest.mark.slow
def test_a_level_plays_on_from_whatever_a_person_has_done(level, games, hasty_admiral):
    for number in range(games):
        *_, (game, _, _) = bot_game(number, level, blunders=0.3)
        assert game.over


def reshuffled(game, seat, random):
    """The same game but for the secrets: the seed, the decks and the other hands."""
    state = game.state.copy()
    state.seed = "another seed"
    piles = [state.action_deck, *(f.hand for f in state.fleets if f.seat != seat)]
    hidden = [card for pile in piles for card in pile]
    random.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    random.shuffle(state.ship_deck)
    return Game(state)


@every_level
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_reshuffling_the_hidden_cards_changes_no_choice(level, players, hasty_admiral):
    random = Random(1)
    for game, decision, _ in bot_game(1, BotLevel.CAPTAIN, players):
        other = reshuffled(game, decision.seat, random)
        assert other.state != game.state
        assert choice(level, other, decision.seat) == choice(level, game, decision.seat)


@every_level
def test_a_level_clears_overfull_zones_that_it_takes_over(level):
    game = position(MANEUVER, ann=full_fleet(), bob=fleet(red="scout"))
    ships = game.ann.ships
    # Green is overfull, and its own ships have left for a zone that is now overfull too.
    for ship, zone in [(0, GREEN), (1, GREEN), (3, RED), (4, YELLOW), (9, RED), (10, YELLOW)]:
        game.ann.moves(ships[ship], zone)
    assert not game.ann.can(MoveKind.END_PHASE)
    for _ in range(2 * len(ships) + 1):
        if game.phase is MANEUVER:
            game.game.apply(0, choice(level, game.game, 0))
    assert game.phase is not MANEUVER


@every_level
def test_a_level_takes_a_win(level):
    game = position(
        ann=fleet(red="cruiser", blue="cruiser", hand="beam"),
        bob=fleet(blue="scout", command_hits="mag"),
    )
    for seed in range(5):
        assert choice(level, game.game, 0, seed).target == game.bob.command_ship.id


@every_level
def test_a_level_saves_its_command_ship(level):
    game = position(
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(blue="cruiser", hand="evasive_action", command_hits="mag"),
    )
    game.ann.fires("beam")
    for seed in range(5):
        assert choice(level, game.game, 1, seed).kind is MoveKind.RESPOND


@pytest.mark.parametrize("level", [BotLevel.CADET, BotLevel.CAPTAIN])
def test_a_level_lets_go_of_a_hoard_that_would_stall_the_game(level):
    hoard = "evasive_action evasive_action temporal_flux temporal_flux reinforcements"
    early, late = (
        position(DISCARD, round=round, ann=full_fleet(hand=hoard), bob=fleet()).game
        for round in (5, 25)
    )
    assert choice(level, early, 0).kind is MoveKind.END_PHASE
    assert choice(level, late, 0).kind is MoveKind.DISCARD


def test_each_level_has_varied_noises_of_its_own_for_each_weapon():
    weapons = {card.kind: card.id for card in CARDS if card.kind in SHOTS}.values()
    view = Game.start(2)[0].view(0)
    heard = [
        {make_bot(level, seed).noise(view, Move(MoveKind.FIRE, card)) for seed in range(60)}
        for level in BotLevel
        for card in weapons
    ]
    noises = [noise for some in heard for noise in some]
    assert min(map(len, heard)) >= 6
    assert len(set(noises)) == len(noises)
    assert all(0 < len(noise.strip()) <= 40 for noise in noises)


@pytest.mark.slow
def test_admiral_imagines_games_and_plans_only_where_it_says_that_it_needs_thought(
    hasty_admiral, monkeypatch
):
    thoughts = []
    for module, name in (
        (thinking, "determinise"),
        (thinking, "rated_plans"),
        (attacks, "determinise"),
    ):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: thoughts.append(1) or real(*a))
    said = set()
    for game, decision, _ in bot_game(2, BotLevel.CAPTAIN, players=2):
        thoughts.clear()
        choice(BotLevel.ADMIRAL, game, decision.seat)
        view = game.view(decision.seat)
        said.add(needs_thought(BotLevel.ADMIRAL, view, decision))
        assert needs_thought(BotLevel.ADMIRAL, view, decision) == bool(thoughts)
        assert not needs_thought(BotLevel.CAPTAIN, view, decision)
    assert said == {True, False}


def test_admiral_plays_as_captain_when_it_has_no_time_and_differently_when_it_has():
    differs = False
    for game, decision, _ in islice(bot_game(3, BotLevel.CAPTAIN, players=2), 100):
        view = game.view(decision.seat)
        advice = best_option(view, decision).move
        assert make_bot(BotLevel.ADMIRAL, 0, think_seconds=0).choose(view, decision, ()) == advice
        differs = differs or choice(BotLevel.ADMIRAL, game, decision.seat) != advice
    assert differs
