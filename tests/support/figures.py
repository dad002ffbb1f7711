"""Programs that draw lists of figures, and the pictures that docs/sprites.md promises for them."""
import collections
import contextlib
import itertools

from support.film import film_nestopia, film_ours
from support.games import BLACK, GameTest
from support.nestopia import read_labels
from support.product import SANITIZED

FLIP_X, FLIP_Y, IN_FRONT = 0x40, 0x80, 0x10
FILMS = (film_ours,) if SANITIZED else (film_ours, film_nestopia)
# `rows` are the frame's pixels, and `frame` is how the program names it.
Figure = collections.namedtuple("Figure", "frame rows x y flags", defaults=[0])


def block(rng, width, height, colors):
    """A frame with no gaps, so that it is cut on its own grid. One clear pixel keeps it from being the background."""
    rows = [rng.choices(colors, k=width) for _ in range(height)]
    rows[1][1] = None
    return rows


def painted(figures, picture=None, height=8):
    """Later figures lie on earlier ones, and those in front on all others. A sprite cannot start off the screen."""
    picture = bytearray(picture or bytes([BLACK]) * (256 * 240))
    for figure in sorted(figures, key=lambda each: each.flags & IN_FRONT):
        rows = [row[::-1] if figure.flags & FLIP_X else row for row in figure.rows]
        left, top = figure.x - len(rows[0]) // 2, figure.y - len(rows) // 2
        for y, row in enumerate(rows[::-1] if figure.flags & FLIP_Y else rows):
            for x, color in enumerate(row):
                if color is not None and left + x // 8 * 8 >= 0 and top + y // height * height >= 1 \
                        and left + x < 256 and top + y < 240:
                    picture[(top + y) * 256 + left + x] = color
    return bytes(picture)


def draws(figures):
    names = {FLIP_X: "nes.flip_x", FLIP_Y: "nes.flip_y", IN_FRONT: "nes.in_front"}
    return "".join(f"nes.draw_sprite({each.frame}, {each.x}, {each.y}, "
                   f"{' or '.join(name for bit, name in names.items() if each.flags & bit) or 0});\n"
                   for each in figures)


class FiguresTest(GameTest):
    def film(self, count, film=film_ours):
        """Each picture once the program's variable Step is not 0, with the value that Step has during it."""
        address = read_labels(self.source.with_suffix(".mlb"))["Step"]
        with contextlib.closing(film(self.source.with_suffix(".nes"), count + 60)) as shots:
            started = itertools.dropwhile(lambda shot: not shot.ram[address], shots)
            frames = [(shot.ram[address], shot.colors) for shot in itertools.islice(started, count)]
        self.assertEqual(len(frames), count)
        return frames

    def assert_same(self, picture, expected, note=""):
        """The PPU itself shows a stray pixel at the end of line 0 when its last sprite is near the top."""
        picture = picture[:255] + expected[255:256] + picture[256:]
        if picture != expected:
            wrong = [(at % 256, at // 256, got, wanted)
                     for at, (got, wanted) in enumerate(zip(picture, expected)) if got != wanted]
            self.fail(f"{note}: {len(wrong)} pixels differ; the first as x, y, shown, expected: {wrong[:4]}")
