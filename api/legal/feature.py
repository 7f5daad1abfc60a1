"""The pages that every page links to."""

from api.features import Feature
from api.i18n import N_
from api.legal import checks, pages
from api.services import Services


def start(services: Services) -> None:
    written = {name.partition(".")[0] for name in services.settings.legal_texts}
    links = {name: title for name, title in pages.TITLES.items() if name in written}
    services.footer_links |= {f"/{name}": title for name, title in links.items()}
    services.footer_links["/stored"] = N_("What is stored")


FEATURE = Feature(start=start, routes=pages.ROUTES, checks=[checks.check])
