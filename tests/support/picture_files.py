"""BMP, GIF, Aseprite and NES Screen Tool files, written from their specifications without the product."""
import struct
import zlib

from support.pictures import pack_row


def bmp(rows, depth, palette=(), top_down=False, header_size=40, gap=0):
    """A pixel is a number, or for 24 and 32 bits a tuple of red, green, blue and perhaps alpha."""
    if depth > 8:
        rows = [[(pixel[2], pixel[1], pixel[0], *pixel[3:]) for pixel in row] for row in rows]
    lines = [pack_row(row, min(depth, 8)) for row in (rows if top_down else rows[::-1])]
    pixels = b"".join(line + bytes(-len(line) % 4) for line in lines)
    header = struct.pack("<IiiHHIIiiII", header_size, len(rows[0]), -len(rows) if top_down else len(rows), 1, depth, 0,
                         len(pixels), 0, 0, len(palette), 0).ljust(header_size, b"\0")
    before = header + b"".join(bytes([blue, green, red, 0]) for red, green, blue in palette) + bytes(gap)
    return b"BM" + struct.pack("<III", 14 + len(before) + len(pixels), 0, 14 + len(before)) + before + pixels


def gif_colors(palette):
    """The size field, and the table."""
    bits = max(1, (len(palette) - 1).bit_length())
    return 0x80 | bits - 1, bytes(value for rgb in palette for value in rgb).ljust(3 << bits, b"\0")


def gif_frame(rows, left=0, top=0, hundredths=10, disposal=1, clear=None, palette=(), interlaced=False):
    control = struct.pack("<BBBBHBB", 0x21, 0xF9, 4, disposal << 2 | (clear is not None), hundredths, clear or 0, 0)
    size, table = gif_colors(palette) if palette else (0, b"")
    place = struct.pack("<BHHHHB", 0x2C, left, top, len(rows[0]), len(rows), size | 0x40 * interlaced)
    numbers = [n for row in (rows[::8] + rows[4::8] + rows[2::4] + rows[1::2] if interlaced else rows) for n in row]
    # With a clear code before every hundred pixels, each code has nine bits and stands for one pixel.
    codes = [code for at in range(0, len(numbers), 100) for code in (256, *numbers[at:at + 100])] + [257]
    data = sum(code << 9 * at for at, code in enumerate(codes)).to_bytes((9 * len(codes) + 7) // 8, "little")
    blocks = b"".join(bytes([len(data[at:at + 255])]) + data[at:at + 255] for at in range(0, len(data), 255))
    return control + place + table + b"\x08" + blocks + b"\0"


def gif(width, height, palette, *frames):
    size, table = gif_colors(palette)
    return b"GIF89a" + struct.pack("<HHBBB", width, height, size, 0, 0) + table + b"".join(frames) + b";"


def ase_chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def ase_string(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def ase_pixels(rows):
    return zlib.compress(b"".join(pack_row(row, 8) for row in rows))


def ase_layer(name="Layer", flags=1, kind=0, level=0, blend=0, opacity=255):
    """A tilemap, kind 2, has tileset 0."""
    return ase_chunk(0x2004, struct.pack("<6HB3x", flags, kind, level, 0, 0, blend, opacity) + ase_string(name)
                     + bytes(4 * (kind == 2)))


def ase_cel_start(layer, kind, x=0, y=0, z=0, opacity=255):
    return struct.pack("<HhhBHh5x", layer, x, y, opacity, kind, z)


def ase_cel(layer, rows, **place):
    return ase_chunk(0x2005, ase_cel_start(layer, 2, **place) + struct.pack("<HH", len(rows[0]), len(rows))
                     + ase_pixels(rows))


def ase_link(layer, frame, **place):
    return ase_chunk(0x2005, ase_cel_start(layer, 1, **place) + struct.pack("<H", frame))


def ase_tilemap(layer, rows):
    """Bits 31, 30 and 29 of a number flip across, down and along the diagonal."""
    numbers = [number for row in rows for number in row]
    return ase_chunk(0x2005, ase_cel_start(layer, 3) + struct.pack(
        "<HHHIIII10x", len(rows[0]), len(rows), 32, 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
        + zlib.compress(struct.pack(f"<{len(numbers)}I", *numbers)))


def ase_tileset(tiles):
    data = ase_pixels([row for tile in tiles for row in tile])
    return ase_chunk(0x2023, struct.pack("<IIIHHh14x", 0, 6, len(tiles), len(tiles[0][0]), len(tiles[0]), 1)
                     + ase_string("") + struct.pack("<I", len(data)) + data)


def ase_palette(palette, is_old=False):
    if is_old:
        return ase_chunk(4, struct.pack("<HBB", 1, 0, len(palette)) + b"".join(map(bytes, palette)))
    return ase_chunk(0x2019, struct.pack("<III8x", len(palette), 0, len(palette) - 1)
                     + b"".join(struct.pack("<H4B", 0, *rgb, 255) for rgb in palette))


def ase_tags(*tags):
    """Each is a name, the first and last frames, the direction and the repeats."""
    return ase_chunk(0x2018, struct.pack("<H8x", len(tags))
                     + b"".join(struct.pack("<HHBH10x", *rest) + ase_string(name) for name, *rest in tags))


def aseprite(width, height, depth, frames, clear=0):
    """A frame is its milliseconds and its chunks."""
    body = b"".join(struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), milliseconds, len(chunks))
                    + b"".join(chunks) for milliseconds, chunks in frames)
    return struct.pack("<I5HIH8xB", 128 + len(body), 0xA5E0, len(frames), width, height, depth, 1, 100,
                       clear).ljust(128, b"\0") + body


def tile_bytes(rows):
    return bytes(sum((slot >> plane & 1) << 7 - x for x, slot in enumerate(row)) for plane in (0, 1) for row in rows)


def metasprite_bank(figures):
    """A figure is a list of sprites: x and y from the origin, the tile and the attributes."""
    return b"".join(b"".join(bytes([64 + y, tile, attributes, 64 + x]) for x, y, tile, attributes in figure)
                    .ljust(256, b"\xff") for figure in figures).ljust(65536, b"\xff")


def session(tilesets, palettes, figures=(), names=bytes(960), **values):
    """A tileset is a list of tiles, each 8 rows of slots."""
    tiles = b"".join(b"".join(map(tile_bytes, tileset)).ljust(4096, b"\0") for tileset in tilesets)
    used = metasprite_bank(figures)[:256 * len(figures)]
    values = {"Palette": bytes(palettes).ljust(64, b"\x0f").hex(), "CHRMain": tiles.hex(), "NameTable": names.hex(),
              "AttrTable": "00[40]", "MetaSprites": f"{used.hex()}ff[{65536 - len(used):x}]", **values}
    return ("NSTssTXT\n\n" + "".join(f"{name}={value}\n" for name, value in values.items())).encode()
