"""Mutations for a running game."""

from typing import Annotated

from strawberry import ID, UNSET

from api import bounds
from api.tables.graphql import ids
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.model.standing_answers import StandingAnswer
from api.tables.play import recordings
from api.tables.storage.repository import known_id
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver

Noise = Annotated[
    str | None,
    about(f"The shooting noise for a FIRE move, up to {bounds.NOISE_LENGTH} characters."),
]


@node
class PlayMutations:
    @resolver
    async def play(
        self,
        info: Info,
        table_id: TableId,
        decision_id: Annotated[ID, about("The decision that is answered.")],
        move_id: Annotated[ID, about("One of its moves.")],
        noise: Noise = UNSET,
        recording: Annotated[
            str | None, about("The noise as sound: WebM, Ogg, MP4 or WAV in base64, up to 64 KB.")
        ] = UNSET,
    ) -> TablePayload:
        """Safe to retry: the same answer to the same decision succeeds again and changes nothing.

        Any move also takes the seat back from a stand-in.
        """
        info.caller.signed_in()
        decision = ids.key_of(decision_id, known_id(table_id))
        sound = recordings.decode(recording)
        answer = decision, [ids.key_of(move_id, decision_id)], noise or None, sound
        return changed(await info.services.play.move(info.caller, table_id, *answer))

    @resolver
    async def undo(
        self,
        info: Info,
        table_id: TableId,
        undo_id: Annotated[
            ID | None, about("`Table.undoId`. With it, a retry cannot take back a second move.")
        ] = UNSET,
    ) -> TablePayload:
        """Take back your last move: a face-down placement, a discard, a manoeuvre, an ended phase.

        It must have shown you nothing new, and nobody may have moved or been asked since, except
        to place face down. A secret preparation's move can be taken back until the reveal. It gains
        no time. Your next decision has a new id.
        """
        wanted = None if undo_id is UNSET else undo_id
        return changed(await info.services.play.undo(info.caller, table_id, wanted))

    @resolver
    async def set_standing_answer(
        self,
        info: Info,
        table_id: TableId,
        answer: Annotated[StandingAnswer, about("It applies to an open question too.")],
    ) -> TablePayload:
        """Choose when you are asked about others' cards, for the rest of the evening.

        When NOT_UNTIL_MY_TURN ends, the choice before it holds again.
        """
        return changed(await info.services.play.set_standing_answer(info.caller, table_id, answer))

    @resolver
    async def reclaim_seat(self, info: Info, table_id: TableId) -> TablePayload:
        """Take the seat back: from its stand-in, or from whomever it was handed over to.

        Once a turn, this also takes over from the bot after the time has run out.
        """
        return changed(await info.services.seats.reclaim(info.caller, table_id))

    @resolver
    async def concede(self, info: Info, table_id: TableId) -> TablePayload:
        """Give up, at any time. The caller is eliminated, and may go on watching."""
        return changed(await info.services.play.concede(info.caller, table_id))
