"""The files that the examples of `nespas explain` name but do not show. FILES maps a name to what writes it."""
import json
import random

from support.picture_files import bmp
from support.pictures import draw_tiles, write_colors, write_png
from support.roms import nrom
from support.worlds import many_cells

BLACK, CLEAR = (0, 0, 0, 255), (0, 0, 0, 0)
INKS = [(red, green, blue, 255) for red in (0, 130, 255) for green in (0, 130, 255) for blue in (0, 255)][1:]


def holding(content):
    return lambda path: path.write_bytes(content)


def zeros(size):
    return holding(bytes(size))


def drawing(width, height, pixel):
    return lambda path: write_png(path, [[pixel(x, y) for x in range(width)] for y in range(height)], 6)


def screen(pixel, width=16, height=16):
    """Black, but for a corner."""
    def write(path):
        rows = [[pixel(x, y) for x in range(width)] + [BLACK] * (256 - width) for y in range(height)]
        numbers = {color: number for number, color in enumerate(dict.fromkeys([BLACK, *sum(rows, [])]))}
        rows = [[numbers[color] for color in row] for row in rows] + [[0] * 256] * (240 - height)
        write_png(path, rows, 3, 8, [color[:3] for color in numbers] + [BLACK[:3]] * 16)
    return write


def patches(count):
    return screen(lambda x, y: BLACK if x % 4 == 3 else INKS[x // 16 * 3 + x % 4], 16 * count)


def noise(path):
    chance = random.Random(1)
    screen(lambda x, y: chance.choice([BLACK, INKS[-1]]), 240, 80)(path)


def intricate(path):
    """The same shapes in many pairs of colours, which can share tiles in many ways."""
    chance = random.Random(1)
    shapes = [chance.choices(range(2), k=64) for _ in range(150)]
    palettes = [[BLACK, *chance.sample(INKS[:7], 3)] for _ in range(4)]
    write_png(path, draw_tiles([(chance.sample(chance.choice(palettes), 2), chance.choices(shapes, k=4))
                                for _ in range(240)]), 6)


def swarm(seed, tile_count):
    chance = random.Random(seed)
    return drawing(8 * tile_count, 8, lambda x, y: chance.choice([CLEAR, INKS[-1], INKS[-1]]))


def metasprite(name, sprite_count):
    sprites = [{"x": n % 8 * 8, "y": n // 8 * 8, "tile": n, "attributes": 0, "palette": 0, "horizontal_flip": False,
                "vertical_flip": False} for n in range(sprite_count)]
    return holding(json.dumps({
        "format": "png2chr-studio-animation", "version": 2, "name": name, "source": {"tile_width": 8, "tile_height": 8},
        "chr": {"capacity_tiles": 256, "final_tile_count": 256, "final_size_bytes": 8192},
        "attribute_flags": {"flip_horizontal": 64, "flip_vertical": 128, "palette_mask": 3}, "origin": {"x": 0, "y": 0},
        "animations": [{"name": "walk", "frames": [{"width": 64, "height": 64, "sprites": sprites}]}]}).encode())


def places(count):
    return holding(("[Report]" + "".join(f" {{Value{number}}}" for number in range(count))).encode())


def fog(path):
    """All four palettes are full of colours that are equally light."""
    hues = [(20, 90, 220), (70, 60, 240), (130, 40, 220), (170, 30, 160), (185, 35, 85), (175, 60, 0), (135, 85, 0),
            (85, 110, 0), (30, 130, 0), (0, 135, 0), (0, 130, 70), (0, 115, 150)]
    write_png(path, [[hues[x // 16 % 4 * 3 + x % 4] if x % 4 < 3 else (100, 100, 100) for x in range(256)]] * 240)


DEEP = "{$warnings off}\nprocedure Step0; begin write(0) end;\n" + "".join(
    f"procedure Step{n}; noinline; begin Step{n - 1}; Step{n - 1}; write(0) end;\n" for n in range(1, 141))
IDLE = "4C 00 C0"

FILES = {
    "framed.bmp": holding(bmp([[int(x % 7 * (y % 7) == 0) for x in range(8)] for y in range(8)], 1,
                              [(0, 0, 0), (255, 0, 0)])),
    "framed.png": drawing(8, 8, lambda x, y: BLACK if x % 7 * (y % 7) else CLEAR),
    "200-cells.png": lambda path: write_colors(path, many_cells(200)),
    "300-cells.png": lambda path: write_colors(path, many_cells(300)),
    "1-place.txt": places(1),
    "256-places.txt": places(256),
    "fog.png": fog,
    "tiles.chr": zeros(8192),
    "large.bin": zeros(40000),
    "screen.nam": zeros(1024),
    "screen.tiles": zeros(960),
    "screen.attr": zeros(64),
    "walls.cmap": holding((b"1" * 32 + b"\n") * 30),
    "hero.json": metasprite("hero", 4),
    "giant.json": metasprite("giant", 40),
    "world1.bin": holding(random.Random(1).randbytes(20000)),
    "world2.bin": holding(random.Random(2).randbytes(20000)),
    "deep.inc": holding(DEEP.encode()),
    "mapper-0.nes": holding(nrom(IDLE)),
    "mapper-5.nes": holding(nrom(IDLE, b"\1\1\x50")),
    "battery.nes": holding(nrom(IDLE, b"\1\1\2")),
    "prom-32.bin": zeros(32),
    "prom-256.bin": zeros(256),
    "layer.png": lambda path: write_png(path, [[0] * 8] * 8, 3, 8, [(0, 0, 0)]),
    "title.png": lambda path: write_png(path, [[BLACK] * 240 + [INKS[-1]] * 16] * 240, 6),
    "rainbow.png": screen(lambda x, y: INKS[x % 6]),
    "numbered.png": lambda path: write_png(path, [[0] * 240 + [5] * 16] * 240, 3, 8, [(0, 0, 0)] * 5 + [(0, 0, 255)]),
    "patches.png": patches(5),
    "busy.png": patches(4),
    "noise.png": noise,
    "intricate.png": intricate,
    "hero.png": drawing(32, 16, lambda x, y: INKS[-1 - x % 2] if x % 16 > y // 2 else CLEAR),
    "ants.png": swarm(1, 160),
    "bees.png": swarm(2, 160),
    **{f"foe{number}.png": swarm(number + 2, 80) for number in range(1, 6)},
    "herd.png": drawing(128, 128, lambda x, y: CLEAR if x % 8 == y % 8 else INKS[-1]),
}
