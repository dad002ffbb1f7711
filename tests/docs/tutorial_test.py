"""nespas new, and the tutorial: every step builds, and shows the picture that the page has."""
import re

from support.games import library_only
from support.product import ROOT, UPDATE, ProductTest, nespas

PAGE = ROOT / "docs" / "tutorial.md"
PLAYS = {
    "start": "until StarY > 100",
    "walk": "until StarY > 10\nhold left 40",
    "rocks": "until StarY > 10\nhold right 32\nuntil Score = 1\nuntil StarY > 100",
    "title": "wait 60",
}


def side(difference, marks):
    return "".join(line[1:] + "\n" for line in difference.splitlines() if line[:1] in marks)


class NewTest(ProductTest):
    def test_the_game_passes_its_test_under_any_name(self):
        for word, source in ("hello", "hello/hello.pas"), ("a/Bé's #1/", "a/Bé's #1/Bé's #1.pas"), ("x.PAS", "x/x.pas"):
            self.assertIn(f"Made {source},", self.succeed("new", word, cwd=self.folder).stdout)
        self.assertIn("1 passed", self.succeed("test", self.folder / "a").stdout)

    def test_nothing_is_overwritten(self):
        (self.folder / "mine").mkdir()
        (self.folder / "mine" / "mine.pas").write_text("my work")
        for word in "mine", "", "..", 'a"b', "a\nb", "a/-b", "test_game":
            self.assertEqual(nespas("new", word, cwd=self.folder).returncode, 2, word)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["mine", "mine.pas"])
        self.assertEqual((self.folder / "mine" / "mine.pas").read_text(), "my work")


class TutorialTest(ProductTest):
    @library_only
    def test_every_step(self):
        self.succeed("new", self.folder / "starfall")
        source, shown = self.folder / "starfall" / "starfall.pas", []
        for step in re.split(r"(?m)^## ", PAGE.read_text())[1:]:
            title, text = step.split("\n")[0], source.read_text()
            for difference in re.findall(r"(?s)```diff\n(.*?)```", step):
                self.assertEqual(text.count("\n" + side(difference, " -")), 1, difference)
                text = text.replace("\n" + side(difference, " -"), "\n" + side(difference, " +"))
            if text != source.read_text():
                source.write_text(text)
                self.succeed("build", source, "--werror")
            for name in re.findall(r"images/tutorial-(\w+)\.png", step):
                shown.append(name)
                self.assert_picture(source, name)
            for script in re.findall(r"(?s)```text\n(.*?)```", step):
                self.assertEqual(nespas("test", source.parent).returncode, 1, title)
                source.with_suffix(".test").write_text(script)
                self.succeed("test", source.parent)
        self.assertEqual(shown, list(PLAYS))
        (self.folder / "play.txt").write_text("60 start\n70 left\n")
        self.succeed("doctor", source.with_suffix(".nes"), "--input", self.folder / "play.txt", "--frames", 200)

    def assert_picture(self, source, name):
        script, picture = self.folder / "picture.test", PAGE.parent / "images" / f"tutorial-{name}.png"
        copy = self.folder / picture.name
        script.write_text(f'game "{source}"\n{PLAYS[name]}\nscreen {copy.name}\n')
        if UPDATE:
            self.succeed("test", "--update", script)
            picture.write_bytes(copy.read_bytes())
        copy.write_bytes(picture.read_bytes())
        self.succeed("test", script)
