"""A board with four screens shows what one with mirroring does. Nestopia lacks GTROM, so both run on our console."""
import json

from support.product import SANITIZED
from support.worlds import SHEET, World, WorldTest

LEGS = 3 if SANITIZED else 14
# Each leg ends on a whole cell, where no board has a seam.
WANDERER = """
const World = nes.map('world.tmx'); Mark = nes.images('mark.png');
var Leg, Step: byte; X, Y: integer;
procedure GoOn;
begin
  X := nes.clamp(X + 16 * nes.random(21) - 144, 0, World.Width - 256);
  Y := nes.clamp(Y + 16 * nes.random(21) - 144, 0, World.Height - 240);
  Step := 3 + nes.random(6);
  repeat
    nes.set_camera(nes.clamp(X, nes.camera_x - Step, nes.camera_x + Step),
      nes.clamp(Y, nes.camera_y - Step, nes.camera_y + Step));
    nes.wait_frame;
  until (nes.camera_x = X) and (nes.camera_y = Y);
  nes.remove_cell(X + 240, Y + 64);
  nes.open_window(2, 20, 28, 4);
  nes.close_window;
  nes.draw_image(2 * nes.random(15), 0, Mark[0]);
end;
"""
SCROLLER = """
const Title = nes.screen('title.png'); Mark = nes.images('mark.png');
var Leg: byte;
procedure GoOn;
begin
  nes.set_scroll(16 * nes.random(16), 16 * nes.random(15));
  nes.draw_image(2 * nes.random(15), 2 * nes.random(14), Mark[0]);
  nes.open_window(2, 20, 28, 4);
  nes.close_window;
  nes.set_tile(nes.random(32), nes.random(30), 0);
end;
"""


class FourScreensTest(WorldTest):
    def assert_alike(self, declarations, setup, mirroring):
        self.draw("mark.png", SHEET[32:48])
        script = self.folder / "game.test"
        script.write_text("game game.pas\n" + "".join(f"until Leg = {leg}\nwait 4\nscreen {leg}.png\n"
                                                      for leg in range(1, LEGS)))
        body = f"{setup}; nes.run; repeat GoOn; inc(Leg); nes.wait_frames(8) until false"
        self.build(f"{{$warnings off}} {{$board unrom512}} {{$mirroring {mirroring}}} {declarations}", body)
        self.succeed("test", script, "--update")
        given = f"{{$mirroring {mirroring}}}" * ("nes.map" not in declarations)
        report = self.build(f"{{$warnings off}} {{$board gtrom}} {given} {declarations}", body)
        self.succeed("test", script)
        self.assert_healthy(300)
        profile = json.loads(self.succeed("profile", self.folder / "game.nes", "--frames", 300, "--json").stdout)
        self.assertLessEqual(profile["vblank"]["worst_cycles"], report["vblank"]["worst_cycles"])

    def test_maps(self):
        for columns, rows, bar, mirroring in ((60, 60, 0, "horizontal"), (60, 60, 32, "horizontal"),
                                              (70, 15, 0, "vertical"), (16, 70, 0, "horizontal")):
            with self.subTest(columns=columns, rows=rows, bar=bar):
                self.save(World(columns, columns, rows, 0.05))
                self.assert_alike(WANDERER + "procedure Below; begin nes.apply_camera end;" * bool(bar),
                                  f"nes.on_scanline({bar}, Below);" * bool(bar) + "nes.show_map(World)", mirroring)

    def test_a_screen_that_scrolls(self):
        self.draw("title.png", [list(line) for line in World(1, 16, 15).lines])
        for mirroring in "horizontal", "vertical":
            with self.subTest(mirroring):
                self.assert_alike(SCROLLER, "nes.show_screen(Title)", mirroring)
