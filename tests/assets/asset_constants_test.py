"""Assets as constants, pixel for pixel on Nestopia."""
import json
import random

from support.games import BLACK, GameTest, blank, flat, library_only, paste
from support.pictures import COLORS, make_figure, make_screen, side_by_side
from support.product import ROOT

FLIPS = {"0": (1, 1), "nes.flip_x": (-1, 1), "nes.flip_y": (1, -1), "nes.flip_x or nes.flip_y": (-1, -1)}


def solid(color, width=8, height=8):
    return [[color] * width for _ in range(height)]


def dot(color):
    """A frame with a clear corner, so that its colour is not taken for the sheet's background."""
    return paste([[None] * 8 for _ in range(8)], solid(color, 7, 8), 1, 0)


class ScreenTest(GameTest):
    def test_a_few_lines_show_a_png(self):
        rows = make_screen(1)
        self.draw("title.png", rows)
        self.build("const Title = nes.screen('title.png');", "nes.show_screen(Title); nes.run")
        for picture in self.pictures(2):
            self.assert_shows(picture, rows)

    def test_screens_in_both_pattern_tables_change_whole(self):
        screens = [make_screen(2, tile_count=200), make_screen(3, tile_count=200), blank(0x21)]
        for number, rows in enumerate(screens):
            self.draw(f"{number}.png", rows)
        self.build("""const All: array[0..2] of nes.background_screen =
                        (nes.screen('0.png'), nes.screen('1.png'), nes.screen('2.png'));
                      var I: byte;""",
                   "nes.run; for I := 0 to 3 do begin nes.show_screen(All[I mod 3]); nes.wait_frames(2) end")
        shown = [picture for picture in self.pictures(20) if len(set(picture)) > 1 or picture[0] == 0x21]
        order = [[flat(rows) for rows in screens].index(picture) for picture in shown]
        self.assertEqual([n for at, n in enumerate(order) if order[at - 1:at] != [n]], [0, 1, 2, 0])
        self.assert_healthy(30)

    def test_text_on_empty_cells_keeps_to_the_screens_own_colours(self):
        self.draw("level.png", paste(blank(), [[0x09, 0x19, 0x29]], 0, 0))
        self.draw("stars.png", paste(blank(), [[0x00, 0x10, 0x30]], 0, 0))
        self.draw("coin.png", dot(0x29))
        self.build("const Level = nes.screen('level.png'); Stars = nes.screen('stars.png');",
                   "nes.set_scroll(0, 0); nes.draw_image(0, 0, nes.images('coin.png')[0]); nes.show_screen(Stars);"
                   "nes.print(0, 1, 'TEXT'); nes.run")
        self.assertEqual(set(self.pictures(2)[1]), {BLACK, 0x00, 0x10, 0x30})
        self.assertIn("Nothing wrong", self.succeed("doctor", self.source, "--frames", 5).stdout)

    def test_a_unit_names_files_beside_itself(self):
        (self.folder / "art").mkdir()
        (self.folder / "art" / "data.bin").write_bytes(bytes([7, 8, 250]))
        (self.folder / "art" / "list.inc").write_text("const Data = nes.binary('data.bin');")
        source = self.write("{$I art/list.inc} const Same = Data; var B: byte;",
                            "for B in Same do write(B, ' '); write(length(Data), ' ', Data[2])")
        self.assertEqual(self.succeed("run", source).stdout, "7 8 250 3 250")


class SheetTest(GameTest):
    def test_every_frame_and_flip_in_both_sizes(self):
        rng = random.Random(5)
        heroes = [make_figure(rng, 16, 32, COLORS[:5]) for _ in range(3)]
        coins = [make_figure(rng, 10, 12, COLORS[20:23]) for _ in range(3)]
        scene = make_screen(4, tile_count=100)
        for name, rows in ("hero", side_by_side(heroes)), ("coin", side_by_side(coins)), ("scene", scene):
            self.draw(f"{name}.png", rows)
        calls = "".join(f"nes.draw_sprite(Hero[I], 40 + I, {35 + 55 * n}, {flags});"
                        f"nes.draw_sprite(Coin[I], 250, {45 + 55 * n}, {flags});" for n, flags in enumerate(FLIPS))
        for size in "8x8", "8x16":
            self.build(f"""{{$sprites {size}}}
                       const Hero = nes.sprites('hero.png', 16, 32); Coin = nes.sprites('coin.png', 10, 12);
                       var I: byte;""",
                       f"""nes.show_screen(nes.screen('scene.png')); nes.run;
                       for I := 0 to high(Hero) do begin {calls} nes.wait_frame end; nes.wait_frame""")
            pictures = self.pictures(5)
            first = next(at for at, picture in enumerate(pictures) if picture != flat(scene))
            for frame in range(3):
                expected = [row[:] for row in scene]
                for n, (dx, dy) in enumerate(FLIPS.values()):
                    paste(expected, [row[::dx] for row in heroes[frame][::dy]], 32 + frame, 19 + 55 * n)
                    paste(expected, [row[::dx] for row in coins[frame][::dy]], 245, 39 + 55 * n)
                self.assert_shows(pictures[first + frame], expected)
            self.assert_shows(pictures[first + 3], scene)

    @library_only
    def test_nothing_wraps_round_an_edge(self):
        self.draw("dot.png", dot(0x16))
        places = [(-100, 50), (-4, 50), (258, 60), (260, 70), (356, 80), (50, -60), (50, 242), (60, 244), (70, 356),
                  (4, 5), (32767, -32768)]
        self.build("const Dot = nes.sprites('dot.png');",
                   "".join(f"nes.draw_sprite(Dot[0], {x}, {y});" for x, y in places) + "nes.run")
        expected = blank()
        for x, y in places:
            paste(expected, dot(0x16), x - 4, y - 4)
        self.assert_shows(self.pictures(3)[2], expected)

    @library_only
    def test_a_crowded_line_flickers_and_in_front_does_not(self):
        self.draw("dots.png", side_by_side([dot(0x16), dot(0x2A)]))
        self.build("""const Dots = nes.sprites('dots.png', 8, 8); var I: byte; Own: sprite;
                      procedure Update; begin
                        for I := 0 to 11 do nes.draw_sprite(Dots[0], 10 + I * 10, 100);
                        nes.draw_sprite(Dots[1], 200, 100, nes.in_front);
                        for I := 0 to 48 do nes.draw_sprite(Dots[0], 10 + I mod 7 * 10, 120 + I div 7 * 10);
                        nes.draw_sprite(Dots[1], 10, 120, nes.in_front)
                      end;""",
                   """Own := 40; nes.sprite_set_tile(Own, 255); nes.sprite_set_position(Own, 100, 9);
                      nes.sprite_show(Own); nes.on_update(Update); nes.run""")
        pictures = self.pictures(70)[3:]
        for picture in pictures:
            self.assertEqual((picture[100 * 256 + 200], picture[120 * 256 + 10]), (0x2A, 0x2A))
            self.assertNotEqual(picture[12 * 256 + 104], BLACK)
            self.assertEqual(sum(picture[100 * 256 + 10 + n * 10] == 0x16 for n in range(12)), 7)
            self.assertEqual(picture[116 * 256:].count(0x16), 48 * 56)
        for n in range(12):
            self.assertNotIn("0" * 6, "".join(str(int(each[100 * 256 + 10 + n * 10] == 0x16)) for each in pictures))

    @library_only
    def test_a_late_frame_shows_the_last_whole_list(self):
        self.draw("dot.png", dot(0x16))
        self.build("const Dot = nes.sprites('dot.png'); var X: byte; Mark: word;", """
                   nes.run;
                   for X := 10 to 14 do begin
                     nes.draw_sprite(Dot[0], X, 50);
                     Mark := nes.frame_count;
                     repeat until nes.frame_count <> Mark;
                     nes.draw_sprite(Dot[0], X, 90, nes.use_palette(0));
                     nes.wait_frame
                   end;
                   nes.print_number(0, 25, 0, 1);
                   if nes.late_frames = 5 then nes.fade_to(0, 2) else nes.wait_frame;
                   nes.wait_frames(5)""")
        lists = [flat(paste(paste(blank(), dot(0x16), x - 4, 46), dot(0x16), x - 4, 86))[:200 * 256]
                 for x in range(10, 15)]
        shown = [lists.index(picture[:200 * 256]) for picture in self.pictures(20) if 0x16 in picture]
        self.assertEqual(shown[:9], [0, 0, 1, 1, 2, 2, 3, 3, 4])
        self.assertGreater(len(shown), 16)

    def test_animations(self):
        self.draw("hero.png", side_by_side([dot(color) for color in COLORS[:3]]))
        frames = [{"frame": {"x": 8 * n, "y": 0, "w": 8, "h": 8}, "rotated": False, "trimmed": False,
                   "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8},
                   "duration": duration} for n, duration in enumerate((17, 33, 50))]
        tags = [{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"},
                {"name": "fall down", "from": 1, "to": 2, "direction": "reverse", "repeat": "1"}]
        (self.folder / "hero.json").write_text(
            json.dumps({"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}))
        source = self.write("""
            const Other = nes.sprites('hero.png', 8, 8); Hero = nes.sprites('hero.json');
              Back = nes.animation(Hero[2], Hero[0], 2, false);
            var State: nes.animation_state;
            procedure Play(Animation: nes.sprite_animation; Count: byte);
            begin
              for Count := Count downto 1 do write(ord(nes.animate(State, Animation)) - length(Other));
              write(State.Finished, ' ')
            end;""", """Play(Hero.Walk, 10); Play(Hero.Fall_Down, 5); Play(Hero.fall_down, 2);
                        nes.restart_animation(State); Play(Hero.fall_down, 1); Play(Back, 7)""")
        self.assertEqual(self.succeed("run", source).stdout,
                         "0112221101FALSE 22211FALSE 11TRUE 2FALSE 2211000TRUE ")

    def test_the_json_of_0_5_draws_as_its_metasprites_do(self):
        assets = ROOT / "tests" / "compat" / "assets"
        tiles = self.folder / "tiles.chr"
        tiles.write_bytes(random.Random(1).randbytes(8192))
        colors = "nes.set_sprite_palette(0, $0F, $11, $22, $33); nes.set_background_palette(0, $0F, $0F, $0F, $0F);"
        self.build("var Actor: metasprite;", colors + """nes.import_metasprite(hero);
                   Actor := nes.metasprite_create(hero.walk_0); nes.metasprite_set_position(Actor, 80, 90);
                   nes.metasprite_show(Actor); nes.run""", "--chr", tiles, "--metasprite", assets / "hero.json")
        expected = self.pictures(2)[1]
        self.assertIn(0x22, expected)
        self.build(f"const Man = nes.sprites('{assets}/hero.json'); var State: nes.animation_state;",
                   colors + "nes.draw_sprite(nes.animate(State, Man.walk), 80, 90); nes.run", "--chr", tiles)
        self.assertTrue(self.pictures(2)[1] == expected)


class FaultTest(GameTest):
    def test_a_fault_names_the_file_the_pixel_and_the_constant(self):
        self.draw("world.png", paste(blank(), [COLORS[:5]], 48, 16))
        self.assertRegex(self.refusal("const World = nes.screen('world.png');"),
                         r"(?s)world\.png: error\[E6103\]: \(48,16\).*game\.pas:2:15")

    def test_a_screen_that_leaves_text_no_room_says_how_much_to_reserve(self):
        rng = random.Random(1)
        self.draw("full.png", ([rng.choices(COLORS[:4], k=256) for _ in range(64)] * 4)[:240])
        self.assertIn("'--lossy --reserve 0-4'",
                      self.refusal("const Full = nes.screen('full.png');",
                                   "nes.show_screen(Full); nes.print(0, 0, 'HELLO'); nes.run"))

    def test_images_that_suit_no_screen_are_a_warning(self):
        self.draw("full.png", paste(blank(), side_by_side([[(COLORS[n:n + 3] * 6)[:16]] for n in (0, 3, 6, 9)]), 0, 0))
        self.draw("empty.png", blank())
        self.draw("door.png", solid(0x27, 16, 16))
        art = "const Full = nes.screen('full.png'); Door = nes.images('door.png');"
        body = "nes.show_screen(Full); nes.draw_image(0, 0, Door[0]); nes.run"
        self.assertRegex(self.refusal(art, body, "--werror"), r"W6104.*full.png has no room .*door.png")
        self.build(art, """nes.show_screen(Full); nes.show_screen(nes.screen('empty.png'));
                           nes.draw_image(0, 0, Door[0]); nes.run""")

    def test_mistakes(self):
        self.draw("dot.png", dot(0x16))
        self.draw("large.png", solid(0x16, 264, 64))
        (self.folder / "empty.bin").write_bytes(b"")
        (self.folder / "bad.json").write_text('{"format": 1}')
        dots = "const Dots = nes.sprites('dot.png');"
        for declarations, body, message in [
            ("const A = nes.screen('none.png');", "", "none.png.*cannot read"),
            ("const A = nes.binary('none.bin');", "", "none.bin.*cannot read"),
            ("const A = nes.binary('empty.bin');", "", "has 0 bytes"),
            ("const A = nes.font('empty.bin');", "", "empty.bin: error"),
            ("const A = nes.sprites('bad.json');", "", "bad.json: error"),
            ("const A = nes.screen('large.png');", "", "E6102"),
            ("const A = nes.images('dot.png', 3, 8);", "", "not whole images of 3x8"),
            ("const A = nes.images('large.png');", "", "larger than the screen"),
            ("const A = nes.images('large.png', 8, 8);", "", "264 images, and the limit is 256"),
            ("var S: string = 'a';", "nes.show_screen(nes.screen(S));", "not known until the program runs"),
            (dots, "nes.draw_sprite(Dots[1], 0, 0);", "has no element 1"),
            (dots, "nes.draw_sprite(0, 0, 0);", "cannot stand for a sprite_frame"),
            (dots, "nes.draw_image(0, 0, Dots[0]);", "expected background_image"),
            (dots + "const W = Dots.Walk;", "", "no animation called 'Walk'"),
            (dots, "Dots[0] := Dots[0];", "error"),
            ("{$sprites 16x16}", "", "no sprites of this size"),
            ("procedure P; begin nes.print(0, 0, 'a') end;", "nes.on_vblank(P);", "cannot run inside the NMI"),
        ]:
            with self.subTest(message):
                self.assertRegex(self.refusal(declarations, body + "nes.run"), message)
