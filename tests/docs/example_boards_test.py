"""The platformer on each other board that can save. `make plays` takes it through its whole play."""
import ctypes
import shutil

from docs import examples_test
from support import retro
from support.nestopia import Machine, read_labels
from support.product import ROOT, SANITIZED

BATTERY_BYTES = 0x2000


class ExampleBoardsTest(examples_test.PlayTest):
    def move_to(self, board):
        game = shutil.copytree(ROOT / "examples/platformer", self.folder / board / "platformer")
        self.source = game / "platformer.pas"
        text = self.source.read_text()
        self.assertIn("{$board mmc3}", text)
        self.source.write_text(text.replace("{$board mmc3}", f"{{$board {board}}}"))
        return game

    def test_mmc1(self):
        game = self.move_to("mmc1")
        self.check_play(game)
        if SANITIZED:
            return
        self.succeed("test", game / "platformer.test")
        rom, save, changes = game / "platformer.nes", game / "kept.sav", retro.read_input(game / "input.txt")
        self.succeed("build", self.source, "--emit", "mlb")
        if examples_test.IS_WHOLE:
            with Machine(rom) as machine:
                list(retro.play(machine, max(changes) + 1, changes))
                save.write_bytes(ctypes.string_at(machine.lib.retro_get_memory_data(0), BATTERY_BYTES))
        else:
            self.succeed("run", rom, "--input", game / "input.txt", "--frames", max(changes) + 1, "--save", save)
        with Machine(rom) as machine:
            ctypes.memmove(machine.lib.retro_get_memory_data(0), save.read_bytes(), BATTERY_BYTES)
            for _ in range(60):
                machine.step()
            self.assertEqual(machine.ram()[read_labels(rom.with_suffix(".mlb"))["Level"]], 4)
