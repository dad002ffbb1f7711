"""The colours that a window gets in a scene, and the sprites that meet it."""
import random

from support.film import film_ours
from support.games import library_only
from support.pictures import draw_tiles
from support.worlds import World
from text.window_model import FIGURE_COLOR, STEP_ADDRESS, WindowTest, step_of

STEP = f"""var Step: word absolute {STEP_ADDRESS};
    procedure Check; begin nes.wait_frames(2); inc(Step); nes.wait_frames(1) end;"""
HELLO = "nes.open_window(2, 20, 28, 8); nes.window_print(0, 0, 'Hello'); Check; nes.close_window;"
MEADOW = [[0x1A, 0x0A, 0x19, 0x2A], [0x1A, 0x17, 0x27, 0x28], [0x1A, 0x11, 0x21, 0x12], [0x1A, 0x07, 0x16, 0x37]]
SNOW = [[0x30, 0x31, 0x21, 0x32], [0x30, 0x10, 0x3C, 0x2C], [0x30, 0x02, 0x22, 0x34], [0x30, 0x36, 0x26, 0x38]]


def scene(palettes):
    rng = random.Random(1)
    tiles = [rng.choices(range(4), (5, 1, 1, 1), k=64) for _ in range(12)]
    return draw_tiles([(palettes[cell % len(palettes)], rng.choices(tiles, k=4)) for cell in range(240)])


@library_only
class LooksTest(WindowTest):
    def checks(self, declarations, body):
        self.build(declarations + STEP, body)
        frames = reversed(list(film_ours(self.source.with_suffix(".nes"), 130)))
        return [colors for step, colors in sorted({step_of(frame): frame.colors for frame in frames}.items()) if step]

    def paper_and_ink(self, colors):
        paper = colors[256 * 200 + 128]
        ink, = {color for y in range(168, 176) for color in colors[256 * y + 24:][:40]} - {paper}
        return paper, ink

    def test_each_scene_gives_its_clearest_colours_and_keeps_its_own(self):
        scenes = {"meadow": scene(MEADOW), "snow": scene(SNOW), "field": scene(MEADOW[:3])}
        for name, rows in scenes.items():
            self.draw(name + ".png", rows)
        declarations = "const " + "".join(f"{name} = nes.screen('{name}.png');" for name in scenes)
        body = "nes.run;" + "".join(f"nes.show_screen({name}); {HELLO}" for name in scenes)
        for board in "mmc3", "unrom512", "nrom":
            shown = self.checks(f"{{$board {board}}}" + declarations, body)
            meadow, snow, field = map(self.paper_and_ink, shown)
            self.assertEqual((meadow, field), ((0x07, 0x37), (0x0F, 0x30)), board)
            self.assertIn(snow, [(0x02, 0x30), (0x02, 0x34)])
            for colors, rows in zip(shown, scenes.values()):
                self.assertEqual(colors[:256 * 160], bytes(sum(rows[:160], [])))

    def test_colours_that_the_program_sets_or_cycles_are_avoided(self):
        pale = "nes.set_background_palette({}, $30, $31, $32, $33);"
        shown = self.checks("", f"""{HELLO.replace("Check; nes.close_window;", "nes.run; Check; nes.close_window;")}
                            {"".join(map(pale.format, (0, 2, 3)))} nes.set_background_palette(1, $30, $26, $16, $06);
                            {HELLO}""")
        self.assertEqual(list(map(self.paper_and_ink, shown)), [(0x0F, 0x30), (0x30, 0x06)])
        dim = "".join(f"nes.set_background_palette({number}, $0F, $11, $11, $11);" for number in (0, 2, 3))
        shown, = self.checks("", f"{dim} nes.set_background_palette(1, $0F, $01, $21, $30); nes.run; {HELLO}")
        self.assertEqual(self.paper_and_ink(shown), (0x0F, 0x30))
        self.draw_screen(World(1, 16, 15).ground)
        shown, = self.checks("const Scene = nes.screen('screen.png');",
                             f"nes.show_screen(Scene); nes.cycle_colors(1, 3, 1); nes.run; {HELLO}")
        self.assertEqual(self.paper_and_ink(shown), (0x02, 0x32))

    def test_sprites_are_hidden_unless_drawn_for_the_window_and_come_back(self):
        def figure_pixels(colors):
            return [sum(colors[256 * y + x:][:16].count(FIGURE_COLOR) for y in range(top, top + 16))
                    for x, top in ((40, 72), (120, 40), (208, 72))]
        for size, at_edge in ("8x8", 128), ("8x16", 0):
            shown = self.checks(f"{{$sprites {size}}} const Figure = nes.sprites('figure.png', 16, 16);", """
                nes.run; nes.open_window(2, 6, 28, 10);
                nes.draw_sprite(Figure[0], nes.window_x + 24, nes.window_y + 24, nes.in_window);
                nes.draw_sprite(Figure[0], 128, 48); nes.draw_sprite(Figure[0], 216, 80); Check;
                nes.open_window(4, 8, 8, 6); Check; nes.close_window; Check; nes.close_window; Check;
                nes.open_window(2, 6, 10, 10); Check""")
            self.assertEqual(list(map(figure_pixels, shown)),
                             [[256, at_edge, 0], [0, at_edge, 0], [256, at_edge, 0], [0, 256, 256], [0, 256, 256]])

    def test_a_sprite_with_a_handle_can_move_beneath(self):
        shown = self.checks("", """nes.set_sprite_zero(100, 170, 1, 0); nes.set_sprite_palette(0, $0F, $27, $27, $27);
            nes.run; Check; nes.open_window(2, 20, 28, 8); Check; nes.sprite_set_position(0, 60, 180); Check;
            nes.close_window; Check""")
        places = [colors.find(FIGURE_COLOR) for colors in shown]
        self.assertEqual(places, [places[0], -1, -1, places[0] + 256 * 10 - 40])
        self.assertGreater(places[0], 0)
