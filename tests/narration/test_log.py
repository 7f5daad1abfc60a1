from typing import get_args

import pytest

from api.i18n import LANGUAGES
from api.tables.model import events as table
from api.tables.narration.narrator import Narrator, is_minor
from engine.events import CardsDrawn, CardsStolen, ShipDeployed
from engine.terms import BotLevel
from tests.engine.position import RED, fleet, position

NAMES = ["Ann", "Bob", "Cy"]
AT_THE_TABLE = {
    table.SeatTaken("Ann", None): "Ann sits down.",
    table.SeatTaken("Zog", BotLevel.CADET): "Zog, a bot (Cadet), sits down.",
    table.SeatLeft("Ann", False): "Ann leaves the table.",
    table.SeatLeft("Ann", True): "The host removes Ann from the table.",
    table.HostChanged("Bob"): "Bob is now the host.",
    table.OptionsChanged("Bob"): "Bob changes the table’s options.",
    table.TimeRanOut(1): "Bob has run out of time. A bot steps in for now.",
    table.StandInSeated(1, table.Absence.LEFT): "Bob has left. A bot holds the seat.",
    table.StandInSeated(1, table.Absence.IDLE): "Bob seems to be away. A bot holds the seat.",
    table.StandInSeated(1, table.Absence.AWAY): (
        "The others do not wait for Bob. A bot holds the seat."
    ),
    table.SeatMoved("Bob", 0): "Bob moves to place 1 in the order of play.",
    table.LetBack("Bob"): "The host lets Bob come back.",
    table.SeatRenamed(1, "Bob", "Bbo"): "Bbo is now called Bob.",
    table.PlayerLeft(1): "Bob leaves the table.",
    table.SeatHandedOver("Bob", "Ann"): "Ann lets someone take over the seat of Bob.",
    table.SeatReturned("Bob"): "The seat of Bob goes back to its earlier holder.",
    table.FleetTakenOver(1, "Bob", "Cog"): "Bob takes over the fleet of Cog.",
    table.TablePaused(1): "Bob pauses the game.",
    table.TableResumed(0): "Ann ends the pause.",
    table.TimeCalled(): "The tournament’s round is over, so the game ends as it stands.",
    table.PauseRanOut(1): "Bob has no time for pauses left. The game goes on.",
    table.LobbyOpened("Ann", "id"): "Ann opens the lobby for the next game.",
    table.RemovalAsked(0, 1, 2): "Ann asks to remove Bob. Votes still needed: 2.",
    table.SeatReclaimed(1): "Bob is back.",
    table.MoveUndone(1, 1): "Bob takes back a move.",
    table.NoiseRecorded(0, "id"): "Ann shouts into the microphone.",
    table.ChatSaid(0, "Ann", "gg"): "Ann says: gg",
    table.RematchStarted("Ann", "id"): "Ann starts a rematch.",
}


def test_every_table_event_is_told():
    assert set(map(type, AT_THE_TABLE)) == set(get_args(table.TableEvent))
    for event, sentence in AT_THE_TABLE.items():
        assert Narrator("en", NAMES).event(event) == sentence
        assert Narrator("de", NAMES).event(event) != sentence


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        (
            "en",
            [
                "Ann fires a Beam Blast from Cruiser Bravado at Bob’s Scout Gnat: “pew”",
                "Ann hits Bob’s Scout Gnat for 3 damage.",
                "Ann destroys Bob’s Scout Gnat!",
                "Ann fires a Mag Blast from Gunship Anvil at Bob’s command ship: “boom”",
                "Ann hits Bob’s command ship for 5 damage.",
                "Ann destroys the command ship Overseers of Kalgon. Bob is out!",
                "Ann wins the game!",
            ],
        ),
        (
            "de",
            [
                "Ann feuert mit Kreuzer Wagemut einen Strahl-Blast auf Aufklärer Mücke von Bob: "
                "„pew“",
                "Ann trifft Aufklärer Mücke von Bob und macht 3 Schaden.",
                "Ann zerstört Aufklärer Mücke von Bob!",
                "Ann feuert mit Kanonenboot Amboss einen Mag-Blast auf das Kommandoschiff von Bob: "
                "„boom“",
                "Ann trifft das Kommandoschiff von Bob und macht 5 Schaden.",
                "Ann zerstört das Kommandoschiff „Aufseher von Kalgon“. Bob scheidet aus!",
                "Ann gewinnt das Spiel!",
            ],
        ),
    ],
)
def test_a_battle_reads_as_a_story(language, lines):
    game = position(
        ann=fleet(red="bravado anvil", hand="beam mag"), bob=fleet(red="gnat", command_hits="beam")
    )
    game.ann.fires("beam", ship="bravado")
    game.ann.fires("mag", noise="boom")
    narrator = Narrator(language, NAMES, [player.command_ship.id for player in game.players])
    assert [narrator.event(event) for event in game.events if not is_minor(event)] == lines


@pytest.mark.parametrize(
    ("event", "to_ann", "to_cy"),
    [
        (CardsDrawn(0, 1, (0,)), "Ann draws Laser Blast.", "Ann draws 1 card."),
        (
            CardsStolen(0, 1, 2, 0, (0, 100)),
            "Ann steals Laser Blast and Temporal Flux from Bob.",
            "Ann steals 2 cards from Bob.",
        ),
        (
            ShipDeployed(0, 0, RED),
            "Ann puts Scout Gnat face down in the red zone.",
            "Ann puts a ship face down.",
        ),
    ],
)
def test_secrets_are_named_only_to_those_who_see_them(event, to_ann, to_cy):
    narrator = Narrator("en", NAMES)
    assert narrator.event(event.seen_by(0)) == to_ann
    assert narrator.event(event.seen_by(2)) == to_cy


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_players_type_comes_out_as_it_went_in(language):
    typed = "100% %(name)s {0} {1} <b>"
    game = position(ann=fleet(red="bravado", hand="beam"), bob=fleet())
    game.ann.fires("beam", noise=typed)
    narrator = Narrator(language, [typed, typed])
    assert narrator.event(game.events[0]).count(typed) == 3
    assert narrator.event(table.ChatSaid(0, typed, typed)).count(typed) == 2
