"""Programs of NES Pascal 0.5 do, frame by frame on Nestopia, what that compiler's ROMs were recorded doing.

A recording holds a hash of each picture and of its sprites, and each global's values, as runs: "1F*3" is three of 1F.
"""
import base64
import json
import re
import zlib

from support import retro
from support.nestopia import Machine, read_labels
from support.product import ROOT, SANITIZED, ProductTest, nespas

COMPAT = ROOT / "tests" / "compat"
LEVELS = ("-O0", "-Os", "-O2")


def flags(path):
    return path.read_text().split() if path.exists() else []


def unpack(runs):
    return [value for run in runs.split() for value, _, count in [run.partition("*")] for _ in range(int(count or 1))]


class CompatTest(ProductTest):
    def replay(self, folder, recording, level):
        rom, expected = self.folder / "case.nes", json.loads(recording.read_text())
        self.succeed("build", *folder.glob("*.nsp"), "-o", rom, "--emit", "mlb", level, *flags(folder / "flags"))
        self.assertEqual(rom.read_bytes()[6] & 1, expected["mirroring"] == "vertical")
        labels = read_labels(rom.with_suffix(".mlb"))
        inputs = retro.read_input(folder / "input.txt") if (folder / "input.txt").exists() else {}
        # Pixels that show a colour which the program never set.
        ignored = expected["ignored"] and int.from_bytes(zlib.decompress(base64.b64decode(expected["ignored"])), "big")
        values = {name: iter(unpack(runs)) for name, runs in expected["variables"].items()}
        with Machine(rom) as nes:
            nes.start()
            for number, hashes in enumerate(zip(unpack(expected["pictures"]), unpack(expected["sprites"])), 1):
                held = [at for at in inputs if at <= expected["start"] + number]
                nes.step(*(inputs[max(held)] if held else ()))
                picture, sprites, ram, mask = nes.frame()
                if number <= 240 or number % 20 == 0 or number == expected["timed"]:
                    for name, history in values.items():
                        self.assertIn(next(history), ("--", f"{ram[labels[name]]:02X}"), f"{name}, frame {number}")
                if ignored:
                    picture = (int.from_bytes(picture, "big") | ignored).to_bytes(len(picture), "big")
                seen = f"{zlib.crc32(picture):08x}", f"{zlib.crc32(sprites) & 0xFFFF:04x}"
                self.assertEqual((seen, mask & 0xE1), (hashes, 0), f"frame {number}")

    def test_cases(self):
        cases = sorted((COMPAT / "cases").iterdir())
        self.assertTrue(cases)
        for index, case in enumerate(cases[::2] if SANITIZED else cases):
            for level in [LEVELS[index % 3]] if SANITIZED else ["-O2", LEVELS[index % 2]]:
                with self.subTest(case=case.name, level=level):
                    self.replay(case, case / "expected.json", level)

    def test_games(self):
        for game, level in (("snake", "-Os"), ("starguard", "-O2"))[:1 if SANITIZED else 2]:
            with self.subTest(game=game):
                self.replay(ROOT / "examples" / game, COMPAT / "games" / f"{game}.json", level)

    def test_mistakes_keep_their_code_and_line(self):
        sources = sorted((COMPAT / "errors").glob("*.nsp"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source=source.name):
                code, line = re.match(r"(E\d{4})-(?:line(\d+))?", source.name).groups()
                result = nespas("check", source, *flags(source.with_suffix(".flags")))
                self.assertIn(result.returncode, (1, 2) if code.startswith("E6") else (1,))
                first = re.search(r"^(?:.+:(\d+):\d+: |.*)error\[(E\d{4})\]", result.stderr, re.M)
                self.assertEqual((first[2], line and first[1]), (code, line), result.stderr)
