"""BMP, GIF, Aseprite's files, those of NES Screen Tool and NEXXT, and the palettes that they are drawn with."""
import json
import random

from support.games import GameTest, blank, paste
from support.picture_files import (ase_cel, ase_layer, ase_link, ase_palette, ase_tags, ase_tilemap, ase_tileset,
                                   aseprite, bmp, gif, gif_frame, metasprite_bank, session, tile_bytes)
from support.pictures import (MASTER, make_figure, show_background, show_sprites, side_by_side, write_colors,
                              write_master, write_png)
from support.product import nespas

COLORS = [0x0F, 0x06, 0x16, 0x30, 0x0F, 0x09, 0x19, 0x29, 0x0F, 0x02, 0x12, 0x30, 0x0F, 0x04, 0x14, 0x24]
RGB = [MASTER[color] for color in COLORS]


def filled(width, height, value):
    return [[value] * width for _ in range(height)]


def noise(seed, width=8, height=8, values=range(4)):
    rng = random.Random(seed)
    return [rng.choices(values, k=width) for _ in range(height)]


def colored(rows, clear=None):
    return [[None if entry == clear else COLORS[entry] for entry in row] for row in rows]


def over(rows, front, left=0, top=0, clear=0):
    rows = [list(row) for row in rows]
    for y, row in enumerate(front, top):
        for x, entry in enumerate(row, left):
            if entry != clear and 0 <= y < len(rows) and 0 <= x < len(rows[0]):
                rows[y][x] = entry
    return rows


def cut_into_tiles(rows):
    return [[row[x:x + 8] for row in rows[y:y + 8]] for y in range(0, len(rows), 8) for x in range(0, len(rows[0]), 8)]


class FileTest(GameTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out" / "art"
        self.out.parent.mkdir()

    def convert(self, kind, name, content, *options):
        if content is not None:
            (self.folder / name).write_bytes(content)
        master = write_master(self.out.parent / "m.pal")
        return nespas("art", kind, self.folder / name, "--master", master, "-o", self.out, *options)

    def background(self, name, content, *options):
        result = self.convert("background", name, content, *options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return show_background(self.out)

    def frames(self, name, content, *options):
        result = self.convert("sprites", name, content, *options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return show_sprites(self.out)

    def listing(self):
        return json.loads(self.out.with_suffix(".sprites.json").read_text())

    def assert_refused(self, name, content, words):
        result = self.convert("sprites", name, content)
        self.assertEqual(result.returncode, 1)
        self.assertIn(words, result.stderr)

    def assert_every_cut_is_refused(self, name, content):
        for size in range(8, len(content) - 1, len(content) // 12):
            self.assert_refused(name, content[:size], "the file ends too soon")


class PictureTest(FileTest):
    def test_bmp_in_every_depth_keeps_its_pixels_and_palette_numbers(self):
        entries = side_by_side([noise(n, 16, 16, range(4 * n, 4 * n + 4)) for n in (2, 0, 3)] + [filled(8, 16, 0)])
        direct = [[RGB[entry] for entry in row] for row in entries]
        for content in (bmp(entries, 4, RGB), bmp(entries, 8, RGB, top_down=True, header_size=124),
                        bmp(direct, 24, gap=6), bmp([[(*rgb, 0) for rgb in row] for row in direct], 32)):
            self.assertTrue(self.background("a.bmp", content) == paste(blank(), colored(entries), 0, 0))
        self.background("a.bmp", bmp(entries, 4, RGB))
        self.assertEqual(list(self.out.with_suffix(".pal").read_bytes()), COLORS)
        two = noise(1, 13, 5, range(2))
        self.assertEqual(self.frames("a.bmp", bmp(two, 1, RGB[:2])), [colored(two, 0)])

    def test_the_backdrop_of_each_palette_is_transparent_in_a_sheet(self):
        entries = side_by_side([noise(1, 8, 8, range(4)), noise(2, 8, 8, range(4, 8))])
        expected = colored([[entry * (entry != 4) for entry in row] for row in entries], 0)
        self.assertEqual(self.frames("a.bmp", bmp(entries, 4, RGB)), [expected])

    def test_a_key_colour_is_transparent_though_the_figure_fills_the_first_corner(self):
        rows = [[RGB[2] if x + y < 6 else (255, 0, 255) for x in range(8)] for y in range(8)]
        self.assertEqual(self.frames("a.bmp", bmp(rows, 24)),
                         [[[0x16 if x + y < 6 else None for x in range(8)] for y in range(8)]])
        framed = over(filled(8, 8, 1), filled(4, 4, 0), 2, 2, None)
        self.assertIn("warning[W6105]", self.convert("sprites", "a.bmp", bmp(framed, 4, RGB[:4])).stderr)

    def test_a_faulty_bmp(self):
        good = bmp(noise(1, 16, 16), 4, RGB)
        self.assert_every_cut_is_refused("a.bmp", good)
        self.assert_refused("a.bmp", good[:30] + b"\2" + good[31:], "compressed with RLE")
        self.assert_refused("a.bmp", good[:18] + b"\0\0\0\x7f" + good[22:], "the limit is 32768 pixels a side")
        self.assert_refused("a.bmp", bmp(filled(8, 8, 9), 4, RGB[:4]), "a colour that its palette does not have")

    def test_the_frames_of_a_gif_are_drawn_over_each_other_as_it_says(self):
        first, patch = noise(1, 16, 16), noise(2, 6, 5)
        content = gif(16, 16, RGB[:4], gif_frame(first, clear=0, hundredths=25, interlaced=True),
                      gif_frame(patch, 3, 4, clear=0, disposal=3, hundredths=0),
                      gif_frame(patch, 12, 9, clear=0, disposal=2, hundredths=5),
                      gif_frame([[1]], palette=[RGB[0], RGB[3]]))
        last = over(over(first, filled(6, 5, 0), 12, 9, None), [[3]])
        expected = [first, over(first, patch, 3, 4), over(first, patch, 12, 9), last]
        self.assertEqual(self.frames("a.gif", content), [colored(rows, 0) for rows in expected])
        self.assertEqual([frame["ticks"] for frame in self.listing()["frames"]], [15, 6, 3, 6])
        self.assertEqual(self.listing()["animations"], [{"name": "All", "frames": [0, 1, 2, 3], "rounds": 0}])
        self.assertTrue(self.background("a.gif", content) == paste(blank(), colored(first), 0, 0))
        self.assert_every_cut_is_refused("a.gif", content)
        self.assert_refused("a.gif", gif(60000, 60000, RGB, gif_frame([[1]])), "the picture is 60000x60000")

    def test_aseprite_layers_links_tags_and_durations(self):
        body, hat, sketch = noise(1, 12, 12), noise(2, 8, 4), filled(16, 16, 3)
        layers = [ase_layer("Body"), ase_layer("Off", flags=0, kind=1), ase_layer("In it", level=1),
                  ase_layer("Reference", flags=65), ase_layer("On", kind=1), ase_layer("Hat", level=1)]
        tags = ase_tags(("Walk", 0, 2, 2, 0), ("走る", 1, 2, 1, 3))
        empty = filled(16, 16, 0)
        expected = [over(over(empty, body, 2, 3), hat, -2, 1), over(empty, body, 2, 3),
                    over(over(empty, hat, 4, 4), body, 6, 6)]
        for depth, pixel in (8, lambda entry: entry), (32, lambda entry: (*RGB[entry], 255 * bool(entry))):
            def cel(layer, rows, **place):
                return ase_cel(layer, [[pixel(entry) for entry in row] for row in rows], **place)
            content = aseprite(16, 16, depth, [
                (100, [ase_palette(RGB, depth == 8), *layers, tags, cel(5, hat, x=-2, y=1), cel(0, body, x=2, y=3),
                       cel(2, sketch), cel(3, sketch)]),
                (250, [ase_link(0, 0, x=2, y=3)]),
                (50, [cel(0, body, x=6, y=6, z=5), cel(5, hat, x=4, y=4)])])
            self.assertEqual(self.frames("a.aseprite", content), [colored(rows, 0) for rows in expected])
        self.assertEqual([frame["ticks"] for frame in self.listing()["frames"]], [6, 15, 3])
        self.assertEqual(self.listing()["animations"], [{"name": "Walk", "frames": [0, 1, 2, 1], "rounds": 0},
                                                        {"name": "走る", "frames": [2, 1], "rounds": 3}])
        self.assertIn("it has Walk, ['走る']", self.refusal("const A = nes.sprites('a.aseprite'); Run = A.Run;"))
        self.build("const A = nes.sprites('a.aseprite'); Run = A['走る'];", "nes.run")
        self.assert_every_cut_is_refused("a.aseprite", content)
        self.assertIn("has frames of its own", self.convert("sprites", "a.aseprite", content, "--frame", "8x8").stderr)

    def test_aseprite_tilemaps_and_a_background_layer(self):
        tile = noise(1)
        flips = [tile, [row[::-1] for row in tile], tile[::-1], [list(row) for row in zip(*tile)], filled(8, 8, 0)]
        content = aseprite(40, 8, 8, [(100, [
            ase_palette(RGB), ase_tileset([filled(8, 8, 2), tile]), ase_layer(flags=9), ase_layer(kind=2),
            ase_cel(0, filled(40, 8, 2)), ase_tilemap(1, [[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]])])], clear=2)
        expected = side_by_side(flips[:4] + [filled(8, 8, 2)])
        self.assertTrue(self.background("a.ase", content) == paste(blank(), colored(expected), 0, 0))

    def test_aseprite_opacity_and_blend_modes(self):
        def two_layers(**upper):
            return aseprite(8, 8, 32, [(100, [
                ase_layer(), ase_layer("Glow", **upper), ase_cel(0, filled(8, 8, (*RGB[1], 255))),
                ase_cel(1, filled(8, 8, (*RGB[3], 255)))])])
        self.assertEqual(self.frames("a.ase", two_layers(opacity=1)), [filled(8, 8, 0x06)])
        self.assert_refused("a.ase", two_layers(blend=1), "'Glow' has a blend mode")

    def test_each_frame_of_an_animation_is_an_image(self):
        self.succeed("color", "palette", "-o", self.folder / "nes.pal")
        table = (self.folder / "nes.pal").read_bytes()
        frames = [noise(n, 16, 16) for n in range(3)]
        (self.folder / "a.gif").write_bytes(gif(16, 16, [table[3 * color:][:3] for color in COLORS[:4]],
                                                *map(gif_frame, frames)))
        self.build("const A = nes.images('a.gif');", "nes.draw_image(4, 6, A[high(A)]); nes.run")
        self.assert_shows(self.pictures(2)[1], paste(blank(), colored(frames[2]), 32, 48))

    def test_other_formats_are_named(self):
        self.assert_refused("a.bmp", b"8BPS\0\1", "this is a Photoshop document")
        self.assert_refused("a.kra", b"PK\3\4", "this is a Krita document")


class ExportTest(FileTest):
    def export(self, items, **meta):
        write_colors(self.folder / "h.png", side_by_side([colored(rows, 0) for _, rows in items]))
        frames = {name: {"frame": {"x": 8 * at, "y": 0, "w": 8, "h": 8}} for at, (name, _) in enumerate(items)}
        return json.dumps({"frames": frames, "meta": {"image": "h.png", **meta}}).encode()

    def test_split_layers_are_joined(self):
        tiles = [noise(n) for n in range(4)]
        expected = [colored(over(tiles[n], tiles[n + 2]), 0) for n in range(2)]
        listed = {"layers": [{"name": "Body"}, {"name": "Body 2"}]}
        for pattern, meta in (("h ({}) {}.aseprite", {}), ("h ({}) {}.aseprite", listed), ("{}-{}", listed)):
            items = [(pattern.format(("Body", "Body 2")[n // 2], n % 2), tiles[n]) for n in range(4)]
            self.assertEqual(self.frames("h.json", self.export(items, **meta)), expected)

    def test_split_tags_follow_their_frames(self):
        items = [(f"h #{tag} {n}.aseprite", noise(n)) for tag, count in (("Run", 3), ("Hit", 2)) for n in range(count)]
        self.frames("h.json", self.export(items, frameTags=[{"name": "Run", "from": 1, "to": 3},
                                                            {"name": "Hit", "from": 2, "to": 3}]))
        self.assertEqual([each["frames"] for each in self.listing()["animations"]], [[0, 1, 2], [3, 4]])

    def test_a_sheet_of_two_drawings_is_refused_if_it_has_tags(self):
        items = [(f"{title} {n}.aseprite", noise(n)) for title in "ab" for n in range(2)]
        self.assert_refused("h.json", self.export(items, frameTags=[{"name": "Run", "from": 0, "to": 1}]),
                            "'b 0.aseprite' counts the frames again")


FIGURE = [[slot or 0 for slot in row] for row in make_figure(random.Random(5), 16, 16, [1, 2, 3])]
DISC = [[3 * ((x - 7.5) ** 2 + (y - 7.5) ** 2 < 45) for x in range(16)] for y in range(16)]
SQUARE = [(0, 0, 1, 0), (8, 0, 2, 0), (0, 8, 3, 0), (8, 8, 4, 0)]
EMPTY = filled(8, 8, 0)
SCENERY = [EMPTY] + [noise(n, values=(1, 2, 3)) for n in range(40)]


class ScreenToolTest(FileTest):
    def test_metasprites_take_the_tileset_that_makes_figures(self):
        sprites = [EMPTY] + cut_into_tiles(DISC)
        for tilesets in [SCENERY, sprites], [sprites, SCENERY], [SCENERY, [], [], sprites]:
            for on_show in 0, 4096:
                content = session(tilesets, COLORS, [SQUARE], VarBankActive=on_show)
                self.assertEqual(self.frames("s.nss", content), [colored(DISC, 0)])
        self.assertEqual(self.frames("s.nss", None, "--bank", 0)[0][:8], colored(side_by_side(SCENERY[1:3])))

    def test_two_tilesets_that_both_make_figures_are_a_warning(self):
        smaller = [[slot * (1 < x < 14) for x, slot in enumerate(row)] for row in DISC]
        content = session([[EMPTY] + cut_into_tiles(rows) for rows in (DISC, smaller)], COLORS, [SQUARE])
        self.assertIn("set B suits them about as well", self.convert("sprites", "s.nss", content).stderr)
        self.build("const A = nes.sprites('s.nss', 'B');", "nes.run; nes.draw_sprite(A[0], 50, 60); nes.wait_frame")
        self.assert_shows(self.pictures(3)[2], paste(blank(), colored(smaller, 0), 50, 60))

    def test_the_artists_own_sprites_are_kept_with_their_order_and_priority(self):
        rng = random.Random(1)
        tiles = [noise(n) for n in range(16)]
        figures = [[(rng.randrange(12), rng.randrange(12), rng.randrange(16), rng.randrange(256) & 0xE3)
                    for _ in range(4)] for _ in range(120)]
        frames = self.frames("s.nss", session([tiles], COLORS, figures))
        for figure, frame, listed in zip(figures, frames, self.listing()["frames"]):
            expected = filled(19, 19, 0)
            for x, y, tile, attributes in figure[::-1]:
                rows = [[slot and attributes % 4 * 4 + slot for slot in row[::-1 if attributes & 0x40 else 1]]
                        for row in tiles[tile]]
                expected = over(expected, rows[::-1 if attributes & 0x80 else 1], x, y)
            self.assertEqual(frame, colored(expected, 0))
            self.assertEqual([sprite["attributes"] & 0x20 for sprite in listed["sprites"]],
                             [sprite[3] & 0x20 for sprite in figure])

    def test_a_bank_of_metasprites_in_both_sizes(self):
        tiles = cut_into_tiles(FIGURE)
        (self.folder / "game.pal").write_bytes(bytes(COLORS))
        for order, figure in ((0, 1, 2, 3), [(x, y, tile + 1, 0) for x, y, tile, _ in SQUARE]), \
                ((0, 2, 1, 3), [(0, 0, 2, 0), (8, 0, 4, 0)]):
            (self.folder / "game.chr").write_bytes(bytes(32) + b"".join(tile_bytes(tiles[n]) for n in order))
            for size in "8x8", "8x16":
                self.assertEqual(self.frames("a.msb", b"@@" + metasprite_bank([figure]), "--size", size),
                                 [colored(FIGURE, 0)])
        self.assert_refused("a.msb", bytes(100), "a bank of metasprites has 65538 bytes")

    def shown(self, names, colors=COLORS):
        return [[colors[slot] for name in names[y // 8 * 32:][:32] for slot in SCENERY[name][y % 8]]
                for y in range(240)]

    def test_nametables_find_their_tiles_and_palettes(self):
        names = bytes(random.Random(1).choices(range(12), k=960))
        expected = self.shown(names)
        (self.folder / "other.nss").write_bytes(session([[noise(99)] * 12], COLORS))
        (self.folder / "origin.nss").write_bytes(session([SCENERY], COLORS, names=names))
        self.assertTrue(self.background("title.nam", names) == expected)
        (self.folder / "origin.nss").unlink()
        (self.folder / "game.chr").write_bytes(b"".join(map(tile_bytes, SCENERY)))
        (self.folder / "GAME.PAL").write_bytes(bytes(COLORS))
        self.assertTrue(self.background("title.nam", b"\xff" + names + b"\xff\0") == expected)
        self.assertTrue(self.background("title.mrle", b"\xff" + names + b"\0\xff\x3f\xff\0\x20\0\x1e\0") == expected)
        (self.folder / "more.chr").write_bytes(bytes(4096) + b"".join(map(tile_bytes, SCENERY)))
        self.assertIn("they may be in", self.convert("background", "title.nam", None).stderr)
        (self.folder / "sets.nss").write_bytes(session([[]], COLORS + COLORS[4:] + COLORS[:4]))
        self.build("const A = nes.screen('title.nam', 'more.chr#B', 'sets.nss#B');", "nes.show_screen(A); nes.run")
        self.assert_shows(self.pictures(2)[1], self.shown(names, COLORS[4:]))

    def test_a_nametable_saved_with_the_sprites_on_show(self):
        hills = [[(x * x + 3 * y * y + x * y) // 500 % 4 for x in range(64)] for y in range(40)]
        names = bytes(y % 5 * 8 + x % 8 for y in range(30) for x in range(32))
        picture = self.background("s.nss", session([cut_into_tiles(hills), SCENERY[1:21] * 2], COLORS, names=names,
                                                   VarBankActive=4096))
        self.assertEqual([row[:64] for row in picture[:40]], colored(hills))

    def test_a_tileset_that_nexxt_has_rearranged(self):
        names = bytes([0, 1]) * 480
        content = session([SCENERY[:1], SCENERY], COLORS, names=names, **{"32_BankViewTable": "0000000000001020[ff]"})
        self.assertTrue(self.background("s.nss", content) == self.shown(bytes([0, 3]) * 480))


class PaletteTest(FileTest):
    def test_the_palettes_of_the_editors_keep_their_hues_beside_a_stray_colour(self):
        for name, colors in {"NES Screen Tool": {0x007700: 0x1A, 0x636000: 0x18, 0xEFE391: 0x38},
                             "Aseprite": {0x49AA10: 0x1A, 0xEBD320: 0x28, 0x4192C3: 0x1C}}.items():
            for stray in [], [0xE070F0]:
                with self.subTest(name, stray=stray):
                    bars = [tuple(rgb.to_bytes(3)) for rgb in [*colors, *stray]]
                    write_png(self.folder / "a.png", [[rgb for rgb in bars for _ in range(16)]] * 16)
                    self.succeed("art", "background", self.folder / "a.png", "-o", self.out)
                    self.assertEqual(show_background(self.out)[0][:48:16], list(colors.values()))
