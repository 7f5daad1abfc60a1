"""Sitting down at a drawn position, and playing from the page as a person would."""

from playwright.sync_api import expect

from engine.cards import SHIPS
from tests.engine.position import fleet, position
from tests.harness.staging import stage, with_services
from tests.harness.timing import wait_for_extras

ASKED = "#question[data-decision]"
# While a move is on its way, the old choices still show, and the page ignores them.
_READY = "body:not(.sending)"


class Table:
    """A position from tests.engine.position on a real server. `bots` maps seats to levels."""

    def __init__(self, open_page, site, drawn, bots=None, names=None, **options):
        self._open_page, self.site = open_page, site
        names = names or [player.name.title() for player in drawn.players]
        seats = [(bots or {}).get(seat, name) for seat, name in enumerate(names)]
        self.id, self.tokens = stage(site.redis_url, drawn.game, seats, drawn.events, **options)
        self.path = f"/tables/{self.id}"

    def open(self, seat=0, **options):
        """A seat's page, or with None a spectator's."""
        token = None if seat is None else self.tokens[seat]
        page = self._open_page(self.path, token, at=self.site, **options)
        wait_for_extras(page)
        return page

    def act(self, seat, action):
        """Run `action(services, caller)` for a seat that has no page open."""

        async def run(services):
            return await action(
                services, await services.authenticate(self.tokens[seat], "127.0.0.1")
            )

        return with_services(self.site.redis_url, run)

    def view(self, seat=0):
        return self.act(seat, lambda services, caller: services.view(caller, self.id)).view

    def say(self, seat, message):
        self.act(seat, lambda services, caller: services.chat.say(caller, self.id, message))

    def move(self, seat, beginning, noise="pew"):
        """Make the seat's first move whose key begins so."""

        async def move(services, caller):
            decision = (await services.view(caller, self.id)).decision
            key = next(move.key for move in decision.moves if move.key.startswith(beginning))
            await services.play.move(caller, self.id, decision.key, [key], noise)

        self.act(seat, move)


def crowded():
    """Eight fleets that hold all the ships: two are full."""
    ships = iter(ship.name.lower().replace(" ", "_") for ship in reversed(SHIPS.values()))

    def of(size, **more):
        return fleet(*(" ".join(next(ships) for _ in range(size)) for _ in range(4)), **more)

    hand = "beam mag fighter catastrophic_damage strategic_allocation evasive_action laser"
    others = {name: of(1, hand="laser") for name in ("cy", "di", "ed", "flo", "gus")}
    hazards = "minefield:ann asteroids:bob"
    return position(ann=of(3, hand=hand), bob=of(3), **others, hal=of(2, under=hazards))


def button(page, name):
    return page.locator(_READY).get_by_role("button", name=name).first


def card(page, kind):
    return page.locator(f"{_READY} .hand .{kind}").first


def ship(page, piece):
    return page.locator(f"{_READY} #s{piece.id}")


def expect_log(page, text):
    expect(page.locator("#log")).to_contain_text(text)


def decision_of(page):
    return page.locator("#question").get_attribute("data-decision")


def wait_for_next(page, answered=None):
    """The key of the next decision that needs the player, or None once the game is over."""
    return page.wait_for_function(
        """(answered) => {
          const { decision, idle } = document.getElementById("question").dataset;
          if (document.getElementById("verdict")) return [null];
          return decision && decision !== answered && idle === undefined && [decision];
        }""",
        arg=answered,
        polling=50,
    ).json_value()[0]


# What a trigger-happy player goes for next, by what the page shows.
NEXT_TAP = """() => {
  const wishes = [
    "[data-then=deploy]",
    ".berth.lit",
    ".aiming #far .command.lit",
    ".aiming #far .kills",
    ".aiming #far .lit",
    "[data-offer]:not([data-offer^=use])",
    ":is(.hand, .salvage) .ship.lit",
    "body:has(.phase.discard):not(.gathering) .hand .action-card:not([class*=_blast])",
    "body:has(.phase.attack) .hand .lit:is([class*=_blast], .fighter, .bomber)",
    "body:not(:has([data-move])) .ship.lit",
    ".choices [data-then=attack]",
    ".choices [data-move]",
  ];
  for (const selector of wishes) {
    const found = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
    if (found) return found;
  }
}"""
_STILL_ASKED = """(key) => !document.body.matches(".sending")
  && document.getElementById("question").dataset.decision === key"""


def play_to_the_end(page, use):
    """`use(element)` clicks or presses. Returns how many decisions were made."""
    key, decisions = wait_for_next(page), 0
    while key:
        while page.evaluate(_STILL_ASKED, key):
            use(page.evaluate_handle(NEXT_TAP).as_element())
        key, decisions = wait_for_next(page, key), decisions + 1
    return decisions
