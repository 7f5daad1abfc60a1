"""A player's own moves."""

from collections.abc import Callable, Sequence

from api import bounds
from api.attempts import WITHOUT_KEY
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.tables.access import TableAccess
from api.tables.model import clocks, pausing, standing_answers, undoing
from api.tables.model.events import NoiseRecorded
from api.tables.model.standing_answers import StandingAnswer
from api.tables.model.transaction import TableTransaction
from api.tables.play import recordings
from api.tables.play.suggestions import suggest
from api.tables.scenarios.rules import rules_of
from api.tables.storage.repository import known_id
from api.tables.views.table import TableView
from api.text import clean_noise
from engine.bots.tactics.situation import Option
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.view import View

# Picks the next move for the player, or None to stop and let them decide.
FollowOn = Callable[[View, Decision], Move | None]

_LONGEST_KEY = 100


class Play:
    def __init__(self, access: TableAccess) -> None:
        self._access = access

    async def move(
        self,
        caller: Caller,
        table_id: str,
        decision_key: str,
        move_keys: Sequence[str],
        noise: str | None = None,
        recording: bytes | None = None,
        follow_on: FollowOn | None = None,
    ) -> TableView:
        """Answer a decision, and then the ones that follow from it, in one commit.

        Each of `move_keys` is a `Move.key` of the decision that the one before leads to. All
        count or none. Sending the same again succeeds and changes nothing.
        """
        answer = " ".join(move_keys)
        # Only firing takes a noise, so no other move is refused for a bad one.
        fires = any(key.startswith(MoveKind.FIRE.lower()) for key in move_keys)
        noise = clean_noise(noise) if fires else None
        recorded = await self._keep(caller, table_id, recording) if recording else None

        def play(tx: TableTransaction, seat: int) -> None:
            _check_decision(tx, seat, decision_key)
            tx.must_not_be_paused()
            game = tx.running_game()
            if tx.table.overlong:
                raise Refused(
                    RefusalCode.RATE_LIMITED,
                    N_("This game has gone on for too long, so bots are finishing it."),
                )
            tx.reclaim(seat)
            heard = noise and tx.write(caller.signed_in().id, tx.table.seats[seat].author, noise)
            turn = game.state.turn
            for key in move_keys:
                move = _offered(game.decision(seat), key)
                if recorded and move.kind is MoveKind.FIRE:
                    tx.events.append(NoiseRecorded(seat, recorded))
                _apply(tx, seat, move, heard or (recorded and recordings.CAPTION))
            while follow_on and (decision := game.decision(seat)):
                # What a tap implies ends with its turn, though the next may be this seat's too.
                if game.state.turn != turn and len(decision.moves) > 1:
                    break
                if tx.table.out_of_time(seat) or not (then := follow_on(game.view(seat), decision)):
                    break
                _apply(tx, seat, then, heard)
            undoing.remember(tx, seat)
            if scenario := rules_of(tx.table):
                scenario.after_move(tx)
            tx.receipt = decision_key, answer

        return await self._once(caller, table_id, play, lambda seat: (decision_key, answer))

    async def undo(self, caller: Caller, table_id: str, undo_id: str | None = None) -> TableView:
        """With the table's `undo_id`, sending the same again succeeds and changes nothing."""

        def receipt(seat: int | None) -> tuple[str, str]:
            return f"{seat}-undo-{undo_id}", "undo"

        def undo(tx: TableTransaction, seat: int) -> None:
            undoing.undo(tx, seat, undo_id)
            if undo_id is not None:
                tx.receipt = receipt(seat)

        return await self._once(caller, table_id, undo, receipt)

    async def concede(self, caller: Caller, table_id: str) -> TableView:
        def concede(tx: TableTransaction, seat: int) -> None:
            if not (tx.game and tx.game.state.fleets[seat].eliminated):
                tx.concede(seat)
                pausing.end_if_nobody_plays(tx, seat)

        return await self._access.change_seated(caller, table_id, concede)

    async def pause(self, caller: Caller, table_id: str) -> TableView:
        return await self._access.change_seated(caller, table_id, pausing.pause)

    async def resume(self, caller: Caller, table_id: str) -> TableView:
        return await self._access.change_seated(caller, table_id, pausing.resume)

    async def set_standing_answer(
        self, caller: Caller, table_id: str, answer: StandingAnswer
    ) -> TableView:
        return await self._access.change_seated(
            caller, table_id, lambda tx, seat: standing_answers.choose(tx, seat, answer)
        )

    async def _once(
        self,
        caller: Caller,
        table_id: str,
        edit: Callable[[TableTransaction, int], None],
        receipt: Callable[[int | None], tuple[str, str]],
    ) -> TableView:
        """Succeeds too if the change is stale and its receipt shows that it has been made."""
        # That receipt takes the place of an idempotency key's, and lasts as long as the table.
        caller = caller._replace(attempt=WITHOUT_KEY)
        try:
            return await self._access.change_seated(caller, table_id, edit)
        except Refused as refused:
            if refused.code is RefusalCode.STALE_DECISION:
                table_view = await self._access.view(caller, table_id)
                if await self._is_repeat(table_view, *receipt(table_view.my_seat)):
                    return table_view
            raise

    async def _is_repeat(self, table_view: TableView, decision_key: str, answer: str) -> bool:
        # A decision's key starts with its seat; another seat's receipt would reveal its pass.
        own = decision_key.startswith(f"{table_view.my_seat}-")
        if not (own and decision_key.isascii() and len(decision_key) < _LONGEST_KEY):
            return False
        return await self._access.repository.log.receipt(table_view.id, decision_key) == answer

    async def _keep(self, caller: Caller, table_id: str, sound: bytes) -> str:
        await recordings.admit(self._access, caller, sound)
        if (await self._access.view(caller, table_id)).decision_key is None:
            # The move is a repeat or will be refused, so nobody would hear this.
            return ""
        seconds = bounds.RECORDING_KEPT_SECONDS
        return await recordings.keep(self._access, caller, table_id, sound, seconds)

    async def recording(self, table_id: str, name: str) -> tuple[bytes, str] | None:
        """A recorded noise and its media type, while it is still kept."""
        if not (name.isascii() and name.isalnum()):
            return None
        sound = await self._access.repository.store.recording(known_id(table_id), name)
        return (sound, recordings.check(sound)) if sound else None


def hint(table_view: TableView) -> Option | None:
    """Only for a person who plays against bots alone, and has something to decide."""
    if table_view.hints_allowed and table_view.view and table_view.decision:
        return suggest(table_view.view, table_view.decision)
    return None


def _check_decision(tx: TableTransaction, seat: int, key: str) -> None:
    current = tx.running_game().decision_key(seat)
    if current is None:
        raise Refused(RefusalCode.STALE_DECISION, N_("It is not your move just now."))
    if current != key:
        raise Refused(
            RefusalCode.STALE_DECISION, N_("The game has moved on since you were asked that.")
        )


def _offered(decision: Decision | None, key: str) -> Move:
    for move in decision.moves if decision else ():
        if key.startswith(move.kind.lower()) and move.key == key:
            return move
    raise Refused(RefusalCode.ILLEGAL_MOVE, N_("That move is not among those open to you."))


def _apply(tx: TableTransaction, seat: int, move: Move, noise: str | None) -> None:
    """Ships may manoeuvre to and fro for ever, so a turn is allowed only so many moves."""
    clock, decision = tx.table.clock, tx.running_game().decision(seat)
    if scenario := rules_of(tx.table):
        scenario.check(tx, seat, move)
    if decision and decision.kind is DecisionKind.TURN:
        made = tx.table.moves_this_turn(seat)
        if made >= bounds.MAX_MOVES_PER_TURN:
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("A turn has at most %(most)s moves. A bot is finishing this one."),
                most=bounds.MAX_MOVES_PER_TURN,
            )
        clock.moves_this_turn += 1
        if made + 1 == bounds.MAX_MOVES_PER_TURN and not tx.table.out_of_time(seat):
            clocks.run_out(tx, seat)
    tx.apply(seat, move, "player", noise)
