"""Blocks: a font of capitals, 5 by 7 squares each. It is crisp at sizes that are multiples of 8."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

SQUARE: int = 128

DRAWINGS: dict[str, str] = {
    "ABCDEFGHIJKLM": """
.###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ....# #..#. #.... ##.##
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.#
##### ####. #.... #...# ####. ####. #.### ##### ..#.. ....# ##... #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #.#.. #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#
#...# ####. .###. ####. ##### #.... .###. #...# .###. .###. #...# ##### #...#""",
    "NOPQRSTUVWXYZ": """
#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
#.#.# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#..## #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#...# #...# #.... #.#.# #...# ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#...
#...# #...# #.... #..#. #...# ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####""",
    "0123456789": """
.###. ..#.. .###. ####. #...# ##### .###. ##### .###. .###.
#...# .##.. #...# ....# #...# #.... #.... ....# #...# #...#
#..## ..#.. ....# ....# #...# ####. #.... ....# #...# #...#
#.#.# ..#.. ..##. .###. ##### ....# ####. ...#. .###. .####
##..# ..#.. .#... ....# ....# ....# #...# ..#.. #...# ....#
#...# ..#.. #.... ....# ....# #...# #...# ..#.. #...# ....#
.###. .###. ##### ####. ....# .###. .###. ..#.. .###. .###.""",
    " !?.,:'-+_♥": """
..... ..#.. .###. ..... ..... ..... ..#.. ..... ..... ..... .....
..... ..#.. #...# ..... ..... ..... ..#.. ..... ..#.. ..... ##.##
..... ..#.. ....# ..... ..... ..#.. ..... ..... ..#.. ..... #####
..... ..#.. ..##. ..... ..... ..... ..... .###. ##### ..... #####
..... ..#.. ..#.. ..... ..... ..... ..... ..... ..#.. ..... .###.
..... ..... ..... ..... ..#.. ..#.. ..... ..... ..#.. ..... ..#..
..... ..#.. ..#.. ..#.. .#... ..... ..... ..... ..... ##### .....""",
}


def squares(letter: str) -> list[tuple[int, int]]:
    """The column and the row, from the top left, of each filled square."""
    letters = next(letters for letters in DRAWINGS if letter in letters)
    rows = [line.split()[letters.index(letter)] for line in DRAWINGS[letters].strip().splitlines()]
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]


def write(path: Path) -> None:
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    metrics = {".notdef": (6 * SQUARE, 0)}
    names: dict[int, str] = {}
    for letter in "".join(DRAWINGS):
        pen = TTGlyphPen(None)
        for x, y in squares(letter):
            pen.moveTo((x * SQUARE, (6 - y) * SQUARE))
            for across, up in [(0, 1), (1, 1), (1, 0)]:
                pen.lineTo(((x + across) * SQUARE, (6 - y + up) * SQUARE))
            pen.closePath()
        name = names[ord(letter)] = names[ord(letter.lower())] = f"uni{ord(letter):04X}"
        glyphs[name] = pen.glyph()
        metrics[name] = (6 * SQUARE, min((x for x, _ in squares(letter)), default=0) * SQUARE)
    font = FontBuilder(8 * SQUARE, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=7 * SQUARE, descent=-SQUARE)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "licenseDescription": "MIT"})
    font.setupOS2(sTypoAscender=7 * SQUARE, sTypoDescender=-SQUARE, usWinAscent=7 * SQUARE, usWinDescent=SQUARE)
    font.setupPost(keepGlyphNames=False)
    font.save(path)
