"""Each level's shooting noises. They are no words, so they need no translation."""

from random import Random

from engine.cards import CARDS
from engine.moves import Move
from engine.terms import BotLevel, CardKind

_WEAPONS = (CardKind.LASER_BLAST, CardKind.BEAM_BLAST, CardKind.MAG_BLAST, CardKind.RAMMING_SPEED)
# For each level, a line for each weapon above.
_NOISES = {
    BotLevel.CADET: (
        "pew?|piu piu!|plink!|p-p-pew!|pip pip!|tink!|pfiu...|peep-pew!",
        "bzzt?|wiuwiuwiu!|fzzzzp!|b-b-bzzoo!|zoink!|wibble-zap!|brrzip!|vwee!",
        "ka... boom?|bumpf!|kablooey!|b-b-boom!|fwump!|badabumm!|kerplonk!|pa-dauz!",
        "bonk!|waaaah-klonk!|uh-oh... dong!|iiiek-boing!|hoppla-rums!|oof!",
    ),
    BotLevel.CAPTAIN: (
        "Pew pew!|Tsiu tsiu!|Zap!|Pa-ching!|Zip-zip-zing!|Ptchoo!|Tak-tak-tiu!|Pyew!",
        "Bzzzoom!|Vrrrzap!|Zzzrack!|Fwoosh-zzt!|Shraaak!|Wommm-zisch!|Bzowww!|Krzzzt!",
        "KA-BOOM!|Ka-WUMM!|BRAKOOM!|Whump-BANG!|KRAKA-DOOM!|Ba-DOOSH!|KER-BLAM!|RRRUMMS!",
        "Vrooom-KRUNCH!|Nyeeeow-BAM!|Wrrrr-KLANG!|KA-RUMMS!|Whoosh-KRACK!|SKRRRUNCH!",
    ),
    BotLevel.ADMIRAL: (
        "Tsss.|Pft.|Tzik.|Ping.|Zt. Zt.|Fsst.|Tik... tziu.|Snik.",
        "Vmmmmmm.|Hmmm-zzzat.|Zhhhhhh.|Ommm-tzak.|Vvvvorp.|Ssssshrak.|Thrummm.|Nnnnzzt.",
        "Dooooom.|THOOM.|Klik. WHOMM.|Brrrooomm.|Gonnnng.|Tik, tak, DOOM.|VWOMP.|Grrrowmm.",
        "Krrrrnk.|Mmmmm-THUD.|Grrrind.|DONNNG.|Rrrrumm. Knack.|Skreeee-tunk.",
    ),
}


def noise_for(level: BotLevel, move: Move, random: Random) -> str:
    """A move that fires nothing gets a Laser's noise, which the rules ignore."""
    kind = None if move.card is None else CARDS[move.card].kind
    weapon = _WEAPONS.index(kind) if kind in _WEAPONS else 0
    return random.choice(_NOISES[level][weapon].split("|"))
