"""What a player posts."""

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.pages.game.chat import done
from api.pages.game.follow_on import FOLLOW_ONS
from api.pages.visit import Visit


async def move(visit: Visit) -> Response:
    """`moves` are `Move.key`s with spaces between, and `then` names what should follow them."""
    keys, follow_on = (await visit.field("moves")).split(), await visit.field("then")
    if not keys or follow_on not in FOLLOW_ONS:
        raise HTTPException(400)
    upload = (await visit.form()).get("recording")
    recording = None
    if isinstance(upload, UploadFile):
        recording = await upload.read()
        await upload.close()
    decision, noise = await visit.field("decision"), await visit.field("noise")
    await visit.hall.play.move(
        visit.caller, visit.table_id, decision, keys, noise, recording, FOLLOW_ONS[follow_on]
    )
    return done(visit)


async def reclaim(visit: Visit) -> Response:
    await visit.hall.play.reclaim(visit.caller, visit.table_id)
    return done(visit)


async def concede(visit: Visit) -> Response:
    await visit.hall.play.concede(visit.caller, visit.table_id)
    return done(visit)


async def leave(visit: Visit) -> Response:
    await visit.hall.lobby.leave(visit.caller, visit.table_id)
    return visit.redirect("/")


async def prefer(visit: Visit) -> Response:
    only = bool(await visit.field("only_when_aimed_at"))
    await visit.hall.play.ask_only_when_aimed_at(visit.caller, visit.table_id, only)
    return done(visit)


async def rematch(visit: Visit) -> Response:
    sight = await visit.hall.lobby.rematch(visit.caller, visit.table_id)
    return visit.redirect(f"/tables/{sight.id}")
