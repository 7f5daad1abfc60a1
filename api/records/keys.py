"""Its keys in Redis. These names are part of the stored format."""

from api.storage.keys import prefixed

RECORD_KEY = "mb:record-key"
# Set once the uploads from before `uploads_of` have been put on its lists.
UPLOADS_LISTED = "mb:uploads-listed"
upload = prefixed("mb:upload:")
# Those that a player sent, or those of a table's game.
uploads_of = prefixed("mb:uploads-of:")


def upload_reviews(upload_id: str) -> str:
    """They are deleted with the upload, whose key as the hash tag puts both in one slot."""
    return f"mb:upload-reviews:{{{upload(upload_id)}}}"
