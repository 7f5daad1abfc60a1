"""A stateful test: several people press what their pages offer, in any order, twice and late.

No page may be a 500, no seat may be a ghost, and whoever is present must reach a finished game.
"""

import random
import re
import secrets

import pytest

from api.players.guests import Caller
from engine.moves import END_PHASE, PASS
from tests.harness.forms import Visitor, forms_in
from tests.harness.staging import NO_WAITING

SEEDS = range(2)
STEPS = 130
_PRIVATE_LINK = re.compile(r'id="link"\s+value="http://[^/]+(/me/[^"]+)"')
_ELSEWHERE = ("/", "/tables", "/me/tables", "/me/news", "/me")
_OPTIONS = ({"public": "true"}, {"public": "false"}, {"noise": "OFF"}, {"targeting": "LEFT"})
# By the last part of a form's address, so that an evening gets through several games.
_WEIGHTS = {"start": 8, "next-game": 4, "seat-requests": 8, "join": 4, "ready": 4, "concede": 3}
_WEIGHTS |= dict.fromkeys(("language", "mute", "move", "bots", "chat", "name", "leave"), 0.3)
_WEIGHTS |= {"play": 0, "tables": 0}


class Person(Visitor):
    def __init__(self, room, name, **headers):
        super().__init__(room, **headers)
        self.name = name
        self.old_forms = []


class Evening:
    def __init__(self, room, seed):
        self.room, self.chance = room, random.Random(seed)
        self.people = [Person(room, name) for name in ("Ann", "Bob", "Cleo")]
        self.people.append(Person(room, "Dörte", **{"accept-language": "de"}))
        self.players, self.links = set(), []
        self.tables = []
        self.open_table(self.people[0])

    def open_table(self, host):
        table = host.press("/", "Create a table", name=host.name).url.path
        host.post(f"{table}/lobby/options", data=NO_WAITING)
        self.tables.append(table.rpartition("/")[2])
        self.note_player(host)

    def note_player(self, person):
        if player := self.room.player_of(person):
            self.players.add(player.id)
        return player

    def checked(self, reply):
        for each in (*reply.history, reply):
            assert each.status_code < 500, f"{each.request.method} {each.url}"
        return reply

    def forms_at(self, person, path):
        """Those that need no script, and those that htmx posts from the game page."""
        page = self.checked(person.get(path))
        self.links += _PRIVATE_LINK.findall(page.text)
        forms = forms_in(page, with_htmx=True)
        if f'hx-get="{page.url.path}/menu"' in page.text:
            forms += forms_in(self.checked(person.get(f"{page.url.path}/menu")))
        keyed = [
            form._replace(fields={"form_key": secrets.token_hex()} | form.fields) for form in forms
        ]
        # An Admiral thinks in another process.
        return [form for form in keyed if "ADMIRAL" not in form.fields.values()]

    def submit(self, person, form):
        reply = self.checked(person.submit(form))
        assert reply.request.method == "GET", f"{form.action} stays in the address bar"
        self.links += _PRIVATE_LINK.findall(reply.text)
        self.note_player(person)

    def some_page(self):
        table = f"/tables/{self.chance.choice([*self.tables, *self.tables[-1:] * 6])}"
        pages = [*[table] * 24, *[f"{table}/lost-seat"] * 3, f"{table}/replay", *_ELSEWHERE]
        return self.chance.choice(pages + self.links[-1:])

    def press(self, person):
        forms = self.forms_at(person, self.some_page())
        weights = [_WEIGHTS.get(form.action.rpartition("/")[2], 1) for form in forms]
        if not any(weights):
            return
        form, unsent = self.chance.choices(forms, weights, k=2)
        typed = {"name": self.chance.choice([person.name, "Ann", "<i>"]), "message": "pew"}
        typed |= self.chance.choice(_OPTIONS)
        form = form._replace(fields={key: typed.get(key, old) for key, old in form.fields.items()})
        person.old_forms += [form, unsent]
        if self.chance.random() < (0.3 if self.note_player(person) else 0.8):
            # A double tap: the browser never sees the first reply, nor its cookies.
            with Visitor(self.room) as twin:
                twin.cookies.update(person.cookies)
                self.checked(twin.post(form.action, data=form.fields, follow_redirects=False))
            events = self.room.stored(self.tables[-1]).log_length
            self.submit(person, form)
            assert self.room.stored(self.tables[-1]).log_length == events, "it was done twice"
        else:
            self.submit(person, form)

    def press_in_an_old_tab(self, person):
        if person.old_forms:
            self.submit(person, self.chance.choice(person.old_forms[-20:]))

    def arrive(self, person):
        if self.note_player(person):
            self.room.arrive(self.tables[-1], person)

    def depart(self, person):
        for table_id in self.tables:
            self.room.depart(table_id, person)

    def lose_cookies(self, person):
        self.depart(person)
        person.cookies.clear()

    def wait(self, person):
        self.room.wait(self.chance.choice([5, 35, 65]))
        self.room.work(self.tables[-1])

    def move(self, person):
        caller, table_id = Caller(self.note_player(person), ""), self.tables[-1]
        table_view = self.room.run(self.room.services.view(caller, table_id))
        if decision := table_view.is_my_move and table_view.decision:
            move = next((m for m in decision.moves if m in (END_PHASE, PASS)), decision.moves[0])
            fields = {"decision": decision.key, "moves": move.key, "noise": "pew"}
            reply = person.post(f"/tables/{table_id}/move", data=fields, follow_redirects=False)
            assert reply.status_code == 303, reply.text

    def step(self):
        actions = {self.press: 26, self.press_in_an_old_tab: 5, self.arrive: 4, self.depart: 3}
        actions |= {self.wait: 4, self.move: 1, self.lose_cookies: 1}
        [action] = self.chance.choices(list(actions), list(actions.values()))
        action(self.chance.choice(self.people))
        self.room.settle()
        while following := self.room.stored(self.tables[-1]).next_table:
            self.tables.append(following)
        for table_id in self.tables[-2:]:
            table = self.room.stored(table_id)
            seated = [seat.player for seat in table.seats if seat.player]
            assert len(set(seated)) == len(seated) and set(seated) <= self.players, "a ghost seat"
            assert table.status != "OPEN" or table.host in (seated or [None])

    def press_any(self, person, *actions):
        """Press the first of these that the table's page offers. False if it offers none."""
        forms = self.forms_at(person, f"/tables/{self.tables[-1]}")
        found = [form for action in actions for form in forms if form.action.endswith(action)]
        if found:
            self.submit(person, found[0])
        return bool(found)

    def someone_seated(self):
        """If nobody is left who has a seat, a newcomer takes one, or else makes a table."""
        table = self.room.stored(self.tables[-1])
        for person in self.people:
            if (player := self.note_player(person)) and table.seat_of(player.id) is not None:
                return person
        self.people.append(person := Person(self.room, "Eve"))
        if not self.press_any(person, "/join"):
            assert table.status != "OPEN" or len(table.seats) == 8
            self.open_table(person)
        return person

    def finish(self):
        """Everyone goes but one, who must get to the end with what their own page offers."""
        room = self.room
        room.empty()
        person = self.someone_seated()
        self.arrive(person)
        if room.stored(self.tables[-1]).status == "FINISHED":
            assert self.press_any(person, "/next-game")
            self.tables.append(room.stored(self.tables[-1]).next_table)
            self.arrive(person)
        table_id = self.tables[-1]
        room.wait(65)
        while room.stored(table_id).status == "OPEN":
            few = len(room.stored(table_id).seats) < 2
            assert self.press_any(person, "/bots" if few else "/start")
        for _ in range(10):
            room.wait(65)
            offers = (self.press_any(person, "/resume", "/stand-in") for _ in range(9))
            assert not all(offers), "a button is offered, but does nothing"
            for _ in range(30):
                self.move(person)
                room.work(table_id)
            if (game := room.stored(table_id).game).round > 1 or game.outcome:
                break
        else:
            pytest.fail("the first round does not end")
        self.press_any(person, "/concede")
        for _ in range(1000):
            if room.stored(table_id).status == "FINISHED":
                return
            room.work(table_id)
        pytest.fail("the game does not end")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_whatever_people_do_whoever_is_present_can_finish_a_game(room, monkeypatch, seed):
    # The deals, the bots' choices and the tokens follow from the seed too.
    room.chance.seed(seed)
    source = random.Random(seed)
    monkeypatch.setattr(secrets, "token_bytes", lambda count=None: source.randbytes(count or 32))
    evening = Evening(room, seed)
    try:
        for _ in range(STEPS):
            evening.step()
        evening.finish()
    finally:
        for person in evening.people:
            person.close()
