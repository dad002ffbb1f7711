"""Generated maps, whose pixels and flags are known without the product."""
import random

from support.games import GameTest
from support.pictures import draw_tiles

BACKDROP = 0x21
# No colour is in two palettes, so a wrong attribute shows.
PALETTES = [[BACKDROP, *colors] for colors in ((0x06, 0x16, 0x30), (0x09, 0x19, 0x29), (0x02, 0x12, 0x32),
                                               (0x04, 0x14, 0x24))]
CELL_COUNT = 64
COIN = CELL_COUNT - 1
FLAGS = {"Solid": lambda cell: cell % 5 == 1, "Water": lambda cell: cell % 7 == 2}


def make_sheet():
    rng = random.Random(1)
    tiles = [rng.choices(range(4), k=64) for _ in range(60)]
    return draw_tiles([(PALETTES[cell % 4], rng.choices(tiles, k=4)) for cell in range(CELL_COUNT)], 1)


SHEET = make_sheet()
CELL_LINES = [bytes(row) for row in SHEET]


def many_cells(count, seed=0):
    """A picture of 16 by 16 cells or more, of which `count` differ."""
    rng = random.Random(seed)
    tiles = [rng.choices(range(4), k=64) for _ in range(5)]
    numbers = [at % count for at in range(max(256, count + 15) // 16 * 16)]
    return draw_tiles([(PALETTES[0], [tiles[number // 5 ** place % 5] for place in range(4)]) for number in numbers])


def true_properties(*names):
    return "<properties>" + "".join(f'<property name="{name}" type="bool" value="true"/>' for name in names) \
        + "</properties>"


TILESET = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>' + "".join(
    f'<tile id="{cell}">{true_properties(*(name for name, has in FLAGS.items() if has(cell)))}</tile>'
    for cell in range(COIN)) + f'<tile id="{COIN}" type="Coin">{true_properties("removable")}</tile></tileset>'


def layer(rows, attributes=""):
    numbers = ",\n".join(",".join(map(str, row)) for row in rows)
    return (f'<layer width="{len(rows[0])}" height="{len(rows)}" {attributes}>'
            f'<data encoding="csv">\n{numbers}\n</data></layer>')


def tmx(columns, rows, body, attributes="", side=16):
    return (f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10" orientation="orthogonal" width="{columns}" '
            f'height="{rows}" tilewidth="{side}" tileheight="{side}" {attributes}>\n{body}\n</map>\n')


class World:
    """Random cells, with a layer of coins over some of them."""

    def __init__(self, seed, columns, rows, coin_share=0.0):
        rng = random.Random(seed)
        self.columns, self.rows = columns, rows
        self.ground = [[rng.randrange(COIN) for _ in range(columns)] for _ in range(rows)]
        self.coins = {(x, y) for y in range(rows) for x in range(columns) if rng.random() < coin_share}
        cells = [[self.cell(x, y) * 16 for x in range(columns)] for y in range(rows)]
        self.lines = [bytearray(b"".join([CELL_LINES[at + line] for at in row])) for row in cells for line in range(16)]

    def cell(self, x, y):
        return COIN if (x, y) in self.coins else self.ground[y][x]

    def set_coin(self, x, y, is_there):
        (self.coins.add if is_there else self.coins.discard)((x, y))
        for line in range(16):
            self.lines[y * 16 + line][x * 16:x * 16 + 16] = CELL_LINES[self.cell(x, y) * 16 + line]

    def tmx(self):
        coins = [[(COIN + 1) * ((x, y) in self.coins) for x in range(self.columns)] for y in range(self.rows)]
        return tmx(self.columns, self.rows,
                   TILESET + layer([[cell + 1 for cell in row] for row in self.ground]) + layer(coins))


class WorldTest(GameTest):
    def save(self, world, name="world.tmx"):
        self.draw("sheet.png", SHEET)
        (self.folder / name).write_text(world if isinstance(world, str) else world.tmx())

    def screen(self, name="world.tmx", x=0, y=0):
        self.write(f"const World = nes.map('{name}');", f"nes.show_map(World, {x}, {y}); nes.run")
        self.succeed("run", self.source, "--frames", 12, "--dump", "screen", self.folder / "screen")
        return (self.folder / "screen").read_bytes()

    def printed(self, declarations, body):
        """The numbers that the body passes to Say, once a map is shown."""
        self.write(f"""{declarations} var Port: byte absolute $4018;
                   procedure Say(N: integer); var Digits: string[7]; I: byte;
                   begin str(N, Digits); for I := 1 to length(Digits) do Port := ord(Digits[I]); Port := 32 end;""",
                   f"nes.show_map(World); nes.run; {body}")
        return [int(word) for word in self.succeed("run", self.source, "--frames", 200).stdout.split()]

    def backdrop_text(self):
        self.save("")
        return (self.folder / "master.pal").read_bytes()[BACKDROP * 3:][:3].hex()
