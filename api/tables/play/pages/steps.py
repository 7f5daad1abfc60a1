"""What the prompt says while a move is being picked."""

from enum import Enum
from functools import cache

from markupsafe import Markup

from api.i18n import N_, translations


class Steps(Enum):
    """A sentence for each step of an offer, and one for its button. "" keeps the question."""

    SHOT = (N_("Pick a lit card for this ship to fire."), N_("Pick a lit target to fire at."))
    SECOND_SHOT = (N_("Pick a lit card to use on this ship."), N_("Tap the target to fire again."))
    RAM = ("", N_("Pick the ship that rams. You will lose it."), N_("Pick the ship to ram."))
    LAUNCH = ("", N_("Pick a lit target for your squadron."))
    ZONE = ("", N_("Pick a lit zone for this ship."))
    SWEEP = (
        N_("Press the lit button to use this minesweeper."),
        N_("Pick the fleet to clear."),
        N_("Choose what to clear."),
    )
    OWN_SHIP = ("", N_("Pick one of your ships."))
    REPAIR = ("", N_("Pick the ship to repair."), N_("Choose the damage to remove."))
    ENEMY_SHIP = ("", N_("Pick a lit target."))
    FLEET = ("", N_("Pick the fleet to play it on."))
    MINE = (
        "",
        N_("Pick the fleet to trap in the Minefield."),
        N_("This traps your own side. Are you sure?"),
    )
    SHELTER = (
        "",
        N_("Pick the fleet to shelter behind the Asteroids."),
        N_("This shelters an opponent. Are you sure?"),
    )
    SHIFT = (
        "",
        N_("Pick your ship that sheds a Blast."),
        N_("Pick the opponent’s ship that gets it."),
        N_("Choose the damage to shift."),
    )
    STEAL = ("", N_("Pick the fleet to steal from."))
    TAKE = ("", N_("Choose the one to take, by its symbols."))
    PAY = (N_("Confirm below, or pick other cards to pay with."),)
    CONFIRM = (N_("Confirm with the button below."),)


@cache
def sentences(name: str, language: str) -> Markup:
    """Hidden elements, from which marks.js takes the text."""
    gettext = translations(language).gettext
    return Markup().join(
        Markup('<i id="ask-{}{}">{}</i>').format(name, place, gettext(text))
        for place, text in enumerate(Steps[name].value)
        if text
    )
