"""The rules page. Its cards, ships and figures come from the engine's card data."""

from collections import Counter

from starlette.responses import Response

from api.tables.lobby import options_form as options
from api.tables.model.options import PHASE_SECONDS, RESPONSE_SECONDS, Options
from api.tables.narration.options import settings_of
from api.web.page_request import PageRequest
from api.web.routing import get
from engine.cards import CARDS, COMMAND_CARDS, COMMANDERS, SHIPS
from engine.options import RULE_OPTIONS, CardSet, Rules
from engine.pieces import HAND_SIZE, Ship
from engine.presets import Preset, rules_of
from engine.terms import ZONES, CardKind, Phase, Resource, ShipClass, Zone
from engine.variant import USUAL_ROUNDS
from engine.view import FleetView

_KINDS = [[card for card in CARDS if card.kind is kind] for kind in CardKind]
_CLASSES = {
    kind: [ship for ship in SHIPS.values() if ship.ship_class is kind] for kind in ShipClass
}
_CLASSIC = COMMANDERS[CardSet.CLASSIC]


def _example_fleet(seat: int, classes: dict[Zone, ShipClass]) -> FleetView:
    command = list(COMMAND_CARDS.values())[seat]
    commander = _CLASSIC[command.ability]
    printed = {zone: _CLASSES[kind][seat] for zone, kind in classes.items()}
    return FleetView(
        seat=seat,
        eliminated=False,
        commander=commander,
        command_ship=Ship(command.id, commander.hull),
        uses_left=commander.uses,
        ships=tuple(Ship(ship.id, ship.hull, zone) for zone, ship in printed.items()),
        ship_count=len(printed),
        hand_size=HAND_SIZE,
        squadrons_out=(),
        hazards=(),
    )


# The page's caption speaks of these ships and zones.
_ATTACKERS = (ShipClass.SCOUT, ShipClass.CARRIER, ShipClass.DREADNOUGHT, ShipClass.DESTROYER)
_DEFENDERS = {
    Zone.YELLOW: ShipClass.CRUISER,
    Zone.GREEN: ShipClass.GUNSHIP,
    Zone.BLUE: ShipClass.MINESWEEPER,
}
_CONTEXT = {
    "attacker": _example_fleet(0, dict(zip(ZONES, _ATTACKERS, strict=True))),
    "defender": _example_fleet(1, _DEFENDERS),
    "kinds": [(cards, Counter(card.resources for card in cards)) for cards in _KINDS],
    "classes": _CLASSES,
    "commanders": _CLASSIC,
    "retunings": options.retunings(Rules()),
    "retunings_by_format": {
        preset: options.retunings(rules_of(preset)) for preset in (Preset.FRIENDLY, Preset.TEAMS)
    },
    "Phase": Phase,
    "Resource": Resource,
    "usual_rounds": USUAL_ROUNDS,
    "phase_seconds": PHASE_SECONDS,
    "response_seconds": RESPONSE_SECONDS,
}


async def rules(request: PageRequest) -> Response:
    # The variants have a section of their own.
    names = [name for name, option in RULE_OPTIONS.items() if not option.variant]
    settings = [each for each in settings_of(Options(), request.language) if each.name in names]
    return request.page("site/rules.html", 200, settings=settings, **_CONTEXT)


ROUTES = [get("/rules", rules)]
