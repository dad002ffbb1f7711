"""nespas art sprites."""
import json
import random

from support.pictures import (COLORS, MASTER, make_figure, read_png, show_sprites, side_by_side, write_colors,
                              write_master, write_png)
from support.product import SANITIZED, ProductTest, nespas


class SpritesTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.master = write_master(self.folder / "m.pal")
        self.png, self.out = self.folder / "in.png", self.folder / "out"

    def run_on(self, source, *options):
        return nespas("art", "sprites", source, "--master", self.master, "-o", self.out, "--json", *options)

    def listing(self):
        return json.loads(self.out.with_suffix(".sprites.json").read_text())

    def convert(self, frames, *options):
        write_colors(self.png, side_by_side(frames))
        result = self.run_on(self.png, "--frame", f"{len(frames[0][0])}x{len(frames[0])}", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(show_sprites(self.out) == frames)
        return json.loads(result.stdout) | {"messages": result.stderr}

    def test_random_sheets_draw_exactly_in_both_sizes(self):
        for seed in range(2, 4) if SANITIZED else range(24):
            rng = random.Random(seed)
            colors, width, height = rng.sample(COLORS, 1 + seed * 5 % 12), rng.randint(5, 32), rng.randint(5, 32)
            frames = [make_figure(rng, width, height, colors) for _ in range(4)]
            for size in "8x8", "8x16":
                with self.subTest(seed=seed, size=size):
                    self.convert(frames, "--size", size)
                    self.succeed("art", "render", self.out, "--master", self.master, "-o", self.png)
                    self.assertTrue(read_png(self.png) == [[None if color is None else MASTER[color] for color in row]
                                                           for row in side_by_side(frames)])

    def test_flipped_and_recoloured_frames_cost_no_tiles(self):
        figure = make_figure(random.Random(3), 24, 24, [0x01, 0x12, 0x23])
        swap = {None: None, 0x01: 0x38, 0x12: 0x06, 0x23: 0x17}
        others = [[row[::-1] for row in figure], figure[::-1], [[swap[color] for color in row] for row in figure]]
        for size in "8x8", "8x16":
            self.assertEqual(self.convert([figure, *others], "--size", size)["tiles"],
                             self.convert([figure], "--size", size)["tiles"])

    def test_sprites_leave_the_grid_to_save_a_line(self):
        slope = [[0x16 if 0 <= x - 3 - y // 8 * 5 < 8 else None for x in range(24)] for y in range(24)]
        report = self.convert([slope])
        self.assertEqual((report["most_on_a_line"], report["most_sprites"], report["tiles"]), (1, 3, 1))

    def test_a_layer_is_added_only_where_it_is_needed(self):
        body = [[(0x01, 0x11, 0x21)[(x + y) % 3] for x in range(16)] for y in range(16)]
        body[3][3:6] = [0x16, 0x27, 0x30]
        self.assertEqual(self.convert([body])["most_sprites"], 5)

    def test_tall_sprites_go_on_in_the_second_table(self):
        rng = random.Random(4)
        frames = [[rng.choices([0x01, 0x11, 0x21], k=16) for _ in range(16)] for _ in range(70)]
        self.assertEqual(self.convert(frames, "--size", "8x16")["tiles"], 280)
        self.assertIn("(1024,0): frame 64 is the first that finds no room",
                      self.run_on(self.png, "--frame", "16x16").stderr)

    def test_limits_of_the_hardware(self):
        self.assertIn("frame 0 has 9 sprites on one line", self.convert([[[0x16] * 72] * 8])["messages"])
        for rows, cause in ([COLORS[:13]], "13 colours"), ([[0x16] * 72] * 64, "64 sprites"):
            write_colors(self.png, rows)
            result = self.run_on(self.png, "--frame", f"{len(rows[0])}x{len(rows)}", "--clear", "none")
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)
        self.assertIn("not whole frames of 16x16", self.run_on(self.png, "--frame", "16x16").stderr)

    def test_a_scaled_sheet_with_a_key_colour(self):
        frame = [[None, 0x16], [0x27, None]]
        write_png(self.png, [[MASTER[color] if color else (255, 0, 255) for color in row for _ in range(3)]
                             for row in frame for _ in range(3)])
        self.assertEqual(self.run_on(self.png, "--frame", "2x2", "--scale", 3).returncode, 0)
        self.assertEqual(show_sprites(self.out), [frame])

    def test_an_aseprite_export_with_trimmed_frames_and_tags(self):
        write_colors(self.png, [[0x11, 0x12, 0x13]])
        frames = {f"hero {9 + n}.aseprite": {
            "frame": {"x": n, "y": 0, "w": 1, "h": 1}, "rotated": False, "trimmed": True, "duration": 50 + 100 * n,
            "spriteSourceSize": {"x": n, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 3, "h": 2}} for n in range(3)}
        tags = [{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"},
                {"name": 'Say "no"', "from": 1, "to": 2, "direction": "reverse", "repeat": "2"},
                {"name": "Nod", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}]
        export, meta = self.folder / "hero.json", {"image": "C:\\art\\in.png", "frameTags": tags}
        for form in frames, list(frames.values()):
            export.write_text("\ufeff" + json.dumps({"frames": form, "meta": meta}))
            self.assertEqual(self.run_on(export, "--clear", "none").returncode, 0)
            self.assertEqual([frame[1] for frame in show_sprites(self.out)],
                             [[0x11, None, None], [None, 0x12, None], [None, None, 0x13]])
            self.assertEqual([frame["ticks"] for frame in self.listing()["frames"]], [3, 9, 15])
            self.assertEqual([tuple(each.values()) for each in self.listing()["animations"]],
                             [("Walk", [0, 1, 2, 1], 0), ('Say "no"', [2, 1], 2), ("Nod", [2, 1, 0, 1, 2], 1)])
        for image in "sheets/in.png", f"../{self.folder.name}/in.png":
            export.write_text(json.dumps({"frames": frames, "meta": {"image": image}}))
            self.assertEqual(self.run_on(export, "--clear", "none").returncode, 0)
        gapped = {name.replace("11", "12"): frame for name, frame in frames.items()}
        for form in gapped, [{"filename": name, **frame} for name, frame in gapped.items()]:
            export.write_text(json.dumps({"frames": form, "meta": meta}))
            self.assertIn("frame 11 is missing", self.run_on(export).stderr)
        tags[0]["to"] = 3
        export.write_text(json.dumps({"frames": frames, "meta": meta}))
        self.assertIn("the tag 'Walk' does not lie within frames 0 to 2", self.run_on(export).stderr)
        export.write_text('{"frames":\n [,]}')
        self.assertIn("hero.json:2:3:", self.run_on(export).stderr)

    def test_the_metasprites_of_a_session(self):
        session = self.folder / "s.nss"
        session.write_text("NSTssTXT\nPalette=0f0010300f162738[39]\nCHRMain=00[10]8000[7]c000[1fe7]\n"
                           "MetaSprites=3c01413cff[fffc]\nMetaSprite0=Coin\n")
        self.assertEqual(self.run_on(session).returncode, 0)
        self.assertEqual(show_sprites(self.out)[0][0], [None] * 6 + [0x27, 0x38])
        self.assertEqual((self.listing()["anchor_x"], self.listing()["animations"][0]["name"]), (4, "Coin"))
