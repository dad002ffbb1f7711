"""PNG files written and read without the product, and generated art that is known to fit the NES."""
import json
import random
import struct
import zlib
from pathlib import Path

COLORS = [row * 16 + hue for row in range(4) for hue in range(1, 13)] + [0x00, 0x10, 0x30, 0x0F]
# An invented master palette in which every usable colour is different.
MASTER = [(0, 0, 0) if n % 16 > 12 else (24 + n % 16 * 17, 28 + n // 16 * 60, n * 41 % 256) for n in range(64)]
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def pack_row(row, depth):
    samples = row if isinstance(row[0], int) else [sample for pixel in row for sample in pixel]
    if depth >= 8:
        return struct.pack(f">{len(samples)}{'H' if depth == 16 else 'B'}", *samples)
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    return bytes(int(bits[at:at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))


def write_png(path, rows, kind=2, depth=8, palette=(), extra=b"", interlaced=False):
    """A pixel is a number or a tuple of samples. `extra` holds chunks that go before the data."""
    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    data = b"".join(b"\0" + pack_row(row[x::dx], depth) for x, y, dx, dy in passes for row in rows[y::dy] if row[x::dx])
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, kind, 0, 0, interlaced))
    table = chunk(b"PLTE", bytes(value for rgb in palette for value in rgb)) if palette else b""
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + header + table + extra + chunk(b"IDAT", zlib.compress(data, 1))
                           + chunk(b"IEND", b""))
    return path


def write_colors(path, rows, master=MASTER):
    """Rows of NES colours, None for transparent, as an indexed PNG with too many entries to number palettes."""
    numbers = [[64 if color is None else color for color in row] for row in rows]
    return write_png(path, numbers, 3, 8, [*master, (0, 0, 0)], chunk(b"tRNS", b"\xff" * 64 + b"\0"))


def write_master(path, master=MASTER):
    Path(path).write_bytes(bytes(value for rgb in master for value in rgb))
    return path


def read_png(path):
    """Rows of RGB tuples, None for transparent, from a PNG without filters, as the product writes them."""
    data, at, chunks = Path(path).read_bytes(), 8, {}
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind], at = chunks.get(kind, b"") + data[at + 8:at + 8 + size], at + 12 + size
    width, height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    raw, table = zlib.decompress(chunks[b"IDAT"]), chunks.get(b"PLTE", b"")
    stride = len(raw) // height
    assert set(raw[::stride]) == {0}
    lines = [raw[y * stride + 1:(y + 1) * stride] for y in range(height)]
    if kind == 2:
        return [list(zip(line[0::3], line[1::3], line[2::3])) for line in lines]
    if kind == 6:
        return [[tuple(line[x:x + 3]) if line[x + 3] else None for x in range(0, len(line), 4)] for line in lines]
    palette = [None if b"tRNS" in chunks and not at else tuple(table[at:at + 3]) for at in range(0, len(table), 3)]
    if depth == 4:
        lines = [[nibble for byte in line for nibble in divmod(byte, 16)] for line in lines]
    return [[palette[number] for number in line[:width]] for line in lines]


def draw_tiles(cells, columns=16):
    """Rows of colours from cells, each a palette and four tiles of 64 slots."""
    rows = [[] for _ in range(len(cells) // columns * 16)]
    for number, (palette, tiles) in enumerate(cells):
        for corner, tile in enumerate(tiles):
            for y in range(8):
                rows[number // columns * 16 + corner // 2 * 8 + y] += [palette[slot] for slot in tile[y * 8:y * 8 + 8]]
    return rows


SLOT_SETS = {
    "mixed": [(0, 1), (0, 2), (1, 3), (0, 1, 2), (0, 2, 3), (1, 2, 3), (0, 1, 2, 3)],
    "sparse": [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)],
    "no backdrop": [(1, 2), (1, 3), (2, 3), (1, 2, 3)],
}


def make_screen(seed, kind="mixed", tile_count=240, pool_size=None, cell_count=240, columns=16):
    """A picture drawn from `tile_count` tiles under four palettes that share colours in different orders."""
    rng = random.Random(seed)
    backdrop, *pool = rng.sample(COLORS, 1 + (pool_size or rng.randint(3, 10)))
    palettes = [[backdrop, *rng.sample(pool, 3)] for _ in range(4)]
    sets = SLOT_SETS[kind]
    groups = [[rng.choices(slots, k=64) for _ in range(first, tile_count, len(sets))]
              for first, slots in enumerate(sets)]
    cells = [(rng.choice(palettes), rng.choices(rng.choice(groups), k=4)) for _ in range(cell_count)]
    return draw_tiles(cells, columns)


def tile_rows(chr_bytes, tile):
    planes = chr_bytes[tile * 16:tile * 16 + 16]
    return [[planes[y] >> 7 - x & 1 | (planes[y + 8] >> 7 - x & 1) << 1 for x in range(8)] for y in range(8)]


def show_background(prefix, extension=".nam", columns=32, rows=30):
    """What the PPU shows for the files of `nespas art background`."""
    patterns, names, palette = (Path(f"{prefix}{end}").read_bytes() for end in (".chr", extension, ".pal"))
    tiles, picture = [tile_rows(patterns, tile) for tile in range(256)], [[] for _ in range(rows * 8)]
    for y in range(rows):
        for x in range(columns):
            group = names[columns * rows + y // 4 * ((columns + 3) // 4) + x // 4] >> (y & 2) * 2 + (x & 2) & 3
            colors = [palette[0], *palette[group * 4 + 1:group * 4 + 4]]
            for line, slots in enumerate(tiles[names[y * columns + x]]):
                picture[y * 8 + line] += [colors[slot] for slot in slots]
    return picture


def show_sprites(prefix):
    """Each frame of the files of `nespas art sprites`, as the PPU would draw it."""
    sheet, frames = json.loads(Path(f"{prefix}.sprites.json").read_text()), []
    tiles, colors = Path(f"{prefix}.chr").read_bytes(), Path(f"{prefix}.pal").read_bytes()
    for frame in sheet["frames"]:
        rows = [[None] * sheet["frame_width"] for _ in range(sheet["frame_height"])]
        for sprite in reversed(frame["sprites"]):
            tile, attributes = sprite["tile"], sprite["attributes"]
            first, left = tile % 2 * 256 + tile // 2 * 2, sheet["anchor_x"] + sprite["x"]
            slots = (tile_rows(tiles, tile) if sheet["sprite_height"] == 8
                     else tile_rows(tiles, first) + tile_rows(tiles, first + 1))
            for y, line in enumerate(slots[::-1] if attributes & 0x80 else slots, sheet["anchor_y"] + sprite["y"]):
                for x, slot in enumerate(line[::-1] if attributes & 0x40 else line, left):
                    if slot:
                        rows[y][x] = colors[attributes % 4 * 4 + slot]
        frames.append(rows)
    return frames


def make_figure(rng, width, height, colors):
    """A few overlapping speckled discs on nothing."""
    rows = [[None] * width for _ in range(height)]
    for _ in range(4):
        x0, y0, radius = rng.randrange(width), rng.randrange(height), rng.randint(2, max(3, width // 3))
        inks = rng.sample(colors, min(2, len(colors)))
        for y in range(height):
            for x in range(width):
                if (x - x0) ** 2 + (y - y0) ** 2 <= radius ** 2:
                    rows[y][x] = rng.choice(inks)
    return rows


def side_by_side(frames):
    return [[pixel for frame in frames for pixel in frame[y]] for y in range(len(frames[0]))]
