"""Each level's shooting noises. A line is translated as a whole, noise for noise."""

from random import Random

from engine.cards import CARDS
from engine.moves import Move
from engine.terms import BotLevel, CardKind

_WEAPONS = (CardKind.LASER_BLAST, CardKind.BEAM_BLAST, CardKind.MAG_BLAST, CardKind.RAMMING_SPEED)
# For each level, a line for each weapon above.
NOISES = {
    BotLevel.CADET: (
        "pew?|pew... pew!|plink!|p-p-pew!|pip pip!|tink!|pfft...|peep-pew!",
        "bzzt?|weeooweeoo!|fzzzzp!|b-b-bzzoo!|zoink!|wibble-zap!|brrzip!|vwee!",
        "ka... boom?|thump!|kablooey!|b-b-boom!|fwump!|badaboom!|kerplonk!|kerpow!",
        "bonk!|waaaah-klonk!|uh-oh... dong!|eeek-boing!|whoops-thud!|oof!",
    ),
    BotLevel.CAPTAIN: (
        "Pew pew!|Tchoo tchoo!|Zap!|Pa-ching!|Zip-zip-zing!|Ptchoo!|Tak-tak-tew!|Pyew!",
        "Bzzzoom!|Vrrrzap!|Zzzrack!|Fwoosh-zzt!|Shraaak!|Wommm-hiss!|Bzowww!|Krzzzt!",
        "KA-BOOM!|Ka-WHAM!|BRAKOOM!|Whump-BANG!|KRAKA-DOOM!|Ba-DOOSH!|KER-BLAM!|RRRUMBLE!",
        "Vrooom-KRUNCH!|Nyeeeow-BAM!|Wrrrr-KLANG!|KA-RASH!|Whoosh-KRACK!|SKRRRUNCH!",
    ),
    BotLevel.ADMIRAL: (
        "Tsss.|Pft.|Tzik.|Ping.|Zt. Zt.|Fsst.|Tick... tzew.|Snik.",
        "Vmmmmmm.|Hmmm-zzzat.|Zhhhhhh.|Ommm-tzak.|Vvvvorp.|Ssssshrak.|Thrummm.|Nnnnzzt.",
        "Dooooom.|THOOM.|Klik. WHOMM.|Brrrooomm.|Gonnnng.|Tick, tock, DOOM.|VWOMP.|Grrrowmm.",
        "Krrrrnk.|Mmmmm-THUD.|Grrrind.|DONNNG.|Rrrrumble. Crack.|Skreeee-tunk.",
    ),
}


def noise_for(level: BotLevel, move: Move, random: Random) -> str:
    """A move that fires nothing gets a Laser's noise, which the rules ignore."""
    kind = None if move.card is None else CARDS[move.card].kind
    weapon = _WEAPONS.index(kind) if kind in _WEAPONS else 0
    return random.choice(NOISES[level][weapon].split("|"))
