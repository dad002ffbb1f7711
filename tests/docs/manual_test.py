"""The manual's examples build with no warning and print what it shows below them, and its links lead somewhere."""
import re

from support.games import library_only
from support.product import ROOT, ProductTest

EXAMPLE = re.compile(r"```pascal\n(.*?)```\n(?:```text\n(.*?)```)?", re.S)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "examples").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class ManualTest(ProductTest):
    def test_examples(self):
        for page in ("language.md", "saves.md", "from-0.5.md", "testing.md"):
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

    @library_only
    def test_games(self):
        self.succeed("new", self.folder / "game")
        source = self.folder / "game" / "game.pas"
        script, = re.findall(r"(?s)```script.txt\n(.*?)```", (ROOT / "docs" / "text.md").read_text())
        source.with_name("script.txt").write_text(script)
        for page in ("library.md", "background.md", "sprites.md", "text.md"):
            (example, _), = EXAMPLE.findall((ROOT / "docs" / page).read_text())
            source.write_text(example)
            self.succeed("doctor", source, "--werror", "--frames", 20)

    def test_links(self):
        linked = set()
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
                target = (page.parent / path).resolve() if path else page
                linked.add(target)
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
        self.assertEqual({*PAGES[1:], *(ROOT / "docs" / "images").iterdir()} - linked, set(), "nothing links to these")
