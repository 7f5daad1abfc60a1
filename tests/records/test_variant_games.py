"""Random games with each mixture of variants and each set of options end, and then verify."""

from pathlib import Path

import pytest

from api.records.format import make_record, read_record, write_record
from api.records.verify import check_fairness, play_through
from api.reviews.choices import OwnChoices
from engine.events import TurnStarted
from engine.options import Rules
from tests.engine.random_games import (
    ALL_RULES,
    VARIANTS,
    RandomGame,
    check_every_card_is_in_one_place,
)


@pytest.mark.slow
def test_every_mixture_is_played_to_its_end_and_verifies():
    # scripts/soak plays each mixture with each set.
    games, mixtures = 4 * len(VARIANTS), set()
    variants_met, options_met = [], []
    for number in range(games):
        playing = RandomGame(number, 0.002 * (number % 3), variants=True)
        state, rules = playing.game.state, playing.rules
        for events in playing:
            if playing.game.over or any(isinstance(event, TurnStarted) for event in events):
                check_every_card_is_in_one_place(state)
        assert sorted(sum(state.outcome.placings, ())) == list(range(playing.players))
        assert state.winner in state.outcome.placings[0]
        seats = [("Ann", None)] * playing.players
        record = make_record("t", rules, seats, playing.events, state.outcome)
        if number < len(VARIANTS):
            record = read_record(write_record(record))
        check_fairness(record)
        mixtures.add(tuple(getattr(rules, n) for n in rules.__struct_fields__ if n != "rounds"))
        variants_met.append({name: getattr(rules, name) for name in VARIANTS[0]})
        options_met.append(Rules(rules.targeting, rules.responses, rules.noise, rules.card_set))
    assert len(mixtures) == games
    assert all(variant in variants_met for variant in VARIANTS)
    assert all(options in options_met for options in ALL_RULES)


def test_a_format_2_game_with_moves_that_harm_teammates_verifies_and_is_reviewed():
    record = read_record(Path(__file__).with_name("format-2.json").read_bytes())
    assert check_fairness(record).events == len(record.events)
    own, withheld = [OwnChoices(record, seat, ()) for seat in range(4)], set()

    def note(game, position, inferred):
        own[inferred.seat].note(game, position, inferred)
        if inferred.move not in game.decision(inferred.seat).moves:
            withheld.add(inferred.move.kind)

    play_through(record, note)
    assert withheld == {"PLAY_CARD", "SWEEP"}
    assert all(c.line[0] in c.decision.moves for each in own for c in each.choices())
