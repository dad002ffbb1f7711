"""nespas art background and render."""
import json
import random
import struct

from support.pictures import (COLORS, MASTER, chunk, draw_tiles, make_screen, read_png, show_background, write_colors,
                              write_master, write_png)
from support.product import SANITIZED, ProductTest, nespas


def pack_runs(data):
    """Bytes as a session stores them."""
    text, at = "", 0
    while at < len(data):
        length = len(data[at:]) - len(data[at:].lstrip(data[at:at + 1]))
        text, at = text + f"{data[at]:02x}" + (f"[{length:x}]" if length > 1 else ""), at + length
    return text


class BackgroundCase(ProductTest):
    def setUp(self):
        super().setUp()
        self.master = write_master(self.folder / "m.pal")
        self.png, self.out = self.folder / "in.png", self.folder / "out"

    def convert(self, *options, source=None):
        return json.loads(self.succeed("art", "background", source or self.png, "--master", self.master, "-o", self.out,
                                       "--json", *options).stdout)

    def assert_shows(self, rows):
        self.assertTrue(show_background(self.out) == rows)

    def refusal(self, *options, source=None, status=1):
        result = nespas("art", "background", source or self.png, "--master", self.master, "-o", self.out, *options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertFalse(self.out.with_suffix(".chr").exists())
        return result.stderr


class SearchTest(BackgroundCase):
    def test_generated_screens_are_exact_in_no_more_tiles_than_they_were_drawn_with(self):
        for kind in "mixed", "sparse", "no backdrop":
            for seed in range(1 if SANITIZED else 8):
                with self.subTest(kind=kind, seed=seed):
                    rows = make_screen(seed, kind, 256, 3 + seed)
                    write_colors(self.png, rows)
                    self.assertTrue(self.convert()["exact"])
                    self.assert_shows(rows)

    def test_a_palette_that_no_cell_demands_is_found_for_the_tiles_that_it_saves(self):
        rows = make_screen(70, "sparse", 256)
        write_colors(self.png, rows)
        self.convert()
        self.assert_shows(rows)

    def test_a_palette_that_repeats_a_colour_is_found_when_nothing_else_fits(self):
        rng = random.Random(1)
        tiles = [rng.choices(range(4), k=64) for _ in range(256)]
        cells = [([0x0F, 0x11, 0x21, 0x31], tiles[at:at + 4]) for at in range(0, 256, 4)]
        rows = draw_tiles(cells + [([0x0F, 0x16, 0x16, 0x27], rng.choices(tiles, k=4)) for _ in range(176)])
        write_colors(self.png, rows)
        self.assertEqual(self.convert()["tiles"], 256)
        self.assert_shows(rows)

    def test_fixed_palettes_and_reserved_tiles_are_kept(self):
        rng = random.Random(2)
        tiles = [rng.choices(range(4), k=64) for _ in range(40)]
        palettes = [[0x21, 0x16, 0x27, 0x30], [0x21, 0x0F, 0x1A, 0x2A]]
        rows = draw_tiles([(rng.choice(palettes), rng.choices(tiles, k=4)) for _ in range(240)])
        write_colors(self.png, rows)
        report = self.convert("--backdrop", "21", "--palette", "3=30,$16,27", "--palette", "0=01,02,03",
                              "--reserve", "0-95")
        self.assertEqual((report["tiles"], report["palettes"][:4], report["palettes"][13:]),
                         (40, [0x21, 1, 2, 3], [0x30, 0x16, 0x27]))
        self.assertEqual(min(self.out.with_suffix(".nam").read_bytes()[:960]), 96)
        self.assert_shows(rows)

    def test_given_tiles_are_used_again(self):
        rows = make_screen(3, tile_count=100)
        write_colors(self.png, rows)
        count, given = self.convert()["tiles"], self.out.with_suffix(".chr").rename(self.folder / "given.chr")
        write_colors(self.png, rows[16:] + rows[:16])
        self.assertEqual(self.convert("--tiles", given)["tiles"], count)
        self.assertEqual(self.out.with_suffix(".chr").read_bytes(), given.read_bytes())

    def test_a_map_has_any_size_and_renders_back(self):
        rows = make_screen(4, cell_count=45 * 7, columns=45)
        write_colors(self.png, rows)
        self.assertIn("720x112, but a screen is 256x240", self.refusal())
        self.convert("--map")
        self.assertTrue(show_background(self.out, ".map", 90, 14) == rows)
        self.succeed("art", "render", self.out, "--master", self.master, "-o", self.png)
        self.assertTrue(read_png(self.png) == [[MASTER[color] for color in row] for row in rows])


class FaultTest(BackgroundCase):
    def test_a_crowded_cell_is_named_and_marked(self):
        rows = [[0x0F] * 256 for _ in range(240)]
        rows[20][48:55] = [0x11, 0x11, 0x12, 0x12, 0x13, 0x13, 0x16]
        write_colors(self.png, rows)
        message = self.refusal()
        self.assertIn("in.png: error[E6103]: (48,16): 5 colours", message)
        self.assertIn("$16 is on 1 pixel, from (54,20)", message)
        marked = read_png(self.folder / "out.faults.png")
        self.assertEqual((marked[16][48], marked[20][54], marked[0][0]), ((255, 0, 255), MASTER[0x16], (0, 0, 0)))

    def test_the_cell_that_needs_a_fifth_palette_is_named(self):
        tile = [0, 1, 2, 3] * 16
        cells = [([0x0F, *COLORS[n % 4 * 3:n % 4 * 3 + 3]], [tile] * 4) for n in range(240)]
        cells[17] = ([0x0F, 1, 4, 7], [tile] * 4)
        write_colors(self.png, draw_tiles(cells))
        message = self.refusal()
        self.assertIn("E6104", message)
        self.assertIn("the cell at (16,16) has $01 $04 $07 $0F", message)
        self.assertEqual(self.convert("--lossy")["changed_cells"], 1)

    def test_too_many_tiles_names_a_near_twin_which_lossy_merges(self):
        rng = random.Random(5)
        tiles = [rng.choices(range(4), k=64) for _ in range(256)]
        cells = [([0x0F, 0x11, 0x21, 0x31], tiles[n % 64 * 4:n % 64 * 4 + 4]) for n in range(240)]
        rows = draw_tiles(cells)
        rows[100][100] = 0x11 if rows[100][100] != 0x11 else 0x21
        write_colors(self.png, rows)
        message = self.refusal()
        self.assertIn("needs 257 tiles, but there is room for 256", message)
        self.assertIn("the tile at (96,96), used 1 time, differs in 1 pixel", message)
        report = self.convert("--lossy")
        self.assertEqual((report["changed_pixels"], report["merged_tiles"]), (1, 1))
        self.assert_shows(draw_tiles(cells))

    def test_dithering_keeps_the_brightness_of_a_gradient(self):
        write_png(self.png, [list(range(256))] * 240, kind=0)
        self.succeed("color", "palette", "-o", self.master)
        greens, errors = self.master.read_bytes()[1::3], []
        for option in "--lossy", "--dither":
            self.assertFalse(self.convert(option)["exact"])
            rows = show_background(self.out)
            errors.append(sum(abs(sum(greens[color] for row in rows[:4] for color in row[x:x + 4]) / 16 - x - 1.5)
                              for x in range(0, 256, 4)))
        self.assertLess(errors[1], errors[0] * 0.7)

    def test_broken_files_are_refused(self):
        good = write_colors(self.png, make_screen(1, cell_count=16)).read_bytes()
        huge = good[:8] + chunk(b"IHDR", struct.pack(">IIBBBBB", 30000, 30000, 8, 3, 0, 0, 0)) + good[33:]
        for content, cause in ((b"", "empty"), (b"\xff\xd8\xff\xe0", "JPEG"), (good[:-200], "ends too soon"),
                               (good[:400] + b"xx" + good[402:], "damaged"),
                               (good.replace(b"\r\n", b"\n"), "text mode"), (huge, "30000x30000")):
            self.png.write_bytes(content)
            self.assertIn(cause, self.refusal())
        write_png(self.png, [[0] * 250] * 240, kind=0)
        self.assertIn("250x240", self.refusal())
        self.assertIn("absent.png", self.refusal(source=self.folder / "absent.png", status=2))
        self.assertIn("9=1,2,3", self.refusal("--palette", "9=1,2,3", status=2))

    def test_the_master_palette_is_never_overwritten(self):
        write_colors(self.png, [[0x0F] * 8] * 8)
        result = nespas("art", "background", self.png, "--master", self.master, "-o", self.folder / "m")
        self.assertEqual((result.returncode, self.master.stat().st_size), (2, 192))


class FileTest(BackgroundCase):
    def test_every_kind_of_png_gives_the_same_picture(self):
        self.master = write_master(self.master, [(n * 85,) * 3 for n in range(4)] + [(9, 99, 199)] * 60)
        rng = random.Random(6)
        for kind, depths in (0, (1, 2, 4, 8, 16)), (2, (8, 16)), (3, (1, 2, 4, 8)), (4, (8, 16)), (6, (8, 16)):
            for depth in depths[-1:] if SANITIZED else depths:
                with self.subTest(kind=kind, depth=depth):
                    levels, full = [0, 3] if depth == 1 else [0, 1, 2, 3], 2 ** depth - 1
                    rows = [rng.choices(levels, k=24) for _ in range(16)]
                    pixel = {n: {0: v, 2: (v, v, v), 3: levels.index(n), 4: (v, full), 6: (v, v, v, full)}[kind]
                             for n in levels for v in [n * full // 3]}
                    write_png(self.png, [[pixel[n] for n in row] for row in rows], kind, depth,
                              [(n * 85,) * 3 for n in levels] * (kind == 3), chunk(b"gAMA", struct.pack(">I", 100000)),
                              interlaced=depth != 8)
                    self.convert("--map")
                    self.assertEqual(show_background(self.out, ".map", 3, 2), rows)

    def test_transparent_pixels_are_the_backdrop(self):
        rows = [[0x21, 0x16, 0x27, 0x30] * 4] * 16
        write_png(self.png, [[MASTER[color] for color in row] for row in rows],
                  extra=chunk(b"tRNS", struct.pack(">3H", *MASTER[0x21])))
        self.assertEqual(self.convert("--map")["palettes"][0], 0x21)
        self.assertEqual(show_background(self.out, ".map", 2, 2), rows)

    def test_scaled_and_cropped_screens(self):
        rows = make_screen(7)
        for scale, first, top in (2, 8, 8), (3, 0, 0):
            part = rows[first:first + 224]
            wide = [[color for color in row for _ in range(scale)] for row in part]
            write_colors(self.png, [row for row in wide for _ in range(scale)])
            report = self.convert()
            self.assertEqual((report["scale"], report["top"]), (scale, top))
            self.assertTrue(show_background(self.out)[top:top + 224] == part)

    def test_a_well_known_palette_gives_its_own_numbers(self):
        fceux = {0x0F: (0, 0, 0), 0x22: (0x5C, 0x94, 0xFC), 0x17: (0xC8, 0x4C, 0x0C), 0x36: (0xFC, 0xBC, 0xB0)}
        write_png(self.png, [list(fceux.values()) * 2] * 8)
        self.assertIn("FCEUX", self.succeed("art", "background", self.png, "--map", "-o", self.out).stdout)
        self.assertEqual(show_background(self.out, ".map", 1, 1)[0][:4], list(fceux))

    def test_an_unknown_palette_keeps_its_colours_apart(self):
        write_png(self.png, [[(0, 0, 0), (200, 50, 0), (190, 56, 10), (1, 1, 1)] * 2] * 8)
        self.succeed("art", "background", self.png, "--map", "-o", self.out)
        black, red, other_red, near_black = show_background(self.out, ".map", 1, 1)[0][:4]
        self.assertEqual((black, near_black, 0x16 in (red, other_red)), (0x0F, 0x0F, True))
        self.assertNotEqual(red, other_red)

    def test_a_rendering_imports_with_the_same_palettes(self):
        rows = make_screen(8)
        write_colors(self.png, rows)
        before = self.convert()
        self.succeed("art", "render", self.out.with_suffix(".nam"), "--scale", 2, "-o", self.png)
        after = json.loads(self.succeed("art", "background", self.png, "-o", self.out, "--json").stdout)
        self.assertEqual((after["palettes"], after["tiles"]), (before["palettes"], before["tiles"]))
        self.assert_shows(rows)

    def test_sessions_and_packed_nametables(self):
        rows = make_screen(9, tile_count=30)
        write_colors(self.png, rows)
        self.convert()
        tiles, names, colors = (self.out.with_suffix(end).read_bytes() for end in (".chr", ".nam", ".pal"))
        session, packed = self.folder / "S.NSS", self.folder / "out.rle"
        session.write_text("\r\n".join([
            "\ufeffNSTssTXT", "", "VarBankActive=4096", "VarPalBank=1", "Checkpoint_Palette=00[40]",
            f"Palette=0f[10]{pack_runs(colors)}0f[20]", f"CHRMain=55[1000]{pack_runs(tiles)}",
            f"NameTable={pack_runs(names[:960])}", f"AttrTable={pack_runs(names[960:])}"]))
        tag = min(set(range(256)) - set(names))
        packed.write_bytes(bytes([tag]) + b"".join(bytes([tag, 1] if at and names[at - 1] == byte else [byte])
                                                   for at, byte in enumerate(names)) + bytes([tag, 0]))
        for source in packed, session:
            self.convert(source=source)
            self.assert_shows(rows)
        session.write_text("NSTssTXT\nCHRMain=00[1000]\nPalette=0f[40]\nNameTable=00[3bf\n")
        self.out = self.folder / "other"
        self.assertIn("S.NSS:4:13: error[E6107]: NameTable has a broken repeat count", self.refusal(source=session))

    def test_the_tiles_of_a_rom(self):
        rom = self.folder / "game.nes"
        tiles = bytes(4096 + 16) + bytes([0x80] + [0] * 7 + [0xC0] + [0] * 7) + bytes(4064)
        rom.write_bytes(b"NES\x1a\x01\x01\x04" + bytes(9) + b"\xff" * (512 + 16384) + tiles)
        self.succeed("art", "render", rom, "--master", self.master, "-o", self.png)
        self.assertEqual(read_png(self.png)[0][135:139], [MASTER[color] for color in (0x0F, 0x30, 0x10, 0x0F)])
        rom.write_bytes(b"NES\x1a\x01\x00" + bytes(16394))
        self.assertIn("CHR RAM", nespas("art", "render", rom, "-o", self.png).stderr)
