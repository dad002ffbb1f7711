"""Programs with art of their own, built by the product and shown by Nestopia."""
import json
import unittest

from support.nestopia import Machine
from support.pictures import write_colors
from support.product import SANITIZED, ProductTest, nespas

BLACK = 0x0F
library_only = unittest.skipIf(SANITIZED, "it tests Pascal, which the sanitizers do not see")


def blank(color=BLACK):
    return [[color] * 256 for _ in range(240)]


def paste(picture, rows, left, top):
    for y, row in enumerate(rows, top):
        for x, color in enumerate(row, left):
            if color is not None and 0 <= x < 256 and 0 <= y < 240:
                picture[y][x] = color
    return picture


def flat(picture):
    return b"".join(map(bytes, picture))


class GameTest(ProductTest):
    def draw(self, name, rows):
        master = self.folder / "master.pal"
        if not master.exists():
            self.succeed("color", "palette", "-o", master)
        colors = master.read_bytes()
        write_colors(self.folder / name, rows, [tuple(colors[at:at + 3]) for at in range(0, 192, 3)])

    def write(self, declarations, body):
        self.source = self.folder / "game.pas"
        self.source.write_text(f"program Game;\n{declarations}\nbegin\n{body}\nend.\n")
        return self.source

    def build(self, declarations, body, *flags):
        return json.loads(self.succeed("build", self.write(declarations, body), "--json", "--werror", *flags).stdout)

    def refusal(self, declarations, body="nes.run", *flags):
        result = nespas("build", self.write(declarations, body), *flags)
        self.assertIn(result.returncode, (1, 2), result.stderr)
        self.assertFalse(self.source.with_suffix(".nes").exists())
        return result.stderr

    def pictures(self, count, pad=()):
        """Those of the first frames after nes.run."""
        with Machine(self.source.with_suffix(".nes")) as machine:
            machine.start()
            return [machine.step(pad) or machine.colors() for _ in range(count)]

    def assert_shows(self, picture, expected):
        wrong = [(at % 256, at // 256, got, wanted)
                 for at, (got, wanted) in enumerate(zip(picture, flat(expected))) if got != wanted]
        self.assertFalse(wrong[:4], f"{len(wrong)} pixels differ; the first as x, y, shown, expected")

    def assert_healthy(self, frames):
        self.succeed("doctor", self.source.with_suffix(".nes"), "--frames", frames)
