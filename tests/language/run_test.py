"""Each run/*/NAME.pas or .nsp prints NAME.out at every level, and its assembly gives the same ROM through ca65.

A program ends with status 0, unless it has a comment such as `{ exit status 1 }`.
"""
import re
import subprocess

from support.product import ROOT, SANITIZED, ProductTest, nespas

LEVELS = ["-O0", "-Os", "-O2"]
FOLDER = ROOT / "tests/language/run"
SOURCES = sorted(path for path in FOLDER.rglob("*") if path.suffix in (".pas", ".nsp"))
PROGRAMS = [path for path in SOURCES if not re.search(r"(?im)^unit\s", path.read_text(errors="replace"))]
# The interpreter runs a program again after every pass, so it gets only short ones that have no assembly.
CHECKED_PASSES = ["features/constant_tables.pas", "features/higher_order.pas", "memory/tiny_recursion.pas",
                  "features/structures.pas", "features/left_to_right.pas", "strings/string_editing.pas"]


def cases():
    """Under the sanitizers, each program runs at one level."""
    for number, source in enumerate(PROGRAMS):
        for level in [LEVELS[number % 3]] if SANITIZED else LEVELS:
            yield source, level


def expected_status(source):
    stated = re.search(r"\{ exit status (\d+) \}", source.read_text(errors="replace"))
    return int(stated[1]) if stated else 0


class RunTest(ProductTest):
    def test_programs_and_outputs_pair_up(self):
        self.assertTrue(PROGRAMS)
        self.assertEqual([path.with_suffix(".out") for path in PROGRAMS], sorted(FOLDER.rglob("*.out")))

    def test_programs(self):
        rom = self.folder / "program.nes"
        for source, level in cases():
            with self.subTest(source=source.name, level=level):
                self.succeed("build", source.name, level, "-o", rom, "--emit", "asm", cwd=source.parent)
                result = nespas("run", rom)
                self.assertEqual(result.stdout, source.with_suffix(".out").read_text(errors="replace"))
                self.assertEqual(result.returncode, expected_status(source), result.stderr)
                self.assert_assembles_alike(rom)

    def test_every_pass_keeps_the_meaning(self):
        for name, level in zip(CHECKED_PASSES, LEVELS[::-1] * len(CHECKED_PASSES)):
            source = FOLDER / name
            with self.subTest(source=name, level=level):
                result = self.succeed("interpret", "--check-passes", level, source.name, cwd=source.parent)
                self.assertEqual(result.stdout, source.with_suffix(".out").read_text())

    def assert_assembles_alike(self, rom):
        again = rom.with_name("again.nes")
        subprocess.run(["ca65", rom.with_suffix(".asm"), "-o", rom.with_suffix(".o")], check=True)
        subprocess.run(["ld65", "-C", rom.with_suffix(".cfg"), rom.with_suffix(".o"), "-o", again], check=True)
        self.assertEqual(again.read_bytes(), rom.read_bytes())
