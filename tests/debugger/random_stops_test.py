"""The debugger against the interpreter, on random programs. `make random-stops` runs a long batch."""
import os
import subprocess
import sys
from pathlib import Path

from support.product import NESPAS, ROOT, SANITIZED, ProductTest

sys.path.append(str(ROOT / "tests/random"))
from compare import INTERPRETER, can_run  # noqa: E402
from generate import generate  # noqa: E402
from tree import render  # noqa: E402

DOES_NOT_FIT = 3


class RandomStopsTest(ProductTest):
    def test_every_value_at_every_stop(self):
        first, count = int(os.environ.get("FIRST", 0)), int(os.environ.get("PROGRAMS", 4 if SANITIZED else 16))
        totals, too_large = [], 0
        for seed in range(first, first + count):
            text, level = render(generate(seed)), "2s20"[(seed + seed // 4) % 4]
            if not can_run(INTERPRETER, text):
                continue
            (self.folder / "program.pas").write_text(text)
            result = subprocess.run([Path(NESPAS).parent / "tests/compare_stops", self.folder / "program.pas", level],
                                    capture_output=True, text=True)
            too_large += result.returncode == DOES_NOT_FIT
            with self.subTest(seed=seed, level=level):
                if result.returncode != DOES_NOT_FIT:
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                    totals.append([int(word) for word in result.stdout.split()])
        stops, agreed, unavailable = map(sum, zip(*totals))
        print(f"{len(totals)} programs, {stops} stops, {agreed} values agree, {unavailable} are unavailable; "
              f"{too_large} programs do not fit with stops")
        self.assertLess(too_large, count / 4)
        self.assertLess(unavailable, agreed / 100)
