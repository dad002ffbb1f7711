"""docs/reference.md is what the comments in lib/ say today."""
import re
import runpy
import unittest

from support.product import ROOT

WRITER = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))


class ReferenceTest(unittest.TestCase):
    def test_it_is_not_stale(self):
        self.assertTrue(WRITER["PAGE"].read_text() == WRITER["reference"](), "lib/ has changed: run 'make reference'")

    def test_it_has_every_routine_with_words_and_without_attributes(self):
        page = WRITER["reference"]()
        for unit in [ROOT / "lib/nes/nes.pas", *(ROOT / "lib/rtl").glob("*.pas")]:
            section = page.split(f"\n## {unit.stem}\n")[1].split("\n## ")[0]
            entries = re.findall(r"(?s)```pascal\n(.*?)```\n([^\n]*)", section)
            described = "".join(code for code, text in entries if text[:1] not in ("", "*"))
            for heading in re.findall(r"(?m)^(?:procedure|function) \w+[(;:]", WRITER["interface_of"](unit)):
                self.assertTrue(heading in described, f"{unit.name}: '{heading}' needs a comment above it")
            self.assertEqual(re.findall(r"(?<![\w\]])\[[a-z_]+[(,\]].*", "".join(code for code, _ in entries)), [])

    def test_it_has_every_part_with_names_for_users(self):
        page = WRITER["reference"]()
        for part in set((ROOT / "lib/nes").glob("*/*.pas")) - {ROOT / "lib/nes/core/facts.pas"}:
            interface = part.read_text().split("\nimplementation\n")[0]
            for heading in re.findall(r"(?m)^(?:procedure|function) [a-z]\w*[(;:]", interface):
                self.assertTrue(heading in page, f"{part.name}: list it in nes.pas, and put '{heading}' first")
