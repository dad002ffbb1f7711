"""Each run/*/NAME.pas or .nsp prints NAME.out at every level, and its assembly gives the same ROM through ca65."""
import subprocess

from support.product import ROOT, SANITIZED, ProductTest, nespas

LEVELS = ["-O0", "-Os", "-O2"]
PROGRAMS = sorted(path for path in (ROOT / "tests/language/run").rglob("*") if path.suffix in (".pas", ".nsp"))


def cases():
    """Under the sanitizers, each program runs at one level."""
    for number, source in enumerate(PROGRAMS):
        for level in [LEVELS[number % 3]] if SANITIZED else LEVELS:
            yield source, level


class RunTest(ProductTest):
    def test_programs(self):
        self.assertTrue(PROGRAMS)
        rom = self.folder / "program.nes"
        for source, level in cases():
            with self.subTest(source=source.name, level=level):
                self.succeed("build", source.name, level, "-o", rom, "--emit", "asm", cwd=source.parent)
                self.assertEqual(nespas("run", rom).stdout, source.with_suffix(".out").read_text(errors="replace"))
                self.assert_assembles_alike(rom)

    def assert_assembles_alike(self, rom):
        again = rom.with_name("again.nes")
        subprocess.run(["ca65", rom.with_suffix(".asm"), "-o", rom.with_suffix(".o")], check=True)
        subprocess.run(["ld65", "-C", rom.with_suffix(".cfg"), rom.with_suffix(".o"), "-o", again], check=True)
        self.assertEqual(again.read_bytes(), rom.read_bytes())
