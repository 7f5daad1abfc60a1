"""What holds all through seeded random games, at every table size and with every option.

The costly checks look at a sample of the moments. scripts/soak plays every mixture of options,
but checks only that no card is lost, that the game ends and that its record verifies.
"""

from itertools import islice
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import asdict, replace

from engine import events as ev
from engine.fleet import SecretPreparation
from engine.forecast import forecast
from engine.game import Game
from engine.moves import DRAW, END_PHASE, PASS, DecisionKind, IllegalMove, MoveKind
from engine.options import ResponseMode
from engine.pieces import ZONE_LIMIT
from engine.state import State
from engine.terms import ZONES, Ability, Phase
from tests.engine.random_games import (
    ALL_RULES,
    VARIANT_EVENTS,
    VARIANTS,
    RandomGame,
    check_every_card_is_in_one_place,
)

store = msgspec.json.encode


def moments(first, games=24, variants=15):
    """Each game, after each of its moves. 24 games meet every table size and set of options."""
    printed = [(number, False) for number in range(first, first + games)]
    for number, varied in printed + [(number, True) for number in range(first, first + variants)]:
        playing = RandomGame(number, 0.001 * (number % 3), varied)
        for events in playing:
            yield playing.game, events


def every(nth, items):
    return islice(items, 0, None, nth)


def decisions(game):
    return [game.decision(seat) for seat in game.waiting_for()]


@pytest.mark.slow
def test_each_card_is_in_one_place_and_someone_always_has_a_move():
    seen = set()
    for game, events in moments(0, 2 * len(ALL_RULES), variants=0):
        check_every_card_is_in_one_place(game.state)
        offered = decisions(game)
        assert bool(offered) != game.over
        assert all(decision.moves for decision in offered)
        seen.update(map(type, events))
        seen.update(event.ability for event in events if isinstance(event, ev.AbilityUsed))
        seen.update(decision.kind for decision in offered)
    # Random play is worth something only if it gets everywhere.
    printed_events = set(get_args(ev.Event)) - VARIANT_EVENTS
    assert seen >= {*printed_events, *DecisionKind, Ability.TRI_BOT, Ability.ALPHA_MAZONS}
    assert not seen & VARIANT_EVENTS


@pytest.mark.slow
def test_no_wreck_stays_in_play_and_only_a_manoeuvre_overfills_a_zone():
    for game, _ in moments(200):
        for fleet in game.state.living():
            assert all(ship.damage < ship.hull for ship in (fleet.command_ship, *fleet.ships))
            zones = [ship.zone for ship in fleet.ships]
            if max(map(zones.count, ZONES)) > ZONE_LIMIT and not game.over:
                assert (game.state.phase, game.state.active_seat) == (Phase.MANEUVER, fleet.seat)


@pytest.mark.slow
def test_a_game_stored_and_loaded_at_every_decision_plays_the_same():
    for number in range(300, 300 + len(ALL_RULES)):
        stored = RandomGame(number, 0.001, variants=number % 3 == 0)
        for _ in stored:
            state = msgspec.json.decode(store(stored.game.state), type=State)
            assert state == stored.game.state
            stored.game = Game(state)
        events = msgspec.json.decode(store(stored.events), type=list[ev.Event])
        assert events == RandomGame(number, 0.001, variants=number % 3 == 0).finish().events


@pytest.mark.slow
def test_every_offered_move_applies_and_does_what_its_forecast_says():
    kinds = set()
    for game, _ in every(3, moments(400, games=14, variants=5)):
        for decision in decisions(game):
            view = game.view(decision.seat)
            if decision.kind is DecisionKind.DEPLOY and game.state.fleets[decision.seat].ships:
                continue
            for move in decision.moves:
                twin = game.copy()
                events = twin.apply(decision.seat, move, "pew")
                check_every_card_is_in_one_place(twin.state_for(decision.seat))
                kinds.add(move.kind)
                if (expected := forecast(view, move)) and not twin.state.asked:
                    after = twin.view().find(move.target)
                    gone = after is None or after[0].eliminated or after[0].wrecked
                    assert expected.destroys == gone
                    hits = [e.damage for e in events if isinstance(e, ev.ShipHit | ev.BlastMoved)]
                    assert hits in ([], [expected.damage])
    assert kinds == set(MoveKind)


def is_refused(game, seat, move):
    """`pytest.raises` would take longer than the refusal."""
    try:
        game.apply(seat, move, "pew")
    except IllegalMove:
        return True
    return False


@pytest.mark.slow
def test_any_other_move_is_refused_with_nothing_changed():
    random, known = Random(0), [PASS, DRAW, END_PHASE]
    for game, _ in every(2, moments(500)):
        before = store(game.state)
        offered = {decision.seat: decision.moves for decision in decisions(game)}
        for moves in offered.values():
            known.append(random.choice(moves))
        # Stale moves, other seats' moves, and moves that are wrong in one detail.
        detail = random.choice(PASS.__struct_fields__)
        nearly = replace(known[-1], **{detail: getattr(random.choice(known), detail)})
        for seat in {*offered, random.randrange(len(game.state.fleets))}:
            for move in (nearly, random.choice(known), *known[-3:]):
                if move not in offered.get(seat, ()):
                    assert is_refused(game, seat, move)
        assert store(game.state) == before


@pytest.mark.slow
def test_a_key_names_one_decision_for_good_and_one_move_within_it():
    current, before, retired = None, {}, set()
    for game, _ in moments(600):
        if game is not current:
            current, before, retired = game, {}, set()
        now = {decision.key: decision for decision in decisions(game)}
        assert not retired & now.keys()
        for key, decision in now.items():
            assert before.get(key, decision) == decision
            assert len({move.key for move in decision.moves}) == len(decision.moves)
        retired |= before.keys() - now.keys()
        before = now


@pytest.mark.slow
def test_only_a_pass_or_a_secret_move_adds_no_event_and_others_see_at_most_who_is_ready():
    before, moves_before = None, None
    for game, events in moments(700):
        fleets = game.state.fleets
        now = {seat: game.view(seat) for seat in (None, *range(len(fleets)))}
        moves = [fleet.moves_made for fleet in fleets]
        if not events:
            assert game.state.asked or now[None].preparing
            [mover] = [seat for seat, made in enumerate(moves) if made != moves_before[seat]]
            assert {*before[None].preparing} - {*now[None].preparing} <= {mover}
            for seat in now.keys() - ({mover} if now[None].preparing else set()):
                assert now[seat] == replace(before[seat], preparing=now[None].preparing)
        before, moves_before = now, moves


def reshuffled(game, seat, random):
    """The same game to that seat, with all that it cannot see dealt anew."""
    state = game.state.copy()
    state.seed, state.rolls = "another seed", 0
    others = [fleet for fleet in state.fleets if fleet.seat != seat]
    for fleet in others:
        fleet.moves_made += 1
        if fleet.wants_spare is not None:
            fleet.wants_spare = random.random() < 0.5
        if fleet.preparation:
            fleet.preparation = SecretPreparation((), (), (), fleet.preparation.ready)
    # What the seat has drawn in a secret preparation is still in the game's piles.
    own = game.state_for(seat)
    cards, ships = own.action_deck[:], own.ship_deck[:]
    redeal([cards] + [fleet.hand for fleet in others], random)
    unseen = [ships] + [fleet.drawn for fleet in others]
    if state.phase is Phase.SETUP and not state.turn:
        face_down = [[ship.id for ship in fleet.ships] for fleet in others]
        redeal([*unseen, state.ship_discards, *face_down], random)
        for fleet, ids in zip(others, face_down, strict=True):
            places = zip(fleet.ships, ids, random.sample(ZONES, len(ids)), strict=True)
            fleet.ships = [replace(ship, id=new, zone=zone) for ship, new, zone in places]
    else:
        redeal(unseen, random)
    card_for = dict(zip(own.action_deck, cards, strict=True))
    ship_for = dict(zip(own.ship_deck, ships, strict=True))
    state.action_deck = [card_for.get(card, card) for card in state.action_deck]
    state.ship_deck = [ship_for.get(ship, ship) for ship in state.ship_deck]
    if seat is not None and (plan := state.fleets[seat].preparation):
        state.fleets[seat].preparation = replace(
            plan,
            cards=tuple(card_for.get(card, card) for card in plan.cards),
            ships=tuple(ship_for.get(ship, ship) for ship in plan.ships),
        )
    if state.asked:
        # Who else is asked, and who has passed, is secret too.
        state.asked = [fleet.seat for fleet in others[:1]] + [s for s in state.asked if s == seat]
    return Game(state)


def redeal(piles, random):
    cards = [card for pile in piles for card in pile]
    random.shuffle(cards)
    for pile in piles:
        pile[:] = [cards.pop() for _ in pile]


def check_a_view_shows_no_secret(game, random):
    seat = random.choice([None, *range(len(game.state.fleets)), *game.waiting_for() * 3])
    twin = reshuffled(game, seat, random)
    assert twin.view(seat) == game.view(seat)
    if seat is not None:
        assert twin.decision(seat) == game.decision(seat)


@pytest.mark.slow
def test_reshuffling_what_a_seat_cannot_see_changes_neither_its_view_nor_its_decision():
    random = Random(0)
    for game, _ in every(3, moments(800)):
        check_a_view_shows_no_secret(game, random)


@pytest.mark.slow
def test_at_a_sealed_table_not_even_the_pause_hangs_on_what_others_hold():
    random, compared = Random(0), 0
    for game, _ in moments(900):
        if game.state.rules.responses is ResponseMode.SEALED and game.state.phase is Phase.ATTACK:
            seat = game.state.active_seat
            for move in game.decision(seat).moves[:1] if not game.state.frames else ():
                real, twin = game.copy(), reshuffled(game, seat, random)
                real.apply(seat, move, "pew")
                twin.apply(seat, move, "pew")
                assert real.waiting_for() == twin.waiting_for()
                compared += bool(real.state.asked)
    assert compared > 100


# For each event with secrets: the fields that hold them, and the fields that name who may know.
SECRETS = {
    ev.DeckShuffled: (["order"], []),
    ev.ShipsDrawn: (["ships"], ["seat"]),
    ev.ShipDeployed: (["ship", "zone"], ["seat"]),
    ev.CardsDrawn: (["cards"], ["seat"]),
    ev.CardsStolen: (["cards"], ["seat", "target_seat"]),
}


@pytest.mark.slow
def test_redacted_events_hide_their_secrets_and_nothing_else():
    for game, events in moments(1000):
        for event in events:
            secrets, insiders = SECRETS.get(type(event), ([], []))
            hidden = replace(event, **dict.fromkeys(secrets))
            for seat in (None, *range(len(game.state.fleets))):
                knows = seat in [getattr(event, field) for field in insiders]
                assert event.seen_by(seat) == (event if knows else hidden)


def check_events_tell_a_spectator_no_secret(game, events):
    def numbers(event, *fields):
        values = [getattr(event, field, None) for field in fields]
        return {n for value in values for n in (value if isinstance(value, tuple) else [value])}

    state = game.state
    # These put cards that were face up out of sight, within the same move.
    if any(isinstance(e, ev.DeckShuffled | ev.SquadronsReturned | ev.CardTaken) for e in events):
        return
    cards = {*state.action_deck, *(card for fleet in state.fleets for card in fleet.hand)}
    ships = {*state.ship_deck, *(ship for fleet in state.fleets for ship in fleet.drawn)}
    if state.phase is Phase.SETUP and not state.turn:
        ships |= {ship.id for fleet in state.fleets for ship in fleet.ships}
    for event in (event.seen_by(None) for event in events):
        assert not cards & numbers(event, "card", "cards", "against", "repairs")
        assert not ships & numbers(event, "ship", "ships", "target", "discarded")
        assert game.over or state.seed.encode() not in store(event)


@pytest.mark.slow
def test_no_event_tells_a_spectator_of_the_seed_or_of_a_card_or_ship_that_is_face_down():
    for game, events in moments(1100):
        check_events_tell_a_spectator_no_secret(game, events)


@pytest.mark.slow
def test_nothing_secret_shows_in_any_mixture_of_variants():
    random = Random(0)
    # Other mixtures than those of tests/records/test_variant_games.py, which begins at 0.
    for game, events in moments(180, games=0, variants=12 * len(VARIANTS)):
        # Each move with an event of the variants, and a sample of the others.
        if VARIANT_EVENTS.intersection(map(type, events)) or random.random() < 0.05:
            check_events_tell_a_spectator_no_secret(game, events)
            check_a_view_shows_no_secret(game, random)


def mutable_parts(value):
    if isinstance(value, msgspec.Struct):
        parts, mutable = asdict(value).values(), not value.__struct_config__.frozen
    elif isinstance(value, list | tuple):
        parts, mutable = value, isinstance(value, list)
    else:
        assert isinstance(value, int | str | None)
        return set()
    found = {id(value)} if mutable else set()
    return found.union(*(mutable_parts(part) for part in parts if not isinstance(part, int)))


@pytest.mark.slow
def test_a_copy_shares_nothing_mutable_and_a_view_holds_nothing_mutable():
    for game, _ in every(40, moments(1200)):
        twin = game.state.copy()
        assert twin == game.state
        assert not mutable_parts(twin) & mutable_parts(game.state)
        assert not mutable_parts(game.view(0))
