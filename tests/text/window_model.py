"""What a picture with windows must be, worked out from docs/text.md alone."""
import random
import struct

from support.pictures import write_png
from support.worlds import CELL_LINES, PALETTES, WorldTest

# The frame has the colours of a palette that every scene here has, so a window must have exactly these.
PAPER, TRIM, INK = PALETTES[0][1:]
SIGNS = "▶▼▲"
LETTERS = "".join(map(chr, range(33, 127))) + "éあいうえおかきっ。「」゛" + SIGNS
FIGURE_COLOR, FIGURE_SIDE = 0x27, 16
STEP_ADDRESS = 0x07FE


def make_glyphs():
    rng = random.Random(3)
    return {" ": [[0] * 8] * 8, **{letter: [[3 * rng.randrange(2) for _ in range(8)] for _ in range(8)]
                                   for letter in LETTERS}}


def make_frame():
    rng = random.Random(4)
    rows = [[PAPER if 8 <= x < 16 and 8 <= y < 16 else rng.choice((PAPER, TRIM, INK)) for x in range(24)]
            for y in range(24)]
    rows[12][12] = INK
    return rows


GLYPHS, FRAME = make_glyphs(), make_frame()
LETTER_TILES = {letter: [bytes(INK if slot else PAPER for slot in row) for row in rows]
                for letter, rows in GLYPHS.items()}
FRAME_TILES = {(x, y): [bytes(row[8 * x:8 * x + 8]) for row in FRAME[8 * y:8 * y + 8]]
               for x in range(3) for y in range(3) if (x, y) != (1, 1)}
LETTER_OF_TILE = {b"".join(rows): letter for letter, rows in LETTER_TILES.items()}
ART = f"""const Font = nes.font('font.png', ' {LETTERS.replace("'", "''")}');"""
SETUP = "nes.set_font(Font); nes.set_window_frame('frame.png');"


class Scene:
    """Tiles of slots, and a palette for each cell. It repeats past its edges."""

    def __init__(self, cells):
        self.columns, self.rows, self.tiles, self.palettes = 2 * len(cells[0]), 2 * len(cells), {}, {}
        for y, row in enumerate(cells):
            for x, cell in enumerate(row):
                self.set_cell(x, y, cell)

    def set_cell(self, x, y, cell):
        """A cell of None is blank."""
        palette = self.palettes[x, y] = (cell or 0) % 4
        for corner in range(4):
            left, top = corner % 2 * 8, corner // 2 * 8
            self.tiles[2 * x + corner % 2, 2 * y + corner // 2] = [
                bytes(8) if cell is None else bytes(map(PALETTES[palette].index, line[left:left + 8]))
                for line in CELL_LINES[16 * (cell or 0) + top:][:8]]

    def write(self, x, y, letter):
        self.tiles[x % self.columns, y % self.rows] = list(map(bytes, GLYPHS[letter]))

    def lines(self, left, top, count):
        tables = [bytes(palette).ljust(256) for palette in PALETTES]
        columns = [x % self.columns for x in range(left // 8, left // 8 + 33)]
        lines = []
        for y in range(top // 8, (top + count + 7) // 8):
            y %= self.rows
            tiles = [(self.tiles[x, y], tables[self.palettes[x // 2, y // 2]]) for x in columns]
            lines += [bytearray(b"".join([tile[row].translate(table) for tile, table in tiles])[left % 8:][:256])
                      for row in range(8)]
        return lines[top % 8:][:count]


def fit(first, count, scroll, low, high):
    """The pixel at which a window starts on one axis, and its size in tiles."""
    starts = [at for at in range(low, high - 15) if (at + scroll) % 16 == 0]
    cells = min(max((first + count + 1) // 2 - first // 2, 2), len(starts))
    return min(starts[:len(starts) - cells + 1], key=lambda at: abs(at - first // 2 * 16)), 2 * cells


class Window:
    def __init__(self, across, down):
        (self.x, self.width), (self.y, self.height) = across, down
        self.letters = {}

    def write(self, x, y, text):
        for at, letter in enumerate(text, x):
            if at < self.width - 2 and y < self.height - 2:
                self.letters[at + 1, y + 1] = letter

    def draw(self, lines):
        for y in range(self.height):
            tiles = [FRAME_TILES.get((min(x, 1) + (x == self.width - 1), min(y, 1) + (y == self.height - 1)))
                     or LETTER_TILES[self.letters.get((x, y), " ")] for x in range(self.width)]
            for row in range(8):
                lines[self.y + 8 * y + row][self.x:self.x + 8 * self.width] = b"".join([tile[row] for tile in tiles])

    def touches(self, x, y):
        return self.x - 8 < x < self.x + 8 * self.width and self.y - 8 < y < self.y + 8 * self.height


def draw_figure(lines, centre_x, centre_y, windows):
    for x in centre_x - 8, centre_x:
        for y in centre_y - 8, centre_y:
            if not any(window.touches(x, y) for window in windows):
                for line in lines[y:y + 8]:
                    line[x:x + 8] = bytes([FIGURE_COLOR] * 8)


def read_text(colors, x, y, width, height):
    """The rows of a rectangle of the screen's tiles, with ¤ for a tile that is no letter."""
    def letter(left, top):
        return LETTER_OF_TILE.get(b"".join([colors[256 * line + left:][:8] for line in range(top, top + 8)]), "¤")
    return ["".join(letter(8 * column, 8 * row) for column in range(x, x + width)).rstrip()
            for row in range(y, y + height)]


def step_of(frame):
    return struct.unpack_from("<H", frame.ram, STEP_ADDRESS)[0]


class WindowTest(WorldTest):
    def setUp(self):
        super().setUp()
        self.draw("font.png",
                  [[0x30 if slot else 0x0F for rows in GLYPHS.values() for slot in rows[y]] for y in range(8)])
        self.draw("frame.png", FRAME)
        self.draw("figure.png", [[FIGURE_COLOR] * FIGURE_SIDE + [None] * FIGURE_SIDE] * FIGURE_SIDE)

    def draw_screen(self, cells):
        """With sixteen entries, so that the palettes keep their numbers."""
        self.draw_numbered("screen.png", [[cell % 4 * 4 + PALETTES[cell % 4].index(color)
                                           for cell in row for color in CELL_LINES[16 * cell + line]]
                                          for row in cells for line in range(16)])

    def draw_numbered(self, name, entries):
        master = (self.folder / "master.pal").read_bytes()
        write_png(self.folder / name, entries, 3, 8,
                  [tuple(master[3 * color:][:3]) for palette in PALETTES for color in palette])
