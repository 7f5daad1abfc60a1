"""Turns SVG on stdin into PNG on stdout. The renderer holds the GIL, so it gets its own process."""

import os
import sys

import fontpkg
import resvg_py

FAMILY = "Fira Sans"


def main() -> None:
    os.nice(10)
    faces = fontpkg.path(FAMILY, weight=700), fontpkg.path(FAMILY, weight=900, style="italic")
    png = resvg_py.svg_to_bytes(
        svg_string=sys.stdin.buffer.read().decode(),
        skip_system_fonts=True,
        font_files=[str(face) for face in faces],
        font_family=FAMILY,
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main()
