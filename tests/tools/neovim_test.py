"""The language server and editors/neovim, in a real Neovim."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from support.product import NESPAS, ROOT, SANITIZED, ProductTest

GAME = """program Game;
uses Dice;
var Lives: byte;
begin
  { 😀 } nes.set_background_color($21); Lives := Roll(6);
  nes.run;
  writeln('😀', Lievs);
end.
"""
DICE = """unit Dice;
interface
{ Throws a die. }
function Roll(Sides: byte): byte;
implementation
function Roll(Sides: byte): byte;
begin
  Roll := random(Sides) + 1;
end;
end.
"""


@unittest.skipIf(SANITIZED, "the other tests of the server make the same requests")
class NeovimTest(ProductTest):
    def test_a_session(self):
        folder = self.folder / "my gämes"
        folder.mkdir()
        (folder / "game.pas").write_text(GAME, newline="\r\n")
        (folder / "dice.pas").write_text(DICE)
        homes = {f"XDG_{kind}_HOME": str(self.folder / kind) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        result = subprocess.run(
            ["nvim", "--headless", "--clean", "-n", "--cmd", f"set runtimepath+={ROOT / 'editors' / 'neovim'}",
             "-c", f"luafile {ROOT / 'tests' / 'support' / 'neovim_session.lua'}"], cwd=folder, capture_output=True,
            text=True, stdin=subprocess.DEVNULL, timeout=100,
            env={**os.environ, **homes, "NESPAS": str(Path(NESPAS).resolve())})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(json.loads((folder / "seen.json").read_text()), {
            "fault": ["E3005", "Lievs"], "swatch": ["$21", True], "hover": True, "signature": True,
            "completed": "  nes.wait_frame", "definition": ["dice.pas", 6], "references": 4,
            "outline": ["[Variable] Lives", "[Module] main block"], "status": 0})
        self.assertEqual((folder / "game.pas").read_text(),
                         GAME.replace("Lievs", "Lives").replace("Roll", "Throw").replace("$21", "$32"))
        self.assertEqual((folder / "dice.pas").read_text(), DICE.replace("Roll", "Throw"))
