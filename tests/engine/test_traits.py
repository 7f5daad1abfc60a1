"""The abilities that are always on."""

import pytest

from engine.moves import MoveKind
from engine.terms import Ability
from tests.engine.position import BUILD, DISCARD, dealt, fleet, position


class TestBzzgzzrt:
    @pytest.mark.parametrize(
        ("ship", "carries", "sweeps"),
        [
            ("dreadnought", False, False),
            ("cruiser", True, False),
            ("carrier", True, False),
            ("scout", False, True),
            ("minesweeper", False, True),
        ],
    )
    def test_speed_1_ships_are_carriers_and_speed_2_ships_minesweepers(self, ship, carries, sweeps):
        game = position(
            ann=fleet(red=ship, hand="bomber", ability=Ability.BZZGZZRT),
            bob=fleet(under="minefield:bob"),
        )
        assert (game.ann.can(MoveKind.LAUNCH), game.ann.can(MoveKind.SWEEP)) == (carries, sweeps)

    def test_its_carriers_can_intercept(self):
        game = position(
            ann=fleet(red="carrier", hand="bomber"),
            bob=fleet(red="cruiser", hand="fighter", ability=Ability.BZZGZZRT),
        )
        game.ann.launches("bomber")
        assert game.bob.can(MoveKind.RESPOND, "fighter")

    def test_other_fleets_gain_nothing(self):
        game = position(
            ann=fleet(red="cruiser scout", hand="bomber"),
            bob=fleet(under="minefield:bob", ability=Ability.BZZGZZRT),
        )
        assert [move.kind for move in game.ann.decision.moves] == [MoveKind.END_PHASE]


class TestGlorp:
    @pytest.mark.parametrize(("squadron", "damage"), [("fighter", 2), ("bomber", 4)])
    def test_squadrons_do_half_damage_to_its_fleet_ships_only(self, squadron, damage):
        game = position(
            ann=fleet(red="carrier", blue="carrier", hand=f"{squadron} {squadron}"),
            bob=fleet(red="cruiser", ability=Ability.GLORP),
        )
        game.ann.launches(squadron, at=game.bob.cruiser)
        game.ann.launches(squadron, at=game.bob.command_ship)
        assert (game.bob.cruiser.damage, game.bob.command_ship.damage) == (damage / 2, damage)

    def test_blasts_do_full_damage_and_so_do_its_own_squadrons(self):
        game = position(
            ann=fleet(red="carrier", hand="bomber", ability=Ability.GLORP),
            bob=fleet(red="cruiser", hand="beam"),
        )
        game.ann.launches("bomber")
        assert game.bob.cruiser.damage == 4
        game.skip_to(game.bob)
        game.bob.fires("beam")
        assert game.ann.carrier.damage == 3


class TestMheeYowMeex:
    def game(self, **piles):
        ann = fleet(hand="reinforcements fighter:SD bomber:C", ability=Ability.MHEE_YOW_MEEX)
        return position(BUILD, ann=ann, bob=fleet(), **piles)

    @pytest.mark.parametrize("how", [MoveKind.BUILD, MoveKind.PLAY_CARD])
    def test_it_draws_two_ships_places_one_and_discards_the_other(self, how):
        game = self.game(ship_deck="gnat tongs")
        game.ann.does(how)
        assert game.ann.can(MoveKind.PLACE_SHIP, ship="gnat")
        game.ann.places("tongs")
        assert (repr(game.ann.ships), repr(game.ship_discards)) == ("[Tongs]", "{Gnat}")

    def test_with_one_ship_left_it_draws_that_one(self):
        game = self.game(ship_deck="tongs", nothing_else=True)
        game.ann.builds()
        game.ann.places("tongs")
        assert game.ship_discards == set()

    def test_it_is_dealt_six_ships_like_everybody(self):
        players = [p for seed in "abc" for p in dealt("a b c d e f g h", seed=seed).players]
        mhee = [p for p in players if p.fleet.commander.ability is Ability.MHEE_YOW_MEEX]
        assert {len(player.fleet.drawn) for player in mhee} == {6}


class TestRecyclons:
    def game(self, hand, bob):
        return position(
            ann=fleet(red="tongs", hand=hand),
            bob=bob,
            cat=fleet(red="scout", hand="laser " * 5, ability=Ability.RECYCLONS),
        )

    @pytest.mark.parametrize("victim", ["bob", "cat"])
    def test_they_draw_a_card_for_any_fleet_ship_their_own_too(self, victim):
        game = self.game("mag", fleet(red="scout"))
        game.ann.fires("mag", at=getattr(game, victim).scout)
        assert len(game.cat.hand) == 5 + 1

    def test_a_ram_that_destroys_its_target_gives_two(self):
        game = self.game("ramming_speed", fleet(red="scout:2"))
        game.ann.rams(at=game.bob.scout)
        assert len(game.cat.hand) == 5 + 2

    def test_they_draw_three_for_a_command_ship_and_none_for_the_ships_that_go_with_it(self):
        game = self.game("mag", fleet(blue="scout scout", command_hits="beam"))
        game.ann.fires("mag", at=game.bob.command_ship)
        assert len(game.cat.hand) == 5 + 3

    @pytest.mark.parametrize(
        ("effect", "drawn"), [("catastrophic_damage", 1), ("boarding_party", 0)]
    )
    def test_a_ship_destroyed_by_an_effect_counts_and_a_boarded_one_does_not(self, effect, drawn):
        game = self.game(f"beam direct_hit {effect}", fleet(red="carrier"))
        game.ann.fires("beam", at=game.bob.carrier)
        game.ann.plays("direct_hit")
        game.ann.plays(effect)
        if effect == "boarding_party":
            game.ann.places()
        assert len(game.cat.hand) == 5 + drawn

    def test_a_ship_destroyed_by_the_brotherhood_counts(self):
        game = position(
            DISCARD,
            ann=fleet(red="carrier+mag", ability=Ability.BROTHERHOOD),
            bob=fleet(red="scout", ability=Ability.RECYCLONS),
        )
        game.ann.uses_ability()
        assert len(game.bob.hand) == 1

    def test_they_draw_nothing_for_their_own_command_ship_or_once_they_are_out(self):
        game = position(
            ann=fleet(red="gunship gunship", hand="mag mag"),
            bob=fleet(red="scout"),
            cat=fleet(command_hits="beam", ability=Ability.RECYCLONS),
        )
        game.ann.fires("mag", at=game.cat.command_ship)
        game.ann.fires("mag", at=game.bob.scout)
        assert game.cat.hand == []

    def test_a_concession_gives_them_nothing(self):
        game = self.game("", fleet(red="scout"))
        game.bob.concedes()
        assert len(game.cat.hand) == 5
