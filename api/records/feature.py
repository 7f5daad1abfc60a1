"""A finished game's replay, and its record as a file."""

from api import bounds
from api.features import Feature
from api.i18n import N_
from api.players.stored_data import DataKind, Lifetime
from api.records import graphql, keys, pages
from api.records.service import Records
from api.records.store import UploadStore
from api.services import Services


def start(services: Services) -> None:
    services.add(UploadStore(services.connection, services.rate_limiter))
    records = services.add(Records(services))
    services.stored_data.add(
        DataKind(
            name="uploads",
            description=N_("A game’s record that you open in the replay, with its names."),
            lifetime=Lifetime(
                N_("%(time)s after it was last sent."), time=bounds.UPLOAD_KEPT_HOURS * 3600
            ),
            key_names="upload uploads-of uploads-listed upload-reviews record-key",
            export=records.uploads_of,
            erase=records.erase,
        )
    )
    services.add_migration(keys.upload("*"), records.migrate, keys.UPLOADS_LISTED)


FEATURE = Feature(
    start=start,
    routes=pages.ROUTES,
    queries=[graphql.RecordsQueries],
    table_fields=[graphql.replay],
)
