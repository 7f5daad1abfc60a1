import asyncio
import socket

import uvicorn
from starlette import websockets
from websockets.asyncio.client import connect

from api.server.connections import WebSocket


async def test_a_message_for_a_socket_whose_pong_was_late_is_a_disconnect_and_no_error():
    outcome = asyncio.get_running_loop().create_future()

    async def app(scope, receive, send):
        websocket = websockets.WebSocket(scope, receive, send)
        await websocket.accept()
        [protocol] = server.server_state.connections
        protocol.keepalive_timeout()
        try:
            await websocket.send_text("An update")
        except Exception as error:
            outcome.set_result(error)

    server = uvicorn.Server(uvicorn.Config(app, ws=WebSocket, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            async with asyncio.timeout(20), connect(url, proxy=None):
                assert isinstance(await outcome, websockets.WebSocketDisconnect)
        finally:
            server.should_exit = True
            await serving
