"""Draws the sample art of docs/art.md and docs/color.md, and runs build/nespas on it to make their pictures."""
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
sys.path.append(str(ROOT / "tests"))
from support.pictures import side_by_side, write_colors, write_png  # noqa: E402

Rgb = tuple[int, ...]
ROBOT = ["......55........", "......11........", "...11111111.....", "..1222222221....", "..1245224521....",
         "..1244224421....", "..1222222221....", "..1223333221....", "...11111111.....", ".1122222222111..",
         "131226666221331.", "131226446221111.", "111222222221....", "..1111111111....", "..131....131....",
         ".1111....1111..."]
ROBOT_COLORS = {".": None, "1": 0x01, "2": 0x21, "3": 0x11, "4": 0x30, "5": 0x16, "6": 0x28}


def nespas(*words: str | Path) -> None:
    subprocess.run([ROOT / "build" / "nespas", *words], check=False)


def ridge(x: int, base: int, size: int) -> float:
    return base - size * (abs(math.sin(x * math.pi / 128 + size)) + 0.3 * math.sin(x * math.pi / 32))


def castle(x: int, y: int) -> int:
    """A wall whose towers repeat one pattern of bricks in three sets of colours."""
    if y >= 208:
        return (0x2A if y < 210 + x % 4 else 0x1A) if y < 216 else 0x0A if (x // 4 + y // 4) % 4 else 0x1A
    top = 96 + x // 96 % 2 * -32 if x // 32 % 3 == 1 else 160
    if y < top + (8 if x // 8 % 2 else 0):
        return 0x30 if math.hypot(x - 216, y - 40) < 14 or (x % 8, y % 8) == (3, 3) and y < 60 and x * y % 23 == 4 \
            else 0x0F
    shades = (0x00, 0x10, 0x30) if top == 160 else (0x02, 0x12, 0x22) if top == 64 else (0x06, 0x16, 0x26)
    if top < 160 and 8 <= x % 32 < 24 and 24 <= y - top < 48 and math.hypot(x % 32 - 15.5, min(y - top - 32, 0)) < 6:
        return 0x0F
    column = (x + y // 8 % 2 * 8) % 16
    return 0x0F if y % 8 == 7 or column == 15 else shades[2 if y % 8 == 0 else 0 if y % 8 == 6 or column == 14 else 1]


def sunset(x: int, y: int) -> Rgb:
    if y >= 168:
        return tuple(round(value * 0.7) for value in sunset(x + round(3 * math.sin(y)), 167 - (y - 168) * 3 // 2))
    if y > ridge(x, 160, 22):
        return 30, 10, 60
    glow = max(0.0, 1 - math.hypot(x - 150, y - 112) / 110)
    if glow > 0.8:
        return 255, 240, 170
    return min(255, round(30 + y * 1.2 + glow * 120)), round(10 + y * 0.3 + glow * 140), round(150 - y * 0.6)


def draw_art(work: Path) -> None:
    nespas("color", "palette", "-o", work / "nes.pal")
    data = (work / "nes.pal").read_bytes()
    master = [tuple(data[at:at + 3]) for at in range(0, 192, 3)]
    rows = [[castle(x, y) for x in range(256)] for y in range(240)]
    nespas("art", "background", write_colors(work / "castle.png", rows, master), "-o", work / "castle")
    nespas("art", "render", work / "castle", "-o", IMAGES / "art-castle.png")
    rows[130][52] = rows[180][100] = 0x28
    nespas("art", "background", write_colors(work / "castle.png", rows, master), "-o", IMAGES / "art-castle")
    write_png(IMAGES / "art-sunset.png", [[sunset(x, y) for x in range(256)] for y in range(240)])
    for option in "lossy", "dither":
        nespas("art", "background", IMAGES / "art-sunset.png", f"--{option}", "-o", work / option)
        nespas("art", "render", work / option, "-o", IMAGES / f"art-sunset-{option}.png")
    robot = [[ROBOT_COLORS[pixel] for pixel in row] for row in ROBOT]
    frames = [robot, [row[::-1] for row in robot], robot[::-1]]
    nespas("art", "sprites", write_colors(work / "robot.png", side_by_side(frames), master), "--frame", "16x16",
           "-o", work / "robot")
    nespas("art", "render", work / "robot", "--scale", "6", "-o", IMAGES / "art-robot.png")


def road(x: int, y: int) -> int:
    if y < 112:
        return 8 if y > ridge(x, 112, 14) else 9 if y > ridge(x, 100, 25) else y // 14
    depth = y - 108
    across, stripe = abs(x - 128 - (116 - depth) ** 2 / 220) / depth, int(600 / depth) % 2
    return 4 if across < 0.03 and stripe else 0 if across < 0.9 else 3 + stripe if across < 1.05 else 1 + stripe


def car(x: int, y: int) -> int:
    across = abs(x - 127.5)
    if 14 < across < 24 and 194 <= y < 212:
        return 0
    return (1 if y > 194 else 2) if across <= 14 and 190 <= y < 208 or across < 20 and 186 <= y < 190 else 15


def draw_color(work: Path) -> None:
    rng = random.Random(1)
    upper = [0x26E + 0x110 * n for n in range(8)] + [0x273, 0x779]
    rows = [row + rng.choices(upper, k=16 - len(row))
            for row in (upper, [0x111, 0xD12, 0xFC3], [0xFFF, 0xFF0], [0x555, 0x2A2, 0x393, 0xE22, 0xEEE])]
    table = rows[0] + rows[1] + rows[2] * 2 + rows[3] + rows[1] + rows[2] * 2 + [0] * 128
    board: list[str | Path] = ["polepos", "--prom"]
    for shift in 8, 4, 0:
        board.append(work / f"{shift}.bin")
        (work / f"{shift}.bin").write_bytes(bytes(entry >> shift & 15 for entry in table))
    for layer in road, car:
        write_png(work / layer.__name__, [[layer(x, y) for x in range(256)] for y in range(224)], kind=0)
    nespas("color", "palette", "-o", IMAGES / "color-2c02.png")
    nespas("color", "palette", "--ppu", "2c03", "-o", IMAGES / "color-2c03.png")
    nespas("color", "board", *board, "-o", IMAGES / "color-board.png")
    nespas("color", "compose", *board, "--layer", f"picture={work}/road", f"sprite={work}/car",
           "-o", IMAGES / "color-frame.png")
    nespas("color", "port", IMAGES / "color-frame.png", "-o", IMAGES / "color-frame-nes.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw_art(Path(folder))
        draw_color(Path(folder))
