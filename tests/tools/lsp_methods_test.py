"""The language server knows methods, properties and fixed-point numbers."""
import re

from support.lsp import CURSOR, Editor, covered, edited
from support.product import ProductTest

GAME = """program Game;
const Diagonal = 1 / sqrt(2);
type
  TThing = object
  strict private
    Secret: byte;
  public
    Place: fixed;
    { Moves it along. }
    procedure Step(Speed: shortfixed);
    property Hidden: byte read Secret;
  end;
  TBall = object(TThing)
    function Bounces: boolean;
  end;
procedure TThing.Step(Speed: shortfixed);
begin
  Place := Place + Speed; inc(Secret);
  {METHOD}
end;
function TBall.Bounces: boolean;
begin
  Step(Diagonal);
  Bounces := Place > 9;
end;
var Ball: TBall;
begin
  Ball.Step(1.5);
  writeln(Ball.Bounces, Ball.Hidden);
  {MAIN}
end.
"""


def at(word):
    return GAME.replace(word, CURSOR + word, 1)


class MethodsTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.editor = Editor(self.folder)
        self.addCleanup(self.editor.quit)

    def offered(self, place, typed):
        answer = self.editor.type(GAME.replace(place, typed + CURSOR)).ask("completion")
        return {item["label"] for item in (answer["items"] if isinstance(answer, dict) else answer)}

    def hover(self, word):
        return self.editor.type(at(word)).ask("hover")["contents"]["value"]

    def test_completion_offers_what_is_visible(self):
        self.assertEqual(self.offered("{MAIN}", "Ball."), {"Place", "Step", "Hidden", "Bounces"})
        self.assertEqual(self.offered("{METHOD}", "Self."), {"Secret", "Place", "Step", "Hidden"})
        self.assertLessEqual({"Secret", "Self", "Step", "floor", "fixed"}, self.offered("{METHOD}", "Place := "))
        self.assertNotIn("Step", self.offered("{MAIN}", "Ball.Place := "))

    def test_hover(self):
        self.assertRegex(self.hover("Step(1.5)"), r"(?s)procedure TThing.Step\(Speed: shortfixed\).*Moves it along")
        self.assertIn("property Hidden: byte read Secret", self.hover("Hidden)"))
        self.assertIn("0.707107", self.hover("Diagonal)"))
        self.assertIn("256ths", self.hover("fixed;"))

    def test_definition_and_signature(self):
        place = self.editor.type(at("Step(1.5)")).ask("definition")
        self.assertEqual((covered(GAME, place["range"]), place["range"]["start"]["line"]), ("Step", 15))
        answer = self.editor.type(GAME.replace("{MAIN}", "Ball.Step(" + CURSOR)).ask("signatureHelp")
        self.assertEqual(answer["signatures"][0]["label"], "procedure TThing.Step(Speed: shortfixed)")

    def test_rename(self):
        for old in "Step", "Secret", "TThing", "Bounces", "Speed", "Hidden":
            with self.subTest(old):
                changes = self.editor.type(at(old)).ask("rename", newName="Fresh")["changes"]
                self.assertEqual(edited(GAME, changes[self.editor.uri("game.pas")]),
                                 re.sub(rf"\b{old}\b", "Fresh", GAME))

    def test_outline(self):
        symbols = {each["name"]: each for each in self.editor.type(GAME).ask("documentSymbol")}
        self.assertEqual([each["name"] for each in symbols["TThing"]["children"]],
                         ["Secret", "Place", "Step", "Hidden"])
        self.assertIn("TThing.Step", symbols)
