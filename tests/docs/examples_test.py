"""Every examples/NAME/NAME.pas, played from its recording, here and on Nestopia.

Beside the game stand input.txt, whose last line is the end of the play, and NAME.test, which plays it and says how the
game ends. That test runs whole. The others look at the start of the play, and at all of it under `make plays`.
"""
import array
import json
import os

from support import retro
from support.games import library_only
from support.nestopia import Machine, read_labels
from support.pictures import write_png
from support.product import ROOT, SANITIZED, ProductTest

GAMES = sorted(folder for folder in (ROOT / "examples").iterdir() if (folder / f"{folder.name}.pas").exists())
assert {"breakout", "platformer", "racer"} <= {game.name for game in GAMES}
IS_WHOLE = os.environ.get("WHOLE_PLAYS") == "1"
MOST_FRAMES = 10 ** 6 if IS_WHOLE else 100 if SANITIZED else 450
# A prime, so that what a game does every few frames is seen in each phase.
PICTURE_STRIDE = 23 if IS_WHOLE else 41
# A sample's fetch can spoil a window's reading of the PPU, as on a real NES but not on Nestopia. The window then
# opens a few frames later, so pictures are not compared while one moves, or for this long after.
SETTLING_FRAMES = 8


def color_number(pixel):
    """Nestopia's raw palette has the hue in red, the row in green and the emphasis in blue."""
    red, green, blue = pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255
    return round(red / 17) + round(green / 85) * 16 + round(blue * 7 / 255) * 64


class PlayTest(ProductTest):
    def save_picture(self, name, pixels):
        numbers = {pixel: number for number, pixel in enumerate(set(pixels))}
        flat = bytes(map(numbers.get, pixels))
        write_png(self.folder / name, [flat[at:at + 256] for at in range(0, len(flat), 256)], 3, 8,
                  [self.colors[color_number(pixel) * 3:][:3] for pixel in numbers])

    def watch_on_nestopia(self, rom, changes, frames, late_frames):
        """Returns the lines of a game test that asks for Nestopia's pictures, and the frames that are one colour."""
        lines, blank_frames, pads = [f"game {rom.name}"], set(), [[], []]
        motion, settled = read_labels(rom.with_suffix(".mlb")).get("Motion"), 0
        with Machine(rom) as machine:
            has_started = False
            for frame in retro.play(machine, frames, changes):
                pads = changes.get(frame, pads)
                lines.append(f"hold {' '.join('+'.join(pad) or '-' for pad in pads)} 1")
                has_started = has_started or machine.mask() & 0x18
                if motion is not None and machine.ram()[motion]:
                    settled = frame + SETTLING_FRAMES
                is_compared = has_started and frame >= settled and (frames - 1 - frame) % PICTURE_STRIDE == 0
                if is_compared or {frame - 1, frame} & late_frames:
                    pixels = array.array("I", b"".join(machine.rows()))
                    if len(set(pixels)) == 1:
                        blank_frames.add(frame)
                    if is_compared:
                        self.save_picture(f"{rom.stem}-{frame}.png", pixels)
                        lines.append(f"screen {rom.stem}-{frame}.png")
        return lines, blank_frames

    def check_play(self, game):
        self.succeed("color", "palette", "--emphasis", "-o", self.folder / "all.pal")
        self.colors = (self.folder / "all.pal").read_bytes()
        rom, changes = self.folder / f"{game.name}.nes", retro.read_input(game / "input.txt")
        frames = min(max(changes) + 1, MOST_FRAMES)
        self.succeed("build", game / f"{game.name}.pas", "--werror", "--emit", "mlb", "-o", rom)
        play = rom, "--input", game / "input.txt", "--frames", frames
        self.succeed("doctor", *play)
        late_frames = set(json.loads(self.succeed("profile", *play, "--json").stdout)["late_frames"])
        lines, blank_frames = self.watch_on_nestopia(rom, changes, frames, late_frames)
        # A scene is loaded while the screen is blank, and that is not play.
        self.assertEqual(sorted(frame for frame in late_frames if not {frame, frame + 1} & blank_frames), [])
        self.assertGreater(sum(line.startswith("screen") for line in lines), frames // PICTURE_STRIDE // 2)
        rom.with_suffix(".test").write_text("\n".join(lines))
        self.succeed("test", rom.with_suffix(".test"))


class ExamplesTest(PlayTest):
    def test_no_late_frame_no_fault_and_the_pictures_of_nestopia(self):
        for game in GAMES:
            with self.subTest(game.name):
                self.check_play(game)

    @library_only
    def test_each_play_reaches_its_end(self):
        for game in GAMES:
            with self.subTest(game.name):
                self.succeed("test", game / f"{game.name}.test")

    def test_each_builds_at_the_other_levels(self):
        for game in [ROOT / "examples/breakout"] if SANITIZED else GAMES:
            for level in "-O0", "-Os":
                with self.subTest(game.name, level=level):
                    self.succeed("build", game / f"{game.name}.pas", level, "-o", self.folder / "game.nes")
