"""run, profile and doctor on source files."""
import json

from support import retro
from support.product import ROOT, SANITIZED, ProductTest, nespas

EXAMPLES = sorted(path.parent for path in (ROOT / "examples").glob("*/input.txt"))
FRAMES = 60 if SANITIZED else 300

COSTLY = """program Costly;
var Cells: array[0..199] of byte; Round: byte;
procedure Stir(Seed: byte);
var I: byte;
begin
  for I := 1 to 199 do Cells[I] := Cells[I] + Cells[I - 1] + Seed;
end;
begin
  for Round := 1 to 50 do Stir(Round);
  writeln(Cells[199]);
end.
"""
FAULTY = """program Faulty;
var VideoData: byte absolute $2007;
procedure Update;
var I: word;
begin
  for I := 1 to 3000 do
    VideoData := 0;
end;
begin
  nes.set_background_color($0F);
  nes.on_update(Update);
  nes.run;
end.
"""


def example_words(folder):
    source = next(path for path in folder.glob(folder.name + ".*") if path.suffix in (".pas", ".nsp"))
    flags = folder / "flags"
    return [source, *(flags.read_text().split() if flags.exists() else [])]


class SourceTest(ProductTest):
    def source(self, text):
        path = self.folder / "program.pas"
        path.write_text(text)
        return path

    def test_a_compile_error_stops_the_run(self):
        result = nespas("run", self.source("program P;\nbegin\n  Missing := 1;\nend.\n"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("program.pas:3:3: error[", result.stderr)

    def test_cycles_are_counted_for_the_routine_and_line_whether_inlined_or_not(self):
        for level in ("-O0", "-O2"):
            profile = json.loads(self.succeed("profile", self.source(COSTLY), level, "--json").stdout)
            self.assertEqual((profile["routines"][0]["name"], profile["lines"][0]["line"]), ("Stir", 6))
            self.assertGreater(profile["lines"][0]["cycles"], 0.8 * profile["cycles"])
            self.assertEqual(sum(row["cycles"] for row in profile["routines"]), profile["cycles"])
            caller = next(row for row in profile["routines"] if row["name"] == "main")
            self.assertGreater(caller["total_cycles"], profile["routines"][0]["cycles"])

    def test_a_multiplication_is_counted_once(self):
        source = self.source("var A, B: longword;\nbegin nes.run; repeat\nA := (A + 7) * B; inc(B);\n"
                             "nes.wait_frame until false end.")
        profile = json.loads(self.succeed("profile", source, "--json").stdout)
        main = next(row for row in profile["routines"] if row["name"] == "main")
        self.assertLessEqual(max(row["total_cycles"] for row in profile["lines"] if row["line"] == 3),
                             main["total_cycles"])

    def test_a_finding_names_the_line(self):
        findings = json.loads(nespas("doctor", self.source(FAULTY), "--frames", 20, "--json").stdout)["findings"]
        self.assertIn(("vram-during-render", 7, "Update"),
                      [(finding["rule"], finding.get("line"), finding.get("routine")) for finding in findings])

    def test_examples_give_no_error_and_the_pixels_of_nestopia(self):
        self.assertTrue(EXAMPLES)
        rom, screen = self.folder / "game.nes", self.folder / "screen"
        for folder in EXAMPLES:
            with self.subTest(folder.name):
                self.succeed("build", *example_words(folder), "-o", rom)
                played = [rom, "--input", folder / "input.txt", "--frames"]
                self.succeed("doctor", *played, 2 * FRAMES)
                peer = retro.Console(rom)
                pictures = {frame + 1: peer.colors() for frame in
                            retro.play(peer, FRAMES, retro.read_input(folder / "input.txt"))
                            if (frame + 1) % (FRAMES // (1 if SANITIZED else 4)) == 0}
                peer.close()
                for frames, picture in pictures.items():
                    self.succeed("run", *played, frames, "--dump", "screen", screen)
                    self.assertTrue(screen.read_bytes() == picture, f"after {frames} frames")
