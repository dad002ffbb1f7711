"""nespas color. The expected figures are those of Pally's decoder and of the boards' resistor values."""
import json
import random

from support.pictures import MASTER, read_png, write_colors, write_master, write_png
from support.product import ProductTest, nespas

POLEPOS_LEVELS = [0, 14, 31, 46, 67, 81, 98, 112, 143, 157, 174, 188, 209, 224, 241, 255]


class ColorTest(ProductTest):
    def report(self, *words):
        return json.loads(self.succeed("color", *words, "--json").stdout)

    def colors(self, *words):
        return [tuple(bytes.fromhex(text[1:])) for text in self.report(*words)["colors"]]

    def proms(self, *contents):
        paths = [self.folder / f"{number}.prom" for number in range(len(contents))]
        for path, content in zip(paths, contents):
            path.write_bytes(bytes(content))
        return ["--prom", *paths]

    def test_palettes_of_the_ppus(self):
        ntsc = self.report("palette", "--emphasis")["colors"]
        self.assertEqual([ntsc[n] for n in (0x00, 0x16, 0x21, 0x2A)], ["#626262", "#C23400", "#65A0FF", "#36F632"])
        for emphasis, gun in (1, 0), (2, 1), (4, 2):
            white = bytes.fromhex(ntsc[emphasis * 64 + 0x30][1:])
            self.assertEqual(white.index(max(white)), gun)
        self.assertEqual(self.colors("palette", "--ppu", "2C07"), self.colors("palette", "--hue", "-15"))
        self.assertEqual(self.colors("palette", "--skew", "-5")[0x20:0x30],
                         self.colors("palette", "--hue", "-5")[0x20:0x30])
        self.assertEqual(self.colors("palette", "--ppu", "2c03", "--emphasis")[0x01::256], [(0, 36, 146), (0, 36, 255)])

    def test_the_three_file_formats_agree(self):
        colors = self.colors("palette")
        for name in "a.pal", "a.gpl", "a.PNG":
            self.succeed("color", "palette", "-o", self.folder / name)
        self.assertEqual((self.folder / "a.pal").read_bytes(), bytes(value for rgb in colors for value in rgb))
        lines = (self.folder / "a.gpl").read_text().splitlines()
        self.assertEqual([tuple(map(int, line.split()[:3])) for line in lines[4:]], colors)
        self.assertEqual([pixel for row in read_png(self.folder / "a.PNG")[8::16] for pixel in row[8::16]], colors)

    def test_levels_of_the_built_in_boards(self):
        self.assertEqual([rgb[1] for rgb in self.colors("board", "polepos", *self.proms(*[range(256)] * 3))],
                         POLEPOS_LEVELS * 16)
        prom = self.proms([n % 8 | n // 8 << 6 for n in range(32)])
        for name, reds, blues in (("pacman", [0, 33, 71, 104, 151, 184, 222, 255], [0, 81, 174, 255]),
                                  ("galaxian", [0, 29, 62, 91, 133, 162, 195, 224], [0, 69, 148, 217])):
            self.assertEqual(self.colors("board", name, *prom), [(red, 0, blue) for blue in blues for red in reds])

    def test_the_census_accounts_for_every_entry(self):
        upper, lower, sprite, alpha = ([n % 42 for n in range(start, start + 16)] for start in range(0, 64, 16))
        table = upper + sprite + alpha * 2 + lower + sprite + alpha * 2 + [0] * 128
        proms = self.proms([n % 16 for n in table], [n // 16 for n in table], bytes(256))
        report = self.report("board", "polepos", *proms)
        self.assertEqual((report["distinct"], report["entries"]),
                         (42, {"blanked": 128, "in_copied_rows": 64, "unreachable": 2, "repeated": 20, "visible": 42}))

    def test_the_mixer_drives_every_address_line(self):
        rng, words, layers = random.Random(1), [], {}
        for name in "alpha", "sprite", "picture":
            layers[name] = [[rng.choice([15, rng.randrange(16)]) for _ in range(260)] for _ in range(244)]
            words += ["--layer", f"{name}={write_png(self.folder / name, layers[name], kind=0)}"]
        proms = self.proms([n % 16 for n in range(256)], [n // 16 for n in range(256)], bytes(256))
        self.succeed("color", "compose", "polepos", *proms, *words, "--top", 0, "-o", self.folder / "out.png")
        for y, row in enumerate(read_png(self.folder / "out.png")):
            for x, (red, green, _) in enumerate(row):
                alpha, sprite, picture = (layer[y][x] for layer in layers.values())
                is_blanked = x > 255 or not 16 <= y < 240
                self.assertEqual((POLEPOS_LEVELS.index(green), POLEPOS_LEVELS.index(red)),
                                 (8 * is_blanked + 4 * (y >= 128) + 2 * (alpha != 15) + (sprite != 15),
                                  alpha if alpha != 15 else sprite if sprite != 15 else picture))

    def test_porting_a_picture(self):
        picture = write_png(self.folder / "in.png", [[(0, 0, 0), (190, 50, 0), (190, 50, 0)]])
        output = self.folder / "out.png"
        report = self.report("port", picture, "-o", output)
        self.assertEqual([(row["nes"], row["count"]) for row in report["colors"]], [(0x0F, 1), (0x16, 2)])
        self.assertAlmostEqual(report["mean_error"], report["max_error"] * 2 / 3, delta=0.01)
        self.assertEqual(read_png(output)[0][1], (0xC2, 0x34, 0x00))
        write_colors(picture, [[None, 0x27]])
        self.report("port", picture, "--master", write_master(self.folder / "m"), "-o", output)
        self.assertEqual(read_png(output), [[None, MASTER[0x27]]])

    def test_a_board_file_as_windows_saves_it(self):
        board, prom = self.folder / "my.board", self.proms(range(0, 256, 8))
        board.write_text("\ufeffPROM p 32 # 82S123\r\nRed\tp.0=1000 P.1=470 p.2=220\r\n\r\n"
                         "green p.3=1000 p.4=470 p.5=220\r\nblue p.6=470 p.7=220")
        self.assertEqual(self.colors("board", board, *prom), self.colors("board", "pacman", *prom))

    def test_faults_name_their_place(self):
        board, prom = self.folder / "my.board", self.proms(bytes(32))
        for line, place in (("blue q.6=470", "4:6"), ("blue p.8=470", "4:8"), ("blue p.6=2.2k", "4:10"),
                            ("bleu", "4:1"), ("prom q 64", "4:8"), ("", "5:1"),
                            ("blue p.6=1\nlayer a clear 0 bit 4", "5:7"),
                            ("blue p.6=1\nlayer a\nsplit 9 bit 5", "6:13")):
            board.write_text(f"prom p 32\nred p.0=1000\ngreen p.3=1000\n{line}\n")
            result = nespas("color", "board", board, *prom)
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"my.board:{place}: error", result.stderr)
        board.write_text("JASC-PAL\n0100\n")
        for words, status, cause in ((["board", "polepos", *prom], 2, "3 PROMs"), (["board", "outrun"], 2, "outrun"),
                                     (["board", "pacman", "--prom", board], 1, "has 14 bytes"),
                                     (["port", "pacman", *prom, "--master", board], 1, "JASC")):
            result = nespas("color", *words)
            self.assertEqual(result.returncode, status)
            self.assertIn(cause, result.stderr)
