"""Tiles, images and text through the update queue, against a model of the screen."""
import json
import random

from support.games import BLACK, GameTest, blank, library_only, paste
from support.pictures import side_by_side
from support.product import SANITIZED

WHITE = 0x30
PALETTES = [[BLACK, 0x01 + n, 0x15 + n, 0x29 + n] for n in range(4)]
LOAD_PALETTES = f"nes.load_palettes(0, [{', '.join(f'byte({color})' for each in PALETTES for color in each)}]);"


def noise(rng, colors, width=8, height=8):
    return [rng.choices(colors, k=width) for _ in range(height)]


class Model:
    """Two nametables under a scroll of whole tiles."""

    def __init__(self, patterns, is_vertical):
        self.patterns, self.is_vertical, self.scroll = patterns, is_vertical, (0, 0)
        self.tiles, self.palettes = {}, {}

    def place(self, x, y):
        x, y = x + self.scroll[0], y + self.scroll[1]
        return x // 32 if self.is_vertical else y // 30, x % 32, y % 30

    def put(self, x, y, tile):
        if x < 32 and y < 30:
            self.tiles[self.place(x, y)] = tile

    def paint(self, x, y, palette):
        table, x, y = self.place(x, y)
        self.palettes[table, x // 2, y // 2] = palette

    def picture(self):
        rows = [[] for _ in range(240)]
        for y in range(30):
            for table, column, row in (self.place(x, y) for x in range(32)):
                colors = PALETTES[self.palettes.get((table, column // 2, row // 2), 0)]
                for line, slots in enumerate(self.patterns[self.tiles.get((table, column, row), 0)]):
                    rows[y * 8 + line] += [colors[slot] for slot in slots]
        return rows


class QueueTest(GameTest):
    def give_tiles(self):
        rng = random.Random(0)
        patterns = [noise(rng, range(4)) for _ in range(256)]
        planes = bytes(sum((slot >> plane & 1) << 7 - x for x, slot in enumerate(row))
                       for pattern in patterns for plane in (0, 1) for row in pattern)
        (self.folder / "tiles.chr").write_bytes(planes.ljust(8192, b"\0"))
        return patterns

    def random_call(self, rng, model, scrolls):
        x, y, kind = rng.randrange(32), rng.randrange(30), rng.randrange(5 if scrolls else 4)
        tiles = list(rng.randbytes(rng.choice([1, 2, 15, 16, 17, 31, 32, 40])))
        x, y = (0, y) if rng.random() < 0.3 else (x, 0) if rng.random() < 0.3 else (x, y)
        if kind < 2:
            for step, tile in enumerate(tiles):
                model.put(x + step * (1 - kind), y + step * kind, tile)
            return f"nes.put_{['row', 'column'][kind]}({x}, {y}, {tiles});"
        if kind == 2:
            width, height = rng.randrange(40), rng.randrange(8)
            for step in range(width * height):
                model.put(x + step % width, y + step // width, tiles[0])
            return f"nes.fill_tiles({x}, {y}, {width}, {height}, {tiles[0]});"
        if kind == 3:
            model.paint(x, y, tiles[0] % 4)
            return f"nes.set_cell_palette({x}, {y}, {tiles[0] % 4});"
        model.scroll = x, y
        return f"nes.set_scroll({x * 8}, {y * 8});"

    def test_no_write_is_lost_and_no_nmi_passes_the_proof(self):
        patterns = self.give_tiles()
        for seed, (mirroring, scrolls, level) in enumerate(
                [("vertical", True, "2"), ("horizontal", True, "s"), ("vertical", False, "0")][:1 if SANITIZED else 3]):
            rng, model = random.Random(seed), Model(patterns, mirroring == "vertical")
            setup, play = ("\n".join(self.random_call(rng, model, scrolls) for _ in range(n)) for n in (15, 80))
            self.build("var Count: byte; procedure Blank; begin inc(Count) end;",
                       f"{LOAD_PALETTES} {setup} nes.on_vblank(Blank); nes.sprite_show(0); nes.sprite_hide(0);"
                       f"nes.run; {play}", "--chr", "tiles.chr", "--mirroring", mirroring, "-O", level)
            self.assert_shows(self.pictures(70)[-1], model.picture())
            self.assert_healthy(70)

    @library_only
    def test_128_tiles_a_frame_beside_sprites_and_every_palette(self):
        model = Model(self.give_tiles(), False)
        report = self.build("var Tile: byte;", f"""
            nes.sprite_show(0); nes.run;
            repeat
              inc(Tile);
              nes.set_color(Tile and 15 or 17, $0F);
              {LOAD_PALETTES} nes.load_palettes(16, [{'byte(15), ' * 15} byte(15)]);
              nes.sprite_set_y(0, 255);
              if nes.queue_room >= 128 then nes.fill_tiles(0, 5, 32, 4, Tile);
              nes.wait_frame
            until false""", "--chr", "tiles.chr")
        self.assertLessEqual(report["vblank"]["worst_cycles"], report["vblank"]["budget"])
        pictures = self.pictures(8)
        for tile, picture in enumerate(pictures[-4:], 5):
            for step in range(128):
                model.put(step % 32, 5 + step // 32, tile)
            self.assert_shows(picture, model.picture())
        self.assert_measured_within(report)

    def assert_measured_within(self, report):
        profile = json.loads(self.succeed("profile", self.source.with_suffix(".nes"), "--frames", 40, "--json").stdout)
        self.assertLessEqual(profile["vblank"]["worst_cycles"], report["vblank"]["worst_cycles"])
        return profile["vblank"]["worst_cycles"]

    def test_the_queue_gets_what_a_callback_leaves(self):
        self.give_tiles()
        for call in "put_row(0, I and 15, [I])", "fill_tiles(0, 0, 31, 9, I)", "fill_tiles(0, 0, 32, 9, I)":
            report = self.build("""var I: byte; Port: byte absolute $4018;
                                   procedure Blank; var J: byte; begin for J := 1 to 90 do Port := 0 end;""",
                                f"nes.on_vblank(Blank); nes.run; repeat inc(I); nes.{call} until false",
                                "--chr", "tiles.chr")
            self.assertEqual(report["vblank"]["worst_cycles"], report["vblank"]["budget"])
            self.assertGreater(self.assert_measured_within(report), 1900)

    @library_only
    def test_a_call_that_fits_in_a_frame_shows_whole(self):
        patterns = self.give_tiles()
        self.build("var I: byte;", LOAD_PALETTES + """nes.run;
                   for I := 0 to 7 do nes.fill_tiles(0, I * 3, 32, 3, 1)""", "--chr", "tiles.chr")
        first_line = bytes(PALETTES[0][slot] for slot in patterns[1][0]) * 32
        counts = {sum(picture[y * 2048:y * 2048 + 256] == first_line for y in range(30))
                  for picture in self.pictures(12)}
        self.assertEqual(counts - {0}, set(range(3, 25, 3)))

    def test_images_bring_their_palettes_and_keep_their_neighbours(self):
        rng = random.Random(3)
        scene = blank()
        for number in range(240):
            paste(scene, noise(random.Random(number % 4), PALETTES[number % 3], 16, 16), number % 16 * 16,
                  number // 16 * 16)
        images = [side_by_side([noise(rng, PALETTES[n], 16, 16), noise(rng, PALETTES[3 - n], 16, 16)]) for n in (0, 1)]
        self.draw("scene.png", scene)
        self.draw("images.png", images[0] + images[1])
        self.build("const Scene = nes.screen('scene.png'); Things = nes.images('images.png', 32, 16);", """
                   nes.show_screen(Scene); nes.draw_image(2, 2, Things[0]); nes.run;
                   nes.draw_image(30, 28, Things[1]); nes.draw_image(8, 6, Things[1]);
                   nes.wait_frame;
                   if nes.get_tile(8, 6) = nes.image_tile(Things[1]) then nes.fill_tiles(0, 0, 1, 1, 0)""")
        for rows, x, y in (images[0], 16, 16), (images[1], 240, 224), (images[1], 64, 48), ([[BLACK] * 8] * 8, 0, 0):
            paste(scene, rows, x, y)
        self.assert_shows(self.pictures(5)[-1], scene)


class TextTest(GameTest):
    def tile_count(self):
        rom = self.source.with_suffix(".nes").read_bytes()
        return len({rom[at:at + 16] for at in range(len(rom) - 8192, len(rom), 16)} - {bytes(16)})

    def test_text_and_numbers_in_a_font_of_ones_own(self):
        rng = random.Random(1)
        glyphs = [[[BLACK] * 8] * 8] + [noise(rng, [BLACK, WHITE]) for _ in range(63)]
        self.draw("font.png", side_by_side(glyphs))
        self.build("""const Own = nes.font('font.png');
                      var B: byte = 7; W: word = 65535; L: longword = 4294967295;
                        I: integer = -32768; Least: longint = low(longint); Edge: byte = 29;""", """
                   nes.set_font(Own); nes.print(1, 1, 'Hi  !'); nes.run;
                   nes.print(Edge, 2, 'EDGES'); nes.print(0, 3, ''); nes.print_number(0, 4, B, 3);
                   nes.print_number(0, 5, W, 7); nes.print_number(0, 6, L, 10); nes.print_number(0, 7, W, 2);
                   nes.print_number(0, 8, I, 7); nes.print_number(0, 9, Least, 10); nes.print_number(0, 10, B - 9, 3);
                   nes.print_number(0, 11, W + B, 6)""")
        expected = blank()
        for x, y, text in [(1, 1, "HI  !"), (29, 2, "EDG"), (0, 4, "007"), (0, 5, "0065535"), (0, 6, "4294967295"),
                           (0, 7, "35"), (0, 8, "-032768"), (0, 9, "-147483648"), (0, 10, "-02"), (0, 11, "065542")]:
            paste(expected, side_by_side([glyphs[ord(letter) - 32] for letter in text]), x * 8, y * 8)
        self.assert_shows(self.pictures(4)[-1], expected)
        self.assertEqual(self.tile_count(), len(set("HI!EDGS-0123456789")))

    def test_text_that_cannot_show_is_a_warning(self):
        self.assertIn("5 characters, and the row has room for 4",
                      self.refusal("", "nes.print(28, 0, 'EDGES'); nes.run", "--werror"))
        self.build("", "nes.print(27, 0, 'Edge~'); nes.run")

    def test_only_what_can_be_printed_takes_tiles(self):
        for declarations, text, count in [("", "'ABBA'", 2), ("var S: string = 'A';", "S", 1),
                                          ("", "chr(nes.frame_count)", 94),
                                          ("const Words: array[0..1] of string[3] = ('ON', 'OFF'); var I: byte = 1;",
                                           "Words[I]", 3)]:
            self.build(declarations, f"nes.print(0, 0, {text}); nes.run")
            self.assertEqual(self.tile_count(), count)

    @library_only
    def test_the_standard_font_comes_back(self):
        self.draw("font.png", side_by_side([[[BLACK] * 8] * 8, [[WHITE] * 8] * 8]))
        self.build("", """nes.print(0, 0, '!'); nes.set_font(nes.font('font.png')); nes.print(1, 0, '!');
                          nes.set_font(nes.standard_font); nes.print(2, 0, '!'); nes.run""")
        mark = [[WHITE if y not in (5, 7) and x in (2, 3) else BLACK for x in range(8)] for y in range(8)]
        self.assert_shows(self.pictures(1)[0], paste(blank(), side_by_side([mark, [[WHITE] * 8] * 8, mark]), 0, 0))
