"""What a frame's work sets appears together, however late the program is."""
import ctypes
from unittest import mock

from support import retro
from support.figures import FILMS, FiguresTest
from support.games import BLACK, blank, library_only, paste
from support.nestopia import Machine, chunk
from support.worlds import World, WorldTest

WHITE, RED = 0x30, 0x16
ASSETS = """{$warnings off}
const Bars = nes.screen('bars.png'); Dot = nes.sprites('dot.png');
var Step, X, N: byte;

procedure Dawdle(Frames: byte);
var Last: word;
begin
  Last := nes.frame_count + Frames;
  repeat until nes.frame_count = Last;
end;
"""
# Late by 0, 1, 2, 3 and 4 frames in turn.
LATE_LOOP = "nes.run; repeat inc(X, 3); {first}; Dawdle(X mod 5); {second}; nes.wait_frame; Step := 1 until false"
DRAW = "nes.draw_sprite(Dot[0], 204 - X, 200)"


def place(picture, line, color=WHITE):
    return picture[line * 256:line * 256 + 256].find(color)


class WholeFrameTest(FiguresTest):
    def setUp(self):
        super().setUp()
        self.draw("bars.png", paste(blank(), [[WHITE] * 8] * 240, 200, 0))
        self.draw("dot.png", [[None] + [RED] * 7] + [[RED] * 8] * 7)

    def start(self, body, declarations="", setup="nes.show_screen(Bars);"):
        self.build(ASSETS + declarations, setup + body, "--emit", "mlb")

    def assert_together(self, lines):
        for film in FILMS:
            places = [[place(picture, 200, RED), *(place(picture, line) for line in lines)]
                      for _, picture in self.film(40, film)]
            self.assertEqual([each for each in places if len(set(each)) != 1], [], film.__name__)
            self.assertIn(len({each[0] for each in places}), range(12, 17))

    def test_the_scroll_and_the_sprites(self):
        for first, second in ("nes.set_scroll(X, 0)", DRAW), (DRAW, "nes.set_scroll(X, 0)"):
            self.start(LATE_LOOP.format(first=first, second=second))
            self.assert_together([50])

    @library_only
    def test_the_camera_and_its_edges(self):
        self.draw("wide.png", paste([[BLACK] * 768 for _ in range(240)], [[WHITE] * 8] * 240, 200, 0))
        self.start(LATE_LOOP.format(first="nes.set_camera(X, 0); if odd(X) then nes.fill_tiles(0, 0, 32, 6, 0)",
                                    second="nes.draw_sprite(Dot[0], 204 - nes.camera_x, 200)"),
                   setup="nes.show_map(nes.map('wide.png'));")
        for _, picture in self.film(40):
            self.assertEqual(place(picture, 200, RED), place(picture, 100))

    @library_only
    def test_handles_and_an_update_callback(self):
        self.start("nes.sprite_set_tile(0, 255); nes.sprite_show(0); nes.on_update(Update); nes.run", """
            procedure Update;
            begin
              inc(X, 3); nes.sprite_set_position(0, 200 - X, 196); Dawdle(X mod 5); nes.set_scroll(X, 0);
              if X > 3 then Step := 1;
            end;""")
        self.assert_together([50])

    def test_a_split_and_a_band(self):
        for board in "nrom", "mmc3":
            self.start(LATE_LOOP.format(first="for N := 0 to 9 do Across[N] := X",
                                        second=f"for N := 10 to 19 do Across[N] := X; {DRAW}"), f"""{{$board {board}}}
                       var Across: array[0..19] of byte;
                       procedure Layer; begin nes.set_scroll(X, 0) end;
                       procedure Band; begin nes.scroll_lines(Across) end;""",
                       "nes.show_screen(Bars); nes.on_scanline(20, Layer); nes.on_scanline(40, Band);")
            self.assert_together([30, 40, 41, 45, 55, 100])

    @library_only
    def test_colours_and_the_vblank_callback_go_on(self):
        self.start("nes.run; nes.wait_frame; nes.wait_frame; Step := 1; X := 50; nes.start_fade(-4, 1); Dawdle(12)", """
            {$board mmc3}
            procedure Below; begin nes.set_scroll(X, 0); nes.set_background_palette(0, $0F, $30, $30, $30) end;""",
                   "nes.show_screen(Bars); nes.on_scanline(100, Below);")
        pictures = [picture for _, picture in self.film(7)]
        self.assertEqual([picture[150 * 256 + 200] for picture in pictures], [0x30, 0x20, 0x10, 0x00, *[BLACK] * 3])
        self.start(f"nes.on_vblank(Drift); nes.run; {DRAW}; nes.wait_frame; Step := 1; Dawdle(12)",
                   "procedure Drift; begin inc(N); nes.set_scroll(N, 0) end;")
        self.assertEqual(len({place(picture, 50) for _, picture in self.film(8)}), 8)

    @library_only
    def test_a_program_that_stops_waiting_shows_its_work(self):
        earlier = "nes.draw_sprite(Dot[0], 9, 9); nes.draw_sprite(Dot[0], 9, 99); nes.wait_frame;"
        for wait, frames in ("", 3), (earlier, 19):
            self.start(f"nes.run; {wait} X := 40; nes.set_scroll(X, 0); {DRAW}; repeat until false")
            picture = self.pictures(frames)[-1]
            self.assertEqual((place(picture, 50), place(picture, 200, RED), picture.count(RED)), (160, 160, 63))

    @library_only
    def test_the_picture_never_comes_on_before_its_sprites_are_sent(self):
        """A console forgets its sprites while the picture is off. Here they are spoilt in every such frame."""
        self.start(LATE_LOOP.format(first=f"nes.show_screen(Bars); {DRAW}", second=""))
        shown = 0
        with Machine(self.source.with_suffix(".nes")) as machine:
            machine.start()
            for _ in range(60):
                if not machine.mask() & 0x18:
                    state = bytearray(machine.state())
                    at = chunk(state, "PPU OAM") + 1
                    state[at:at + 256] = bytes([80, 255, 0, 80]) * 64
                    machine.lib.retro_unserialize(bytes(state), ctypes.c_size_t(len(state)))
                machine.step()
                shown += WHITE in machine.colors()
                self.assertEqual(place(machine.colors(), 84, RED), -1)
        self.assertGreater(shown, 20)

    @library_only
    def test_a_pad_in_the_famicoms_expansion_port_is_read(self):
        self.start("""nes.run; repeat nes.wait_frame;
                   nes.set_scroll(8 * ord(nes.controller_down(1, nes.button_a))
                     + 16 * ord(nes.controller_down(2, nes.button_up)), 0) until false""")
        with mock.patch.dict(retro.OPTIONS, {b"nestopia_select_adapter": b"famicom"}), \
                Machine(self.source.with_suffix(".nes")) as machine:
            for port in 2, 3:
                machine.lib.retro_set_controller_port_device(port, 257)
            machine.start()
            for _ in range(4):
                machine.pads = [set(), set(), {"a"}, {"up"}]
                machine.lib.retro_run()
            self.assertEqual(place(machine.colors(), 50), 176)


class SplitsOffTest(WorldTest, FiguresTest):
    def assert_view(self, picture, world, x, y, bar):
        for line in range(bar, min(240, len(world.lines) - y + bar)):
            self.assertTrue(picture[line * 256 + 12:line * 256 + 253] == world.lines[y + line - bar][x + 12:x + 253],
                            f"line {line} with the camera at {x}, {y} and a bar of {bar}")

    def test_the_map_fills_the_picture_and_the_bar_comes_back(self):
        for board, world, top in ("mmc3", World(1, 30, 60), 310), ("nrom", World(2, 30, 24), 90), \
                ("unrom", World(3, 30, 13), 0):
            with self.subTest(board=board):
                self.save(world)
                self.build(f"""{{$board {board}}} const World = nes.map('world.tmx'); var Step: byte;
                           procedure Below; begin nes.apply_camera end;
                           procedure Show(X, Y: integer);
                           begin nes.set_camera(X, Y); nes.wait_frames(30); inc(Step); nes.wait_frames(2) end;""",
                           f"""nes.on_scanline(32, Below); nes.show_map(World, 0, 0); nes.run;
                           nes.print(3, 1, 'SCORE'); nes.set_cell_palette(4, 1, 2); Show(20, {min(top, 200)});
                           nes.show_splits(false); Show(77, {top}); Show(200, {top + 40});
                           nes.show_splits(true); Show(100, {top + 40})""", "--emit", "mlb")
                pictures = dict(reversed(self.film(130)))
                last = len(world.lines) - 208
                for step, x, y, bar in (1, 20, min(top, 200), 32), (2, 77, top, 0), (3, 200, top + 40, 0), \
                        (4, 100, top + 40, 32):
                    self.assert_view(pictures[step], world, x, max(0, min(y, last - 32 + bar)), bar)
                self.assertGreater(len(set(pictures[1][:32 * 256])), 2)
                self.assert_same(pictures[4][:31 * 256], pictures[1][:31 * 256])
