"""What `magblast doctor` finds out about the host's own pages."""

from collections.abc import AsyncIterator

from api.features import Finding, Verdict
from api.legal.pages import TITLES
from api.services import Services


async def check(services: Services) -> AsyncIterator[Finding]:
    if missing := [f"{name}.md" for name in TITLES if f"/{name}" not in services.footer_links]:
        yield Finding(Verdict.NOTE, f"MAGBLAST_LEGAL_DIR gives no {' and no '.join(missing)}.")
    else:
        yield Finding(Verdict.OK, "There are an imprint, a privacy notice and house rules.")
