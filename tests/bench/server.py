"""`magblast` with one more route: the floor, which does one Redis GET and returns 204."""

import sys

from redis.asyncio import BlockingConnectionPool, Redis
from starlette.responses import Response
from starlette.routing import Route

from api import cli
from api.schema.transport import routes

redis = Redis(
    connection_pool=BlockingConnectionPool.from_url(sys.argv[sys.argv.index("--redis-url") + 1])
)


async def floor(request):
    await redis.get("floor")
    return Response(status_code=204)


if __name__ == "__main__":
    routes.ROUTES.insert(0, Route("/floor", floor))
    cli.main()
