"""Whatever fits, fits: at every size, and with as much of its speed as the ROM has room for."""
import json
import random
import re
import shutil

from support.product import ROOT, SANITIZED, ProductTest, nespas

ROM_BYTES = 32768
# Its loops are worth unrolling, and its products are worth tables.
WORKER = """program Worker;
const Pad = nes.binary('pad.bin');
var A: array[0..63] of byte; Sum: word; I, J: byte; Round: word;
begin
  for Round := 1 to 200 do
  begin
    for I := 0 to 63 do A[I] := I * lo(Round) + I div 7;
    for I := 0 to 63 do for J := 0 to 7 do Sum := Sum + A[I] shr J + A[J] * 13 mod 11;
    for I := 0 to 31 do A[I] := A[I] xor A[63 - I];
    for I := 0 to 23 do Sum := Sum + A[I] * A[I + 1] + A[I] div 3;
    for I := 0 to 15 do Sum := Sum + Sum div (A[I] or 2);
  end;
  writeln(Sum, ' ', Pad[Sum and 255] < 255);
end.
"""
# At -O0, the callback's loop takes more than VBlank.
COPIER = """program Copier;
var Port: byte absolute $2007; Row: array[0..255] of byte; Width: byte;
procedure Send(Value: byte); begin Port := Value; Port := Value end;
procedure Blank; var I: byte; begin for I := 0 to 99 do Send(Row[I]) end;
begin
  nes.on_vblank(Blank); nes.run;
  repeat nes.wait_frame; inc(Row[Width]); inc(Width) until false;
end.
"""


class FittingTest(ProductTest):
    def build(self, source, padding, *flags):
        (source.parent / "pad.bin").write_bytes(random.Random(1).randbytes(padding))
        return json.loads(self.succeed("build", source, "--json", "--werror", *flags).stdout)

    def test_speed_is_given_up_only_as_far_as_needed(self):
        source = self.folder / "worker.pas"
        source.write_text(WORKER)
        fast, small = (self.build(source, 4096, level)["prg_bytes"] - 4096 for level in ("-O2", "-Os"))
        self.assertGreater(fast - small, 300)
        expected = self.succeed("run", source.with_suffix(".nes")).stdout
        self.assertEqual(self.build(source, ROM_BYTES - fast)["prg_bytes"], ROM_BYTES)
        for room in fast - 1, (fast + small) // 2, small:
            with self.subTest(room):
                code = self.build(source, ROM_BYTES - room)["prg_bytes"] - (ROM_BYTES - room)
                if room == fast - 1:
                    self.assertGreater(code, small + 100, "it has given up everything for one byte")
                self.assertEqual(self.succeed("run", source.with_suffix(".nes")).stdout, expected)
        (self.folder / "pad.bin").write_bytes(random.Random(1).randbytes(ROM_BYTES - 200))
        self.assertIn("E5008", nespas("build", source).stderr)

    def test_a_little_speed_is_given_up_to_do_without_banks(self):
        source = self.folder / "worker.pas"
        source.write_text(WORKER.replace("\n", " {$board unrom}\n", 1))
        fast = self.build(source, 4096)["prg_bytes"] - 4096
        for excess, has_banks in (8, False), (5000, True):
            self.build(source, ROM_BYTES - fast + excess, "--emit", "map")
            self.assertEqual("Bank 0" in source.with_suffix(".map").read_text(), has_banks)

    def test_more_data_never_costs_vblank(self):
        """Up to the last bytes that the racer has room for."""
        source = shutil.copytree(ROOT / "examples/racer", self.folder / "racer") / "racer.pas"
        text, count = re.subn(r"(?s)\nconst\n(.*\n  nes.run;\n)",
                              r"\nconst\n  Pad = nes.binary('pad.bin');\n\1  writeln(Pad[nes.frame_count]);\n",
                              source.read_text())
        self.assertEqual(count, 1)
        source.write_text(text)
        fast, small = (self.build(source, 4096, level) for level in ("-O2", "-Os"))
        least, most = (max(ROM_BYTES - report["prg_bytes"] + 4096, 0) for report in (fast, small))
        for padding in [most - 32] if SANITIZED else (least + 200, (least + most) // 2, most - 32):
            with self.subTest(padding):
                self.assertLessEqual(self.build(source, padding)["vblank"]["worst_cycles"],
                                     fast["vblank"]["worst_cycles"] + 60)

    def test_the_interrupts_get_speed_when_vblank_needs_it(self):
        source = self.folder / "copier.pas"
        source.write_text(COPIER)
        for level in "-O0", "-Os", "-O2":
            with self.subTest(level):
                vblank = self.build(source, 0, level)["vblank"]
                self.assertLessEqual(vblank["worst_cycles"], vblank["budget"])
