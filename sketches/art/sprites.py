"""The platformer's pictures. Each letter of a drawing is a pixel, and its frames stand side by side."""

import math
from pathlib import Path

import font
from PIL import Image, ImageDraw

COLOURS: dict[str, str] = {
    ".": "#00000000", "k": "#2b2140", "w": "#fff6e5", "o": "#f58a3c", "O": "#c95a2b", "r": "#e5484d",
    "y": "#f7c51e", "Y": "#c98a12", "p": "#b56fe0", "P": "#7d48b3", "g": "#7ed957", "G": "#3fa34d",
    "e": "#9a6240", "E": "#7a4a35", "f": "#b57c52", "s": "#a9b2c9", "S": "#737c9c", "t": "#d5dbea",
}  # fmt: skip

HEAD: str = """
....kk.....kk...
....kOk...kOk...
....kookkkook...
...kooooooooOk..
...kooowkoowkk..
...koookkookkk..
...kOowwwwwwwwk.
....kOwwwwwwkk..
....krrrrrrrk..."""

# Standing twice, running four times, rising and falling.
BODIES: str = """
.kk.kroowwok.... ....kroowwok.... kk.krroowwok.... ...krroowwokk... kk.krroowwok.... ...krroowwok.... ..kkrroowwokok.. kwk.kroowwokkk..
kwokkooowwok.... .kkkkooowwok.... wwkkkooowwook... kkkkkooowwok.... wwkkkooowwok.... kkkkkooowwok.... ....kooowwokk... kwokoooowwoook..
kwooOooowwok.... kwwoOooowwok.... kwooOooowwkk.... wwooOooowwok.... kwooOooowwook... wwooOooowwok.... ..kkOooowwok.... .kooOooowwokk...
.kkkkOooooOk.... kwookOooooOk.... .kkkOOooooOOk... kkkkkOooooOk.... .kkkkOooooOk.... kkkkkOooooOk.... .kooOOooooOk.... ..kkkOooooOk....
....kOkkkkOk.... .kkkkOkkkkOk.... ..kOOkkkkkkOOk.. .....kkOOkk..... ....kOOkkOOk.... .....kOkOkk..... kwokkOkkkOk..... ...kOOkkkkOOk...
....kkk..kkk.... ....kkk..kkk.... ..kkk......kkk.. ......kkkk...... ...kkkk..kkkk... .....kkkkk...... kwk.kkk.kkk..... ...kkk....kkk..."""

SLIME: str = """
......kkkk...... ................
....kkppppkk.... ................
...kpwwpppppk... .....kkkkkk.....
..kpwppppppppk.. ...kkpwwpppkk...
..kppppwkppwkk.. ..kpwwpppppppk..
.kpppppkkppkkpk. .kppppppwkppwkk.
.kppppppppppppk. kpppppppkkppkkpk
.kPpppppkkkpppk. kPppppppppppppPk
.kPPPppppppPPPk. kPPPPpppkkkpPPPk
..kkkkkkkkkkkk.. .kkkkkkkkkkkkkk."""

COIN: str = """
......kkkk...... .......kk....... .......kk....... .......kk.......
.....kyyyyk..... ......kyyk...... .......kk....... ......kyyk......
....kywwyyYk.... .....kywyYk..... ......kwYk...... .....kYywyk.....
....kywyYyYk.... .....kywyYk..... ......kwYk...... .....kYywyk.....
....kyyyYyYk.... .....kyyyYk..... ......kwYk...... .....kYyyyk.....
....kyyyYyYk.... .....kyyyYk..... ......kyYk...... .....kYyyyk.....
....kyyyYyYk.... .....kyyyYk..... ......kyYk...... .....kYyyyk.....
....kyyyyyYk.... .....kyyyYk..... ......kyYk...... .....kYyyyk.....
.....kYYYYk..... ......kYYk...... .......kk....... ......kYYk......
......kkkk...... .......kk....... .......kk....... .......kk.......
................ ................ ................ ................
................ ................ ................ ................
................ ................ ................ ................"""

FLAG: str = """
..kk............ ..kk............
.kyyk........... .kyyk...........
.ktSkkkkk....... .ktSkk...kkkk...
.ktSrrrrrkkkkkk. .ktSrrkkkrrrrkk.
.ktSrrrwrrrrrrk. .ktSrrrrrrrrrrk.
.ktSrrwwwrrrrk.. .ktSrrrwrrrrrk..
.ktSrrrwrrrrrrk. .ktSrrwwwrrrrrk.
.ktSrrrrrrrrrrk. .ktSrrrwrkkkkkk.
.ktSkkkkkrrrrkk. .ktSkkrrrk......
.ktSk....kkkk... .ktSk.kkk.......
.ktSk........... .ktSk...........
.ktSk........... .ktSk...........
.ktSk........... .ktSk...........
.ktSk........... .ktSk...........
.ktSk........... .ktSk...........
kSSSSk.......... kSSSSk.........."""

# Grass, earth, stone and spikes.
GROUND: str = """
gggggggggggggggg eeeeeeeeeeeeeeee kkkkkkkkkkkkkkkk ................
gggggggggggggggg eeeeeeeeeeffeeee kttttttttttttttk ................
gGgggggGggggGggg eeEEeeeeeeEEeeee ktsssssssssssSSk ................
GGGgGGGGGgGGGGgG eeeeeeeeeeeeeeee ktsSssssssssssSk ................
GEGGGEEGGGGEEGGG eeeeeeeeeeeeeeee ktssssssssssssSk ................
EeEGEeeEEGEeeEGE eeeeeefeeeeeeeee ktsssssssstsssSk ................
eeeEeeeeeEeeeeEe eeeeeeeeeeeeeeEe ktssssssssssssSk ...kk......kk...
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee ktssstssssssssSk ...kk......kk...
eeeeeeeeeeeeeeee effeeeeeeeeeeeee ktssssssssssssSk ..kwSk....kwSk..
eeeffeeeeeeeeeee eEEeeeeeeEeeeeee ktssssssssSSssSk ..kwSk....kwSk..
eeeEEeeeeeeeEeee eeeeeeeeeeeeeeee ktssssssssssssSk ..kwSk....kwSk..
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee ktsssSssssssssSk .kwtsSk..kwtsSk.
eeeeeeeeeeeeeeee eeeeeeeeeeeeffee ktssssssssssssSk .kwtsSk..kwtsSk.
eeeeeeeefeeeeeee eeeeeEeeeeeeEEee ktSsssssssssssSk .kwtsSk..kwtsSk.
eEeeeeeeeeeeeeee eeeeeeeeeeeeeeee kSSSSSSSSSSSSSSk kwttssSkkwttssSk
eeeeeeeeeeeeeeee eeeeeeeeeeeeeeee kkkkkkkkkkkkkkkk kwttssSkkwttssSk"""

# From the top: four bands of sky, the clouds, and three ranges of hills.
DAY: list[str] = ["#6ec3f0", "#82cdf2", "#9bd9f4", "#b8e6f5", "#ffffff", "#9ccbe0", "#86c2b8", "#6bb39a"]
DUSK: list[str] = ["#3a3470", "#5a4385", "#94578f", "#e08a84", "#c98ba8", "#7d5590", "#5c4680", "#433a6b"]


def frames(drawing: str) -> list[list[str]]:
    return [list(rows) for rows in zip(*(line.split() for line in drawing.strip().splitlines()))]


def sheet(drawings: list[list[str]]) -> Image.Image:
    """Each drawing stands on the bottom of a frame of 16 by 16."""
    picture = Image.new("RGBA", (16 * len(drawings), 16))
    pen = ImageDraw.Draw(picture)
    for number, rows in enumerate(drawings):
        for y, row in enumerate(rows, 16 - len(rows)):
            for x, letter in enumerate(row):
                pen.point((16 * number + x, y), COLOURS[letter])
    return picture


def hero() -> Image.Image:
    head = frames(HEAD)[0]
    # The head bobs, by a neck that is one row longer in some frames.
    return sheet([head + head[-1:] * (number in (0, 2, 4, 6)) + body for number, body in enumerate(frames(BODIES))])


def hills() -> Image.Image:
    picture = Image.new("RGB", (320, 384))
    pen = ImageDraw.Draw(picture)
    for top, colours in [(0, DAY), (192, DUSK)]:
        for band, y in enumerate([0, 36, 66, 90]):
            pen.rectangle((0, top + y, 319, top + 191), colours[band])
            pen.point([(x, top + y - 1 - x % 2) for x in range(320) if band and x % 4 < 2], colours[band])
        for x, y in [(24, 62), (130, 22), (236, 48)]:
            for left, up, width in [(0, 7, 46), (8, 13, 18), (20, 17, 18)]:
                pen.rounded_rectangle((x + left, top + y - up, x + left + width, top + y), 7, colours[4])
        for far, (level, waves) in enumerate([(108, 2), (128, 3), (148, 4)]):
            for x in range(320):
                angle = math.tau * x / 320
                y = level + (14 - 3 * far) * math.sin(waves * angle + far * 2) + 4 * math.sin((2 * waves + 1) * angle)
                pen.line((x, top + round(y), x, top + 191), colours[5 + far])
    return picture


def title() -> Image.Image:
    picture = Image.new("RGBA", (200, 36))
    pen = ImageDraw.Draw(picture)
    for is_outline in (True, False):
        for place, letter in enumerate("HILLTOP HOP"):
            for column, row in font.squares(letter):
                x, y = 3 + 18 * place + 3 * column, 6 + 3 * row + round(3 * math.sin(place * 1.1))
                if is_outline:
                    pen.rectangle((x - 2, y - 2, x + 4, y + 6), COLOURS["k"])
                else:
                    pen.rectangle((x, y, x + 2, y + 2), COLOURS["wyyyyoo"[row]])
    return picture


def write(folder: Path) -> None:
    pictures = {"hero": hero(), "hills": hills(), "title": title()}
    for name, drawing in [("slime", SLIME), ("coin", COIN), ("flag", FLAG), ("ground", GROUND)]:
        pictures[name] = sheet(frames(drawing))
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)
