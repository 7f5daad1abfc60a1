"""Logs as JSON lines. They name tables and kinds of error, and never a token or a card."""

import json
import logging
import sys
import traceback
import warnings
from datetime import UTC, datetime


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if table := getattr(record, "table", None):
            line["table"] = table
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own text may quote a hand or a request, so only its place is kept.
            line["error"] = type(error).__name__
            line["stack"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        return json.dumps(line)


def configure() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("api").setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.unraisablehook = lambda unraisable: logging.getLogger("python").debug(unraisable.err_msg)
    # graphql-core drops the other fields' coroutines when one field of a query fails.
    warnings.filterwarnings("ignore", "coroutine 'GraphQLCoreConverter.* was never awaited")
