"""Pictures of boards: SVG for notebooks, and pixels for the environments."""

import colorsys
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from numpy.typing import NDArray

SIDE = 28
"""The side of a cell, in pixels."""

MOST_CELLS = 64 * 64
"""The size of the largest board that a notebook draws."""

FILLS = ("#e9e8e2", "#f0685c", "#4cc073", "#5aa2f0", "#f0c53c", "#bb86ec", "#aab0b8")
"""The background, and then the colours 1 to 6, as on the replay page."""

NOT_IN_XML = {0xFFFE: r"\ufffe", 0xFFFF: r"\uffff"}
"""The characters that a reader takes as tiles, and that XML cannot hold."""

INK = "#14161a"
GOLDEN_RATIO = 0.618034


def fill(colour: int) -> str:
    """Return a colour as `#rrggbb`. Steps of the golden ratio keep the later hues apart."""
    if colour < len(FILLS):
        return FILLS[colour]
    channels = colorsys.hls_to_rgb(colour * GOLDEN_RATIO % 1, 0.72, 0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def svg(rows: Sequence[Sequence[int]], symbols: Mapping[int, str], is_tsu: bool) -> str | None:
    """Draw a board, or return `None` if it is too large, so that a notebook shows its text.

    The symbols come from the user's text. They are only ever the text of an element, which
    ElementTree escapes. There is no style sheet and no ID, since those would reach the page.
    """
    if len(rows) * len(rows[0]) > MOST_CELLS:
        return None
    width, height = SIDE * len(rows[0]), SIDE * len(rows)
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    root.attrib |= {"width": str(width), "height": str(height)}
    root.attrib |= {"font-family": "sans-serif", "font-size": "13", "text-anchor": "middle"}

    def add(tag: str, **attributes: object) -> Element:
        return SubElement(root, tag, {name: str(value) for name, value in attributes.items()})

    add("rect", width=width, height=height, fill=fill(0))
    if is_tsu:
        # The hidden row is shaded.
        add("rect", width=width, height=SIDE, fill=INK, opacity=0.2)
    inner, radius = SIDE - 2, SIDE // 2 if is_tsu else 4
    for row, colours in enumerate(rows):
        for column, colour in enumerate(colours):
            if not colour:
                continue
            x, y = SIDE * column + 1, SIDE * row + 1
            add("rect", x=x, y=y, width=inner, height=inner, rx=radius, fill=fill(colour))
            label = add("text", x=x + inner // 2, y=y + inner // 2, dy="0.35em", fill=INK)
            label.text = symbols.get(colour, str(colour)).translate(NOT_IN_XML)
            if len(label.text) > 2:
                label.attrib |= {"textLength": str(inner - 2), "lengthAdjust": "spacingAndGlyphs"}
    return tostring(root, encoding="unicode")


def pixels(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Draw a board as an RGB image, with a line of the background between its tiles."""
    fills = [list(bytes.fromhex(fill(colour)[1:])) for colour in range(int(cells.max()) + 1)]
    tile = np.pad(np.ones((SIDE - 2, SIDE - 2), np.uint8), 1)
    image: NDArray[np.uint8] = np.array(fills, np.uint8)[np.kron(cells, tile)]
    return image
