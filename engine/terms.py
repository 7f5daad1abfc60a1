"""The game's fixed words. Their values are stored, and served under the same names."""

from enum import StrEnum, auto


class Term(StrEnum):
    """An enum whose values are its names."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name


class Zone(Term):
    """Clockwise around the command ship."""

    YELLOW = auto()
    GREEN = auto()
    RED = auto()
    BLUE = auto()


ZONES = tuple(Zone)


class Phase(Term):
    SETUP = auto()
    DISCARD = auto()
    DRAW = auto()
    BUILD = auto()
    MANEUVER = auto()
    ATTACK = auto()
    OVER = auto()


class Turret(Term):
    LASER = auto()
    BEAM = auto()
    MAG = auto()


class Resource(Term):
    STAR = auto()
    DIAMOND = auto()
    CIRCLE = auto()


class ShipClass(Term):
    SCOUT = auto()
    DESTROYER = auto()
    CRUISER = auto()
    GUNSHIP = auto()
    DREADNOUGHT = auto()
    CARRIER = auto()
    MINESWEEPER = auto()


class Ability(Term):
    ALPHA_MAZONS = auto()
    BROTHERHOOD = auto()
    BZZGZZRT = auto()
    CRANIUM_CONSORTIUM = auto()
    FREEP = auto()
    GLORP = auto()
    MHEE_YOW_MEEX = auto()
    OVERSEERS = auto()
    RECYCLONS = auto()
    TRI_BOT = auto()


class CardKind(Term):
    LASER_BLAST = auto()
    BEAM_BLAST = auto()
    MAG_BLAST = auto()
    FIGHTER = auto()
    BOMBER = auto()
    DIRECT_HIT = auto()
    CATASTROPHIC_DAMAGE = auto()
    BOARDING_PARTY = auto()
    CONCUSSIVE_BLAST = auto()
    BRIDGE_HIT = auto()
    REINFORCEMENTS = auto()
    STRATEGIC_ALLOCATION = auto()
    SPACEDOCK = auto()
    RAMMING_SPEED = auto()
    MINEFIELD = auto()
    ASTEROIDS = auto()
    EVASIVE_ACTION = auto()
    TEMPORAL_FLUX = auto()


class Target(Term):
    """What a card is played on. How it is picked and its "why not" follow from this."""

    NOTHING = auto()
    OWN_SHIP = auto()
    # A Blast that lies under one of the player's own ships.
    OWN_BLAST = auto()
    ENEMY_SHIP = auto()
    SHIP_JUST_HIT = auto()
    FLEET = auto()
    PLAYED_CARD = auto()


class Deck(Term):
    COMMAND = auto()
    SHIP = auto()
    ACTION = auto()


class Arrival(Term):
    """Why a ship is placed after setup."""

    BUILT = auto()
    SALVAGED = auto()
    BOARDED = auto()
    SCATTERED = auto()
    REDEPLOYED = auto()


class Termination(Term):
    """Why a game ended."""

    ELIMINATION = auto()
    CONCESSION = auto()
    POINTS = auto()


class BotLevel(Term):
    CADET = auto()
    CAPTAIN = auto()
    ADMIRAL = auto()
