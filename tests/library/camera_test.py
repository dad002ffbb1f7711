"""Random walks of the camera on Nestopia. Every frame must show the map's own pixels, apart from the seams that
docs/maps.md describes. WALKS=N makes each walk N times as long."""
import json
import os
import struct
import unittest

from support.games import blank, flat, paste
from support.nestopia import Machine, read_labels
from support.product import SANITIZED
from support.worlds import BACKDROP, SHEET, World, WorldTest

FRAMES = 120 * int(os.environ.get("WALKS", 1))
not_when_sanitized = unittest.skipIf(SANITIZED, "the sanitizers see the same code in other tests")
# Half of its legs go at full speed on both axes. Each frame also fills the rest of VBlank as a game would.
WALKER = """
const World = nes.map('world.tmx'); Ball = nes.sprites('ball.png');
var
  State: record X, Y, WantedX, WantedY, CoinX, CoinY, IsCoinThere, Late, IsWaiting: integer end;
  SpeedX, SpeedY: shortint;
  Steps: byte;

function Speed(IsFull: boolean): shortint;
begin
  if IsFull then Speed := 16 * nes.random(2) - 8 else Speed := nes.random(17) - 8;
end;

procedure Walk;
var
  IsFull: boolean;
begin
  if Steps = 0 then
  begin
    IsFull := nes.random(2) = 0;
    SpeedX := Speed(IsFull);
    SpeedY := Speed(IsFull);
    Steps := 1 + nes.random(50);
  end;
  dec(Steps);
  State.WantedX := nes.camera_x + SpeedX;
  State.WantedY := nes.camera_y + SpeedY;
  nes.set_camera(State.WantedX, State.WantedY);
end;

{ Mostly at the screen's edges, where rows and columns are on their way. }
procedure ChangeCell;
begin
  State.CoinX := nes.camera_x + nes.random(20) * 16 - 32;
  State.CoinY := nes.camera_y + nes.random(19) * 16 - 32;
  case nes.random(5) of
    0: State.CoinX := nes.camera_x + 7;
    1: State.CoinX := nes.camera_x + 255;
    2: State.CoinY := nes.camera_y;
    3: State.CoinY := nes.camera_y + 239 - Bar;
  end;
  State.IsCoinThere := nes.random(2);
  if State.IsCoinThere = 1 then nes.restore_cell(State.CoinX, State.CoinY)
  else nes.remove_cell(State.CoinX, State.CoinY);
end;

procedure Finish;
var
  Palette: byte;
begin
  nes.draw_sprite(Ball[0], -50, 0);
  for Palette := 0 to 7 do nes.set_color(4 * Palette + 1, nes.get_color(4 * Palette + 1));
  State.X := nes.camera_x;
  State.Y := nes.camera_y;
  State.Late := nes.late_frames;
  State.IsWaiting := 1;
  nes.wait_frame;
  State.IsWaiting := 0;
end;
"""


class CameraTest(WorldTest):
    def start(self, world, *flags, bar=0, step="Walk", setup="", head="", is_below=False):
        self.save(world)
        self.draw("ball.png", [[0x16] * 8] * 8)
        split = f"procedure Below; begin nes.apply_{'bar' if is_below else 'camera'} end;" if bar else ""
        self.map_top, line = (0, 240 - bar) if is_below else (bar, bar)
        self.report = self.build(
            f"{{$warnings off}} {head} const Bar = {bar};{WALKER}{split}",
            f"{f'nes.on_scanline({line}, Below);' if bar else ''} nes.show_map(World, 77, 123); {setup} nes.run;"
            f"repeat {step}; Finish until false", "--emit", "mlb", *flags)
        self.is_vertical = bool(self.source.with_suffix(".nes").read_bytes()[6] & 1)

    def frames(self, count=FRAMES):
        """Each picture that the program waited for, with the state that it had then."""
        address = read_labels(self.source.with_suffix(".mlb"))["State"]
        with Machine(self.source.with_suffix(".nes")) as machine:
            machine.start()
            for _ in range(count):
                *state, is_waiting = struct.unpack_from("<9h", machine.ram(), address)
                machine.step()
                if is_waiting:
                    yield machine.colors(), state

    def assert_view(self, picture, world, x, y, bar=0):
        scrolls_across, scrolls_down = world.columns > 16, world.rows * 16 > 240 - bar
        top, bottom, left, right = self.map_top, self.map_top + 240 - bar, 0, 256
        if self.is_vertical and scrolls_down and y % 16:
            top, bottom = 8, 232
        if not self.is_vertical and scrolls_across:
            left, right = (12, 253) if x % 16 else (8, 256)
            self.assertEqual({picture[line * 256 + 7] for line in range(240)}, {BACKDROP})
        for line in range(top, bottom):
            expected = world.lines[y + line - self.map_top][x + left:x + right]
            if picture[line * 256 + left:line * 256 + right] != expected:
                self.fail(f"line {line} is wrong with the camera at {x}, {y}")

    def walk(self, world, *flags, bar=0, is_vertical):
        self.start(world, *flags, bar=bar)
        self.assertEqual(self.is_vertical, is_vertical)
        places, lags = set(), 0
        for picture, (x, y, wanted_x, wanted_y, *_, late) in self.frames():
            wanted = max(0, min(wanted_x, world.columns * 16 - 256)), max(0, min(wanted_y, world.rows * 16 - 240 + bar))
            lags += (x, y) != wanted
            self.assertEqual(late, 0)
            self.assert_view(picture, world, x, y, bar)
            places.add((x, y))
        self.assertGreater(len(places), 20)
        # Only a frame that also puts back a row of the bar may lack room for both axes.
        self.assertLessEqual(lags, FRAMES // 12 if bar else 0)
        self.assert_healthy(FRAMES)

    @not_when_sanitized
    def test_edges_take_no_longer_than_they_are_charged(self):
        """Tiles fill what the edges leave of the queue, so an edge that is counted too cheap overruns the proof."""
        cases = [("-O2", 0), ("-O2", 32), ("-Os", 0), ("-Os", 32), ("-O0", 0)]
        for level, bar in cases:
            self.start(World(17, 40, 60), level, bar=bar, step="""Walk;
                       while nes.queue_room > 0 do nes.fill_tiles(1, 9, nes.min(nes.queue_room, 16), 1, 0)""")
            profile = self.succeed("profile", self.source.with_suffix(".nes"), "--frames", 2 * FRAMES, "--json")
            spare = self.report["vblank"]["worst_cycles"] - json.loads(profile.stdout)["vblank"]["worst_cycles"]
            self.assertIn(spare, range(200))

    def test_four_ways(self):
        self.walk(World(1, 56, 50), is_vertical=True)

    def test_four_ways_with_horizontal_mirroring(self):
        self.walk(World(2, 56, 50), "--mirroring", "horizontal", is_vertical=False)

    def test_sideways_has_no_seam(self):
        self.walk(World(3, 70, 15), is_vertical=True)

    def test_up_and_down_has_no_seam(self):
        self.walk(World(4, 16, 70), is_vertical=False)

    def walk_under_bar(self, world, bar, is_vertical, board="nrom", is_below=False):
        """The bar has a mark in each corner, in a palette of its own, and one that comes and goes."""
        self.draw("mark.png", SHEET[32:48])
        first_row = (240 - bar) // 8 * is_below
        marks, last_row = [(x, y) for x in (2, 30) for y in (0, bar // 8 - 2)], first_row + bar // 8 - 2
        self.start(world, bar=bar, head=f"{{$board {board}}} const Mark = nes.images('mark.png');", is_below=is_below,
                   setup="".join(f"nes.draw_image({x}, {first_row + y}, Mark[0]);" for x, y in marks),
                   step=f"Walk; if Steps = 0 then nes.draw_image(8, {last_row}, Mark[0]);"
                        f"if Steps = 9 then nes.fill_tiles(8, {last_row}, 2, 2, 0);"
                        "if Steps in [0, 9] then State.IsCoinThere := ord(Steps = 0)")
        self.assertEqual(self.is_vertical, is_vertical)
        plain = blank(BACKDROP)[:bar]
        for x, y in marks:
            paste(plain, SHEET[32:48], x * 8, y * 8)
        bars = flat(plain), flat(paste(plain, SHEET[32:48], 64, bar - 16))
        for picture, (x, y, *_, is_marked, late) in self.frames():
            self.assert_view(picture, world, x, y, bar)
            self.assertTrue(picture[first_row * 2048:][:bar * 256] == bars[is_marked],
                            f"the bar is wrong with the camera at {x}, {y}")
        self.assertLessEqual(late, FRAMES // 30)
        self.assert_healthy(FRAMES)

    def test_a_bar_below_the_map(self):
        for world, bar, is_vertical in ((World(20, 70, 13), 32, True), (World(21, 40, 24), 48, False),
                                        (World(22, 40, 60), 32, False), (World(23, 40, 60), 64, False)):
            with self.subTest(rows=world.rows, bar=bar):
                self.walk_under_bar(world, bar, is_vertical, "mmc3", is_below=True)

    def test_a_column_of_tiles_passes_from_the_map_into_a_bar_below(self):
        world = World(24, 40, 40)
        self.start(world, bar=32, is_below=True, step="", head="{$board unrom512} const Mark = nes.images('ball.png');"
                   "var Tiles: array[0..29] of byte;", setup="nes.set_camera(64, 96);"
                   "fillchar(Tiles, 30, nes.image_tile(Mark[0])); nes.put_column(9, 0, Tiles);")
        picture = list(self.frames(3))[-1][0]
        self.assertTrue(all(len(set(picture[line * 256 + 72:][:8])) == 1 and picture[line * 256 + 72] != BACKDROP
                            for line in range(240)))

    @not_when_sanitized
    def test_sideways_under_a_bar(self):
        self.walk_under_bar(World(7, 70, 13), 32, True)

    def test_four_ways_under_a_bar_that_stays(self):
        self.walk_under_bar(World(8, 40, 25), 64, False, "unrom")

    def test_four_ways_under_a_bar_that_moves(self):
        for bar, board in ((32, "mmc3"), (48, "nrom"), (16, "unrom512"), (64, "mmc3"), (64, "unrom512")):
            with self.subTest(bar):
                self.walk_under_bar(World(bar, 40, 60), bar, False, board)

    def test_a_bar_alone_makes_no_frame_late(self):
        self.walk(World(9, 40, 60), bar=32, is_vertical=False)

    def change_cells(self, world, *flags, bar=0):
        coins = set(world.coins)
        self.start(world, *flags, bar=bar,
                   step="if nes.random(2) = 0 then begin Walk; ChangeCell end else begin ChangeCell; Walk end")
        for picture, state in self.frames():
            x, y, _, _, coin_x, coin_y, is_there, _ = state
            if (coin_x // 16, coin_y // 16) in coins:
                world.set_coin(coin_x // 16, coin_y // 16, is_there)
            self.assert_view(picture, world, x, y, bar)
        self.assertGreater(len(coins - world.coins), 2)

    @not_when_sanitized
    def test_cells_change_while_it_moves(self):
        self.change_cells(World(5, 40, 40, 0.5))

    def test_cells_change_with_horizontal_mirroring(self):
        self.change_cells(World(6, 40, 40, 0.5), "--mirroring", "horizontal")

    @not_when_sanitized
    def test_cells_change_under_a_bar(self):
        self.change_cells(World(10, 30, 40, 0.5), bar=32)

    def test_before_run_a_long_move_is_made_at_once(self):
        world = World(19, 40, 40)
        self.start(world, setup="nes.set_camera(300, 16);", step="")
        (picture, (x, y, *_)), = self.frames(1)
        self.assertEqual((x, y), (300, 16))
        self.assert_view(picture, world, x, y)

    def test_a_long_move_goes_on_by_itself(self):
        world = World(11, 40, 40)
        self.start(world, step="if Steps = 0 then nes.set_camera(150, -900); Steps := 1")
        places = []
        for picture, (x, y, *_) in self.frames(20):
            self.assert_view(picture, world, x, y)
            places.append((x, y))
        self.assertEqual(places, [(min(77 + 8 * step, 150), max(123 - 8 * step, 0)) for step in range(1, 21)])

    @not_when_sanitized
    def test_tile_calls_land_where_the_player_looks_and_can_be_covered(self):
        """The writes come in the frame of a diagonal step, and cross its new edges and the nametables' ends."""
        for flags, bar in (((), 0), ((), 32)):
            with self.subTest(flags=flags, bar=bar):
                world = World(12, 40, 40)
                self.start(world, *flags, bar=bar, head="const Blanks: array[0..29] of byte = (" + "0, " * 29 + "0);",
                           step="""inc(Steps);
                           if Steps <= 4 then nes.set_camera(nes.camera_x + 8, nes.camera_y + 8);
                           if Steps = 3 then nes.put_row(0, 29, Blanks[0..5]);
                           if Steps = 4 then nes.put_column(31, 20, Blanks[0..4]);
                           if Steps = 5 then nes.set_camera(112, 160);
                           if Steps = 6 then begin nes.put_column(9, 0, Blanks); nes.fill_tiles(1, 9, 31, 1, 0) end;
                           if Steps = 7 then nes.set_cell_palette(20, 20, 1);
                           if Steps = 8 then nes.set_cell_palette(22, 20, 2);
                           if Steps = 9 then nes.redraw_map(0, 0, 255, 255)""")
                pictures = [picture for picture, _ in self.frames(45)]
                self.assert_view(pictures[-1], world, 112, 160, bar)
                for left, top, width, height in ((96, 376 - bar, 48, 8), (352, 312 - bar, 8, 40), (184, 160, 8, 240),
                                                 (120, 232 - bar, 248, 8)):
                    for line in world.lines[top:top + height]:
                        line[left:left + width] = bytes([BACKDROP] * width)
                self.assert_view(pictures[5], world, 112, 160, bar)
                self.assertNotEqual(pictures[5], pictures[7])

    def test_a_screen_after_a_map_is_whole_and_still(self):
        world = World(13, 40, 60)
        self.draw("title.png", World(14, 16, 15).lines)
        self.start(world, bar=32, step="""inc(Steps); if Steps < 20 then nes.set_camera(500, 500);
                   if Steps = 9 then nes.show_screen(nes.screen('title.png'))""")
        self.assert_shows(list(self.frames(25))[-1][0], World(14, 16, 15).lines)

    def test_the_largest_map_lies_in_banks(self):
        world = World(15, 256, 256)
        self.start(world, head="{$board unrom}", setup="nes.show_map(World, 3500, 3600);")
        for picture, (x, y, *_) in self.frames(40):
            self.assert_view(picture, world, x, y)

    def test_bars_that_cannot_be(self):
        self.save(World(16, 20, 40))
        program = "const World = nes.map('world.tmx'); procedure Below; begin nes.apply_camera end;"
        for line, flags, words in ((80, (), "a bar of 80 lines leaves room for 399"), (40, (), "a multiple of 16"),
                                   (32, ("--mirroring", "vertical"), "vertical mirroring has room for 208")):
            self.assertIn(words, self.refusal(program, f"nes.on_scanline({line}, Below); nes.run", *flags))
        self.assertIn("needs a line to start from", self.refusal(program, "nes.run; Below"))
