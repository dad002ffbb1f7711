"""A quick batch of random programs. `make random` runs a long one."""
import subprocess
import sys

from support.product import NESPAS, ROOT, SANITIZED, ProductTest


class RandomTest(ProductTest):
    def hunt(self, nespas, *words):
        command = [sys.executable, "-B", ROOT / "tests/random/hunt.py", "--nespas", nespas, "--keep", self.folder]
        return subprocess.run([*command, *map(str, words)], capture_output=True, text=True, timeout=600)

    def test_programs_agree_everywhere(self):
        first, count = (100, 8) if SANITIZED else (0, 32)
        result = self.hunt(NESPAS, "--first", first, "--count", count, "--reduce", 0)
        self.assertEqual(result.stdout + result.stderr, f"{count} of {count} programs agree\n")

    def test_a_wrong_compiler_is_caught_and_its_program_reduced(self):
        if SANITIZED:
            self.skipTest("it tests the generator, not the compiler")
        wrong = self.folder / "wrong"
        wrong.write_text(f'#!/bin/sh\n[ "$2" = -O0 ] && sed -i "s/ xor / or /g" "$3"\nexec "{NESPAS}" "$@"\n')
        wrong.chmod(0o755)
        result = self.hunt(wrong, "--count", 8, "--ways=interpret,-O0", "--reduce", 1)
        self.assertIn("-O0: prints other text than interpret", result.stdout)
        reduced = (self.folder / result.stdout.split(":")[0]).read_text()
        self.assertIn(" xor ", reduced)
        self.assertLess(reduced.count("\n"), 50)
