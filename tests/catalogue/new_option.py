"""The recipe for an option in docs/architecture.md."""

from tests.catalogue.copies import edit

CHOICE = '''
class SecondPlayer(Choice):
    """Whether the second player is paid for waiting."""

    UNPAID = "UNPAID", "Unpaid", "The second player starts like everyone else."
    PAID = "PAID", "Paid", "The second player draws two cards before the first turn."

'''
FIELD = """
    second_player: Annotated[SecondPlayer, Option("Second player", variant=True)] = (
        SecondPlayer.UNPAID
    )
"""
RULE = """
        if self.rules.second_player is SecondPlayer.PAID:
            return SECOND_MOVE_CARDS
"""
GERMAN = {
    "Second player": "Zweiter Zug",
    "Unpaid": "Ohne Ausgleich",
    "Paid": "Mit Ausgleich",
    "The second player starts like everyone else.": "Alle beginnen gleich.",
    "The second player draws two cards before the first turn.": "Es gibt zwei Karten vorab.",
}


def add_the_option(copy):
    options, variant = copy / "engine/options.py", copy / "engine/variant.py"
    presets = copy / "engine/presets.py"
    last_field = "= Commanders.DEALT\n"
    rule = "        if not self.for_points or len(self.sides(players)) != 2:"

    edit(options, "class Rules(", CHOICE + "class Rules(")
    edit(options, last_field, last_field + FIELD)
    edit(variant, rule, RULE + rule)
    words = "".join(f'\nmsgid "{english}"\nmsgstr "{own}"\n' for english, own in GERMAN.items())
    edit(copy / "api/locale/de.po", None, words)
    # This step is only for an option that belongs to a preset.
    edit(presets, "_FRIENDLY = Rules(", "_FRIENDLY = Rules(second_player=SecondPlayer.PAID,")
    for path in (variant, presets):
        imports = "from engine.options import "
        edit(path, imports, f"{imports}SecondPlayer\n{imports}")
