"""A board is a module: its own file says all that it does."""
import re
import subprocess
import unittest

from support.product import ROOT

FOLDER = ROOT / "src/hardware/boards"
BOARDS = re.findall(r"^BOARD\((\w+)\)", (FOLDER / "boards.def").read_text(), re.M)
# The console and the tools that watch it run any ROM, so they know mappers by themselves.
KNOW_NO_BOARD = ("src/base", "src/assets", "src/compiler", "src/tools/lsp", "src/tools/cli/build", "lib")


def compiles(text):
    return subprocess.run(["cc", "-fsyntax-only", "-I", ROOT / "src", "-x", "c", "-"], input=text, text=True,
                          capture_output=True).returncode == 0


class BoardModulesTest(unittest.TestCase):
    def test_each_row_has_its_file(self):
        self.assertEqual(sorted(BOARDS), sorted(path.stem for path in FOLDER.glob("*.c")))

    def test_no_other_file_names_a_board(self):
        paths = [path for top in KNOW_NO_BOARD for path in (ROOT / top).rglob("*") if path.is_file()]
        self.assertGreater(len(paths), 300)
        names = re.compile(r"(?<![a-z\\])(?i:%s)|%s" % ("|".join(BOARDS), "|".join(map(str.capitalize, BOARDS))))
        self.assertTrue(all(map(names.search, ("IsMmc3", "BOARD_NROM", "the MMC3's", "{$board unrom}"))))
        found = [f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
                 for path in paths + [ROOT / "src/hardware/boards.c", ROOT / "src/hardware/boards.h"]
                 for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1) if names.search(line)]
        self.assertEqual(found, [], "ask the board's parts instead, or list boards with board_choices")

    def test_a_board_that_lacks_a_part_does_not_compile(self):
        whole = (FOLDER / f"{BOARDS[0]}.c").read_text()
        self.assertTrue(compiles(whole))
        parts = re.findall(r"^static const .*\n", whole, re.M)
        self.assertEqual(len(parts), 7)
        for part in parts:
            self.assertFalse(compiles(whole.replace(part, "")), part)
