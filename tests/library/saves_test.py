"""Saved games. The format is built here from docs/saves.md alone, and must never need a change."""
import binascii
import ctypes
import struct

from support.nestopia import Machine, read_labels
from support.product import SANITIZED, ProductTest, nespas

DECLARATIONS = """type TKind = (Easy, Hard);
var
  Progress: record Level: 1..9; Kind: TKind; Name: string[3]; Keys: set of TKind; Won: array[TKind] of boolean end;
    [saved];
  Best: integer = -5; [saved];
"""
KIND = "enum1[0..1]easy,hard,;"
LAYOUT = ("best:integer2[-32768..32767];progress:record9[0..0]level@0:integer1[1..9];"
          f"kind@1:{KIND}name@2:string4[0..3];keys@6:set1[0..1]{KIND};won@7:array2[0..1]{KIND}boolean1[0..1];;;")
BODY = """if not nes.load_game then write('new ');
writeln(Best, ' ', Progress.Level, ' ', Progress.Name);
inc(Best); nes.save_game"""


def copy(sequence, best):
    layout = 2166136261
    for byte in LAYOUT.encode():
        layout = (layout ^ byte) * 16777619 % 2**32
    rest = struct.pack("<BHIh", sequence, 11, layout, best) + b"\x07\x01\x03Ann\x02\x00\x01"
    return b"\xA1" + struct.pack("<H", binascii.crc_hqx(rest, 0xFFFF)) + rest


def battery(first, second):
    return bytes(0x1E00) + first.ljust(256, b"\0") + second.ljust(256, b"\0")


def flash(first, second):
    return b"NESPASF1\x78" + first.ljust(4096, b"\xFF") + b"\x79" + second.ljust(4096, b"\xFF")


MEDIA = {"mmc3": battery, "unrom512": flash}


class SavesTest(ProductTest):
    def write(self, board, declarations=DECLARATIONS, body=BODY):
        self.source, self.save = self.folder / "game.pas", self.folder / "game.sav"
        self.source.write_text(f"program Game;\n{{$board {board}}}\n{declarations}begin\n{body}\nend.\n")
        return self.source

    def play(self, *flags):
        return self.succeed("run", self.source, "--save", self.save, "--werror", *flags).stdout

    def test_the_format(self):
        for board, medium in MEDIA.items():
            for level in ("-O2",) if SANITIZED else ("-O0", "-Os", "-O2"):
                with self.subTest(board=board, level=level):
                    self.write(board)
                    self.save.write_bytes(medium(copy(255, 100), copy(0, 200)))
                    self.assertEqual(self.play(level), "200 7 Ann\n")
                    self.assertEqual(self.save.read_bytes(), medium(copy(1, 201), copy(0, 200)))

    def test_a_damaged_copy_gives_way_to_the_older(self):
        for board, medium in MEDIA.items():
            self.write(board)
            self.save.write_bytes(medium(copy(4, 100), copy(5, 200).replace(b"Ann", b"Anm")))
            self.assertEqual(self.play(), "100 7 Ann\n")
            self.assertEqual(self.save.read_bytes(), medium(copy(4, 100), copy(5, 101)))

    def test_a_save_outlives_changes_to_all_but_its_types(self):
        for board in MEDIA:
            self.write(board)
            self.save.unlink(missing_ok=True)
            self.assertEqual(self.play(), "new -5 0 \n")
            self.write(board, DECLARATIONS.replace("TKind", "TMode").upper() + "Big: array[0..999] of byte;\n",
                       "Big[Best and 7] := 1; write(Big[3]); " + BODY)
            self.assertEqual(self.play(), "1-4 0 \n")
            self.write(board, DECLARATIONS.replace("Easy, Hard", "Hard, Easy"))
            self.assertEqual(self.play(), "new -5 0 \n")

    def test_on_nestopia(self):
        """It has no flash, and a game must go on there all the same."""
        for board, expected in (("mmc3", 201), ("unrom512", 0xFFFC)):
            self.write(board, DECLARATIONS + "Frames: byte;\n",
                       "nes.run; if nes.load_game then; inc(Best); nes.save_game;"
                       "repeat nes.wait_frame; inc(Frames) until false")
            self.succeed("build", self.source, "--emit", "mlb")
            labels = read_labels(self.source.with_suffix(".mlb"))
            with Machine(self.source.with_suffix(".nes")) as machine:
                kept = machine.lib.retro_get_memory_data(0)
                if board == "mmc3":
                    ctypes.memmove(kept, battery(copy(0, 200), b""), 0x2000)
                for _ in range(30):
                    machine.step()
                self.assertEqual(struct.unpack_from("<H", machine.ram(), labels["Best"]), (expected,))
                self.assertGreater(machine.ram()[labels["Frames"]], 10)
                if board == "mmc3":
                    self.assertEqual(ctypes.string_at(kept, 0x2000), battery(copy(0, 200), copy(1, 201)))

    def test_what_is_never_saved_needs_no_battery(self):
        self.succeed("build", self.write("mmc3", body="writeln(Best, Progress.Level)"))
        self.assertFalse(self.source.with_suffix(".nes").read_bytes()[6] & 2)

    def test_refusals(self):
        for board, declarations, message in (
                ("nrom", DECLARATIONS, "E5043.*'nrom' keeps nothing"),
                ("unrom", DECLARATIONS, "E5043"),
                ("mmc3", "", "E5042"),
                ("mmc3", "var P: record Next: array[0..1] of pbyte end; [saved];", "E5041.*'P' holds a pointer"),
                ("mmc3", "var P: array[0..4086] of byte; [saved];", "E5041.*take 4087 bytes, and a save holds 4086"),
                ("mmc3", "var P: byte absolute $300; [saved];", "E5041.*only a global"),
                ("mmc3", "procedure Q; var P: byte; [saved]; begin end;", "E5041.*only a global"),
                ("mmc3", "procedure Q; [saved]; begin end;", "E5041.*only a global")):
            result = nespas("build", self.write(board, declarations, "nes.save_game"))
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, message)
