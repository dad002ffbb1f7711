"""The doctor names what the library had to drop."""
import json

from support.games import GameTest, library_only
from support.product import nespas

LOSSES = {
    "figure-dropped": "for N := 0 to {} do nes.draw_sprite(Dots[N and 1], N and 7 * 20 + 9, N div 8 * 20 + 9)",
    "tile-dropped": "for N := 60 to {} do nes.set_tile(N - 60, 3, 0)",
    "scroll-out-of-range": "for N := 0 to {} do nes.set_scroll(0, 176 + N)",
    "handle-not-reserved": "for N := 63 to {} do nes.sprite_set_x(sprite(N - 63), 5)",
}


class LossesTest(GameTest):
    def findings(self, game):
        findings = json.loads(nespas("doctor", game, "--frames", 20, "--json").stdout)["findings"]
        return [(each["rule"], each.get("line")) for each in findings if each["rule"] in LOSSES]

    def check(self, rule, level, setup=""):
        self.draw("dots.png", [[None] + [0x16] * 15] * 8)
        for last, expected in (63, []), (64, [rule]):
            self.build("const Dots = nes.sprites('dots.png', 8, 8); var N: byte;",
                       f"""{setup} nes.run; repeat
                       {LOSSES[rule].format(last)};
                       nes.wait_frame until false""", level)
            self.assertEqual(self.findings(self.source), [(each, 5) for each in expected])
            self.assertEqual(self.findings(self.source.with_suffix(".nes")), [(each, None) for each in expected])

    def test_figures_past_64(self):
        self.check("figure-dropped", "-O2")

    @library_only
    def test_a_fifth_tile(self):
        self.check("tile-dropped", "-Os")

    @library_only
    def test_a_scroll_of_240(self):
        self.check("scroll-out-of-range", "-O0")

    @library_only
    def test_a_computed_handle_beside_draw_sprite(self):
        self.check("handle-not-reserved", "-O2", "nes.sprite_show(0); nes.draw_sprite(Dots[0], 9, 9);")
