"""What a split may not do, what it costs, and the examples of docs/ppu.md."""
import json
import re
import shutil

from support.film import film_nestopia
from support.games import GameTest, blank, paste
from support.product import ROOT, SANITIZED, nespas

SKY = "procedure Sky; begin nes.set_background_color($21) end;"
BAND = "var Wave: array[0..99] of byte; procedure Water; begin nes.scroll_lines(Wave) end;"
FORCE = """procedure Force;
var Mask, N: byte;
begin
  for Mask := 0 to 255 do
  begin
    for N := 0 to 7 do if odd(Mask shr N) then nes.set_color(N * 4 + 1, $21);
    %s
  end;
end;
"""


class SplitRulesTest(GameTest):
    def test_refusals_give_the_numbers(self):
        for declarations, setup, message in [
            (SKY, "nes.on_scanline(4, Sky)", r"E5021.* needs \d blank lines.*first free line is 3"),
            (SKY, "nes.on_scanline(40, Sky); nes.on_scanline(41, Sky)", r"E5021.*first free line is 41"),
            (BAND, "nes.on_scanline(150, Water)", r"E5021.*100 lines from line 150"),
            ("{$board mmc3}" + BAND, "nes.on_scanline(8, Water)", r"E5021.*takes 12 lines.* 6 are free"),
            (SKY + "var Line: byte;", "nes.on_scanline(Line, Sky)", "must be a constant"),
            (SKY, "nes.on_scanline(40, Sky); Sky", "E5020.*both in a split and outside"),
            (BAND, "Water", "E5020.*needs a line to start from"),
            ("var T: array[0..255] of byte; procedure Slow; var N: byte; begin for N := 0 to 255 do inc(T[N], N) end;",
             "nes.on_scanline(40, Slow)", r"(?s)E5023.*can take \d{4} cycles.*VBlank has 2264.*cycles in this line"),
            ("var N: byte; procedure Wait; begin while N <> 7 do N := byte(N * 5 + 1) end;",
             "nes.on_scanline(40, Wait)", "E5023.*no known bound"),
            ("{$board mmc3} var Size: byte absolute $4013;" + SKY, "Size := 9; nes.on_scanline(40, Sky)", "E5024"),
        ]:
            with self.subTest(setup):
                self.assertRegex(self.refusal(declarations, setup + "; nes.run"), message)

    def test_an_irq_leaves_the_cpu_free(self):
        prices = [self.build(board + SKY, "nes.on_scanline(120, Sky); nes.run")["splits"][0]
                  for board in ("", "{$board mmc3}")]
        self.assertEqual((prices[1]["line"], prices[1]["blank_lines"]), (120, 2))
        self.assertTrue(prices[0]["cycles"] > 120 * 113 and prices[1]["cycles"] < 800, prices)

    def test_a_wide_screen_hidden_sprites_and_hidden_splits(self):
        self.draw("wide.png", [[0x0F] * 248 + [0x16] * 8 + [0x2A] * 8 + [0x0F] * 248] * 240)
        self.draw("box.png", [[0x30] * 8] * 8)
        for board in ("nrom", "mmc3"):
            self.build(f"""{{$board {board}}} const Wide = nes.screen('wide.png'); Box = nes.sprites('box.png', 8, 8);
                var N: byte; procedure Bar; begin nes.set_scroll(100, 0); nes.show_sprites(false) end;""",
                       """nes.show_screen(Wide); nes.on_scanline(100, Bar); nes.run;
                       for N := 1 to 9 do
                       begin nes.draw_sprite(Box[0], 24, 100); nes.show_splits(N < 4); nes.wait_frame end""")
            plain = paste(paste(blank(), [[0x16] * 8] * 240, 248, 0), [[0x30] * 8] * 8, 20, 96)
            pictures = self.pictures(6)
            self.assert_shows(pictures[5], plain)
            self.assert_shows(pictures[1], plain[:100] + [[0x0F] * 148 + [0x16] * 8 + [0x2A] * 8 + [0x0F] * 92] * 140)

    def test_fades_apply_on_both_sides(self):
        self.build(SKY, "nes.set_background_color($16); nes.on_scanline(40, Sky); nes.run; nes.fade_to(-4, 2)")
        pairs = {(shot.colors[256 * 20], shot.colors[256 * 200])
                 for shot in list(film_nestopia(self.source.with_suffix(".nes"), 24))[8:]}
        self.assertLessEqual({(0x0F, 0x01), (0x0F, 0x0F)}, pairs)
        self.assertLessEqual(pairs, {(0x16, 0x21), (0x06, 0x11), (0x0F, 0x01), (0x0F, 0x0F)})

    def test_a_loop_that_pushes(self):
        loop = "asm\n ldx #%d\n %s\n@Again: pha\n dex\n bne @Again\n end; nes.run"
        for body, warns in ((loop % (9, ""), True), (loop % (255, "{$bound 255}"), True),
                            (loop % (9, "{$bound 9}"), False)):
            self.assertEqual("W5003" in self.succeed("build", self.write("", body)).stderr, warns)

    def test_the_manual(self):
        folder = shutil.copytree(ROOT / "examples" / "color", self.folder / "color")
        examples = {path.read_text() for path in folder.glob("*.pas")}
        programs = re.findall(r"(?s)```pascal\n(program .*?)```", (ROOT / "docs" / "ppu.md").read_text())
        self.assertEqual(len(programs), 4)
        for text in examples | set(programs):
            (folder / "p.pas").write_text(text)
            report = json.loads(nespas("doctor", folder / "p.pas", "--werror", "--frames", 30, "--json").stdout)
            self.assertEqual([finding["rule"] for finding in report["findings"]],
                             ["vram-during-render"] * ("program Wrong;" in text))

    def test_the_proof_is_tight_on_the_examples(self):
        """Each starts by changing every set of palettes, and by filling the update queue if it has one."""
        for name in ["color/status_bar"] + ([] if SANITIZED else ["color/fade", "color/waterfall", "racer/racer"]):
            source = ROOT / "examples" / f"{name}.pas"
            copy = shutil.copytree(source.parent, self.folder / source.stem) / source.name
            head, main = source.read_text().rsplit("\nbegin\n", 1)
            work = "nes.sprite_hide(sprite(0)); " * ("on_scanline" in main) + "nes.wait_frame; " + \
                "nes.fill_tiles(0, 0, 1 + Mask and 31, 8, 0)" * ("nes.print" in head + main)
            copy.write_text(f"{head}\n{FORCE % work}begin\n{main.replace('nes.run;', 'nes.run; Force;')}")
            proved = json.loads(self.succeed("build", copy, "--json").stdout)["vblank"]["worst_cycles"]
            report = self.succeed("profile", copy.with_suffix(".nes"), "--frames", 280, "--json").stdout
            measured = json.loads(report)["vblank"]["worst_cycles"]
            # The racer's proof also counts finishing a store of main's, which cannot be forced.
            share = 0.85 if "racer" in name else 0.9
            self.assertTrue(proved * share <= measured <= proved, (name, measured, proved))
