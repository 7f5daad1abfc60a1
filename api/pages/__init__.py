"""The HTML pages: thin Starlette routes that render what `api.tables` lets a caller see."""
