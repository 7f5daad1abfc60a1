"""The hidden element `#now`, from which the scripts read the page's version, turn and clock."""

from api.pages.request import PageRequest
from api.tables.view import TableView


def marker(request: PageRequest, table_view: TableView, attributes: str = "") -> str:
    """The time goes as what is left of it, since the browser's clock may be wrong."""
    view = table_view.view
    if view and view.active_seat is not None:
        attributes += f' data-active="{view.active_seat}"'
    if (left := table_view.time_left) is not None:
        attributes += f' data-left="{left}"'
    return f'<i id="now" data-at="{table_view.version}"{attributes}></i>'
