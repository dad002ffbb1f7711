"""Programs that need banks, on our console and on Nestopia. LARGE=1 adds those of 400 KB."""
import json
import os
import re
import subprocess
import unittest

from support.large_program import generate
from support.nestopia import Machine
from support.product import SANITIZED, ProductTest, nespas

BOARDS = ("unrom", "unrom512", "mmc3")
LABEL = re.compile(r"^Nes(Internal|Work)Ram:(\w+)(?:-\w+)?:(\w+)", re.M)


def table(name, size, step):
    return f"{name}: array[0..{size - 1}] of byte = ({','.join(str(at * step % 251) for at in range(size))});\n"


class BoardsTest(ProductTest):
    def build(self, text, *flags):
        self.source, self.rom = self.folder / "game.pas", self.folder / "game.nes"
        self.source.write_text(text)
        return json.loads(self.succeed("build", self.source, "--json", "--emit", "asm,map,mlb", *flags).stdout)

    def refusal(self, text):
        (self.folder / "game.pas").write_text(text)
        result = nespas("build", self.folder / "game.pas")
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr

    def assert_assembles_alike(self):
        again, part = self.folder / "again.nes", self.rom.with_suffix
        subprocess.run(["ca65", part(".asm"), "-o", part(".o")], check=True)
        subprocess.run(["ld65", "-C", part(".cfg"), part(".o"), "-o", again], check=True)
        self.assertEqual(again.read_bytes(), self.rom.read_bytes())

    def assert_finds_sum(self, board, seed, table_sizes, routine_count, frames, *flags):
        text, expected = generate(board, seed, table_sizes, routine_count)
        report = self.build(text, "--werror", *flags)
        self.assertGreater(report["prg_bytes"], 32768)
        self.assert_assembles_alike()
        labels = {name: int(at, 16) for _, at, name in LABEL.findall(self.rom.with_suffix(".mlb").read_text())}
        self.succeed("run", self.rom, "--frames", frames, "--dump", "ram", self.folder / "ram")
        with Machine(self.rom) as machine:
            for _ in range(frames):
                machine.step()
            rams = {"ours": (self.folder / "ram").read_bytes(), "Nestopia": machine.ram()}
        for console, ram in rams.items():
            found = {name: int.from_bytes(ram[labels[name]:][:size], "little")
                     for name, size in (("Done", 1), ("Sum", 2), ("Faults", 1), ("Checks", 2))}
            self.assertGreater(found.pop("Checks"), 8)
            self.assertEqual(found, {"Done": 1, "Sum": expected, "Faults": 0}, console)
        return report

    def test_generated_programs(self):
        for seed, (board, level) in enumerate(zip(BOARDS, ("-O0", "-Os", "-O2"))):
            with self.subTest(board):
                sizes = [300, 9000, 256, 700, 5000, 16384, 3000, 2000] + [20000] * (seed == 1)
                self.assert_finds_sum(board, seed, sizes, 16 if SANITIZED else 40, 40, level)

    @unittest.skipUnless(os.environ.get("LARGE"), "takes a minute")
    def test_400_kb(self):
        for board in BOARDS[1:]:
            for sizes, routine_count in (([4000] * 50, 330), ([256] * 8, 640), ([10000] * 40, 20)):
                with self.subTest(board=board, routines=routine_count):
                    report = self.assert_finds_sum(board, routine_count, sizes, routine_count, 250)
                    self.assertGreater(report["prg_bytes"], 400_000)
