"""Every example in the language's manual builds with no warning, and prints what the manual shows below it."""
import re

from support.product import ROOT, ProductTest

EXAMPLE = re.compile(r"```pascal\n(.*?)```\n(?:```text\n(.*?)```)?", re.S)


class ManualTest(ProductTest):
    def test_examples(self):
        for page in ("language.md", "boards.md", "from-0.5.md", "testing.md"):
            examples = EXAMPLE.findall((ROOT / "docs" / page).read_text())
            self.assertTrue(examples, page)
            for source, output in examples:
                kind, name = re.search(r"(?m)^(program|unit) (\w+);", source).groups()
                path = self.folder / f"{name.lower()}.pas"
                path.write_text(source)
                if kind == "program":
                    with self.subTest(page=page, program=name):
                        result = self.succeed("run", path)
                        self.assertEqual((result.stdout, result.stderr), (output, ""))
