"""nes.region, on our console and on Nestopia."""
from unittest import mock

from support import retro
from support.nestopia import Machine, read_labels
from support.product import ProductTest

PROGRAM = """program P; var Kind, Rate: byte;
begin Kind := ord(nes.region); Rate := nes.frames_per_second; nes.run; writeln(Kind, ' ', Rate) end."""


class RegionTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.source = self.folder / "p.pas"
        self.source.write_text(PROGRAM)

    def test_our_console_at_power_on_and_reset(self):
        script = self.folder / "reset.txt"
        script.write_text("10 - reset\n")
        for region, line in (("ntsc", "0 60\n"), ("pal", "1 50\n")):
            result = self.succeed("run", self.source, "--frames", 20, "--region", region, "--input", script)
            self.assertEqual(result.stdout, line * 2)

    def test_nestopia(self):
        self.succeed("build", self.source, "--emit", "mlb")
        labels = read_labels(self.source.with_suffix(".mlb"))
        for system, expected in ((b"ntsc", (0, 60)), (b"pal", (1, 50)), (b"dendy", (2, 50))):
            with mock.patch.dict(retro.OPTIONS, {b"nestopia_favored_system": system}):
                with Machine(self.source.with_suffix(".nes")) as nes:
                    nes.start()
                    self.assertEqual((nes.ram()[labels["Kind"]], nes.ram()[labels["Rate"]]), expected)
