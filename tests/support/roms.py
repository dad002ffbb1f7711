"""ROMs for the console's tests: assembled from tests/console/roms by ca65, or made of bare machine code."""
import struct
import subprocess
import zlib

from support.product import ROOT

ROMS = ROOT / "tests/console/roms"


def assemble(source, folder, *defines):
    """Return the ROM's path and its labels."""
    stem = "-".join([source.stem, *defines])
    obj, rom, labels = (folder / (stem + end) for end in (".o", ".nes", ".lbl"))
    subprocess.run(["ca65", "-g", "-I", ROMS, *(f"-D{name}" for name in defines), source, "-o", obj], check=True)
    layout = "board.cfg" if "MAPPER =" in source.read_text() else "case.cfg"
    subprocess.run(["ld65", "-C", ROMS / layout, "-Ln", labels, obj, "-o", rom], check=True)
    return rom, {name[1:]: int(value, 16) for _, value, name in map(str.split, labels.read_text().splitlines())}


def nrom(code, header=b"\1\1", mark=bytes(8)):
    """A ROM that starts at `code`, given in hex, at $C000."""
    prg = bytes.fromhex(code).ljust(0x3FF2, b"\0") + mark + b"\x00\xC0" * 3
    return (b"NES\x1a" + header).ljust(16, b"\0") + prg + bytes(0x2000)


def read_rgb_png(path):
    """Return the rows of an 8-bit RGB file, as lists of (r, g, b)."""
    data, chunks, at = path.read_bytes(), {}, 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height, depth, color_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    assert (depth, color_type) == (8, 2)
    raw, above, rows = zlib.decompress(chunks[b"IDAT"]), bytearray(width * 3 + 3), []
    for y in range(height):
        start = y * (width * 3 + 1)
        method, row = raw[start], bytearray(3) + raw[start + 1:start + 1 + width * 3]
        for i in range(3, len(row) if method else 0):
            left, up, corner = row[i - 3], above[i], above[i - 3]
            guess = (min((left, up, corner), key=lambda near: abs(left + up - corner - near)) if method == 4
                     else (left, up, (left + up) // 2)[method - 1])
            row[i] = (row[i] + guess) & 255
        rows.append(list(zip(row[3::3], row[4::3], row[5::3])))
        above = row
    return rows
