"""Fixed-point numbers and objects in a saved game."""
from support.product import ProductTest

GAME = """program Keeper;
{{$board mmc3}}
type
  TThing = object X: {0}; function Twice: fixed; end;
  THero = object(TThing) Speed: {1} end;
function TThing.Twice: fixed; begin Result := X * 2 end;
var Heroes: array[0..1] of THero; [saved];
begin
  if not nes.load_game then begin write('new '); Heroes[1].X := -300; Heroes[1].Speed := -1.25; nes.save_game end;
  writeln(Heroes[1].Twice, ' ', Heroes[1].Speed);
end.
"""


class SavedFractionsTest(ProductTest):
    def test_values_outlive_a_change_of_type(self):
        source = self.folder / "keeper.pas"
        for number, types in enumerate([("integer", "shortfixed"), ("integer", "shortfixed"), ("fixed", "fixed")]):
            source.write_text(GAME.format(*types))
            result = self.succeed("run", source, "--save", self.folder / "keeper.sav")
            self.assertEqual(result.stdout, "new " * (number == 0) + "-600.0 -1.25\n")
