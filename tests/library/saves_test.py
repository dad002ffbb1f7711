"""Saved games. Both formats are built here from docs/save-format.md alone, and must never need a change."""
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
PROGRESS = b"\x07\x01\x03Ann\x02\x00\x01"


def fnv(text):
    key = 2166136261
    for byte in text.encode():
        key = (key ^ byte) * 16777619 % 2**32
    return key


def sealed(mark, rest):
    return mark + struct.pack("<H", binascii.crc_hqx(rest, 0xFFFF)) + rest


def copy(sequence, best):
    """In format 1."""
    return sealed(b"\xA1", struct.pack("<BHIh", sequence, 11, fnv(LAYOUT), best) + PROGRESS)


def described_copy(sequence, best, layout, version=2):
    def leaf(form, path, *more):
        return struct.pack(f"<BI{len(more)}H", form, fnv(path), *more)

    names = 49
    items = (leaf(0x22, "best") + leaf(0x11, "progress.level") + leaf(0x91, "progress.kind", names)
             + leaf(0x44, "progress.name") + leaf(0xD1, "progress.keys", names, 0x0100)
             + struct.pack("<BBHHIH", 1, 16, 2, 1, 0, names) + leaf(0x11, "progress.won") + b"\0")
    assert len(items) == names
    rest = struct.pack("<h", best) + PROGRESS + items + struct.pack("<BIIIB", 2, 0, fnv("easy"), fnv("hard"), 0)
    return sealed(b"\xA2", b"NP" + struct.pack("<BHIIH", version, 18 + len(rest), sequence, layout, 11) + rest)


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

    def test_format_1_loads_and_format_2_is_written(self):
        for board, medium in MEDIA.items():
            for level in ("-O2",) if SANITIZED else ("-O0", "-Os", "-O2"):
                with self.subTest(board=board, level=level):
                    self.write(board)
                    self.save.write_bytes(medium(copy(255, 100), copy(0, 200)))
                    self.assertEqual(self.play(level), "200 7 Ann\n")
                    save = self.save.read_bytes()
                    layout, = struct.unpack_from("<I", save, save.index(b"NP\2") + 9)
                    self.assertIn(described_copy(3, 201, layout), save)
                    self.assertIn(copy(0, 200), save)
                    self.assertEqual(self.play(level), "201 7 Ann\n")

    def test_format_2_is_read_by_its_description(self):
        for board, medium in MEDIA.items():
            self.write(board)
            self.save.write_bytes(medium(described_copy(70000, -300, 0), described_copy(69999, 5, 0)))
            self.assertEqual(self.play(), "-300 7 Ann\n")

    def test_a_damaged_copy_gives_way_to_the_older(self):
        for board, medium in MEDIA.items():
            self.write(board)
            for make in copy, lambda sequence, best: described_copy(sequence, best, 0):
                self.save.write_bytes(medium(make(4, 100), make(5, 200).replace(b"Ann", b"Anm")))
                self.assertEqual(self.play(), "100 7 Ann\n")

    def test_no_save_is_told_from_one_that_cannot_be_read(self):
        others = {"no_save": b"", "damaged": described_copy(9, 1, 0)[:-5], "damaged format 1": copy(0, 1)[:-1],
                  "later format": described_copy(9, 1, 0, 3),
                  "other names": sealed(b"\xA1", struct.pack("<BHIB", 0, 1, fnv("x:integer1[0..255];"), 1))}
        for board, medium in MEDIA.items():
            self.succeed("build", self.write(board, body="write(nes.load_game, ' ', nes.load_status, ' ', Best);"
                                             "nes.save_game; nes.save_game; nes.save_game"))
            self.source = self.source.with_suffix(".nes")
            for name, other in others.items():
                with self.subTest(board=board, save=name):
                    self.save.write_bytes(medium(b"", other))
                    self.assertEqual(self.play(), f"FALSE {name if not other else 'save_unreadable'} -5")
                    self.assertEqual(self.play(), "TRUE save_loaded -5")
                    self.assertTrue("damaged" in name or other in self.save.read_bytes(), "it was written over")

    def test_an_unreadable_save_is_reported_even_if_variables_take_its_place(self):
        self.write("mmc3", "var X: word; [saved]; Big: array[1..7900] of byte;\n",
                   "Big[X + 1] := 1; nes.load_game; write(nes.load_status, Big[X + 7800])")
        self.save.write_bytes(battery(copy(0, 1), b""))
        self.assertEqual(self.play(), "save_unreadable0")

    def update(self, *versions):
        """Plays each version, given as its declarations, its statements and what it must print."""
        for board in MEDIA:
            (self.folder / "game.sav").unlink(missing_ok=True)
            for declarations, body, printed in versions:
                with self.subTest(board=board, declarations=declarations):
                    self.write(board, declarations + "\n", f"nes.load_game; {body}; nes.save_game")
                    self.assertEqual(self.play(), printed)

    def test_values_move_with_was(self):
        self.update(
            ("var Lives: byte; [saved]; Game: record Gold: word; Bag: array[1..2] of byte end; [saved];",
             "Lives := 3; Game.Gold := 500; Game.Bag[2] := 9", ""),
            ("type THero = record Hearts: word; [was(Game.Lives)] Coins: longint; [was(Game.Gold)] end;"
             "var Slots: array[1..3] of record Hero: THero; Bag: array[0..2] of byte end; [saved, was(Game)];",
             "with Slots[1] do write(Hero.Hearts, ' ', Hero.Coins, ' ', Bag[2], ' ', Slots[2].Bag[2], nes.load_status)",
             "3 500 9 0save_loaded"),
            ("var Slots: record Bag: array[0..2] of byte end; [saved];",
             "write(Slots.Bag[2], nes.load_status)", "9save_partly_loaded"))

    def test_kinds_of_value_change(self):
        self.update(
            ("var A, B, C, D: byte; [saved]; E: array[0..1] of byte; [saved]; Unset: 1..9; [saved];",
             "A := 1; B := 7; C := 65; D := 4; E[1] := 8", ""),
            ("type T = (X, Y); var A: T; [saved]; B: boolean; [saved]; C: char; [saved]; D: string[2] = 'ab'; [saved];"
             "E: array[T] of byte; [saved]; Unset: 1..20; [saved];",
             "write(A, B, C, D, E[Y], Unset, nes.load_status)", "YTRUEAab80save_partly_loaded"))

    def test_fixed_numbers_and_objects(self):
        self.update(
            ("type TBall = object A: shortfixed; B, C: fixed end; TBig = object(TBall) D, E, F: longint end;"
             "var V: TBig; [saved];",
             "V.A := -1.5; V.B := 300.25; V.C := -2.5; V.D := -7; V.E := 999999; V.F := -999999", ""),
            ("var V: record A: fixed; B: word; C: shortint; D, E: fixed; F: shortfixed end; [saved];",
             "write(V.A = -1.5, V.B, V.C, V.D = -7, trunc(V.E), V.F = -128)", "TRUE300-3TRUE32767TRUE"))

    def test_members_with_numbers_of_their_own(self):
        self.update(
            ("type T = (A = -4, B = 2, C = 1000); var V: array[1..3] of T; [saved]; W: array[A..B] of byte; [saved];",
             "V[1] := A; V[2] := B; V[3] := C; W[A] := 5; W[B] := 6", ""),
            ("type T = (C, B, D, A); var V: array[1..3] of T; [saved]; W: array[T] of byte; [saved];",
             "write(V[1], V[2], V[3], W[A], W[B], W[C], nes.load_status)", "ABC560save_loaded"))

    def test_only_the_chosen_variant_is_carried_over(self):
        self.update(
            ("type K = (Sword, Potion); C = (Red, Blue); var Bag: array[1..2] of record case Kind: K of "
             "Sword: (Power: word); Potion: (Color: C; Sips: 1..3) end; [saved];"
             "U: record case byte of 0: (W: word); 1: (L: C) end; [saved];",
             "Bag[1].Power := 30000; Bag[2].Kind := Potion; Bag[2].Color := Blue; Bag[2].Sips := 2; U.W := 999", ""),
            ("type K = (Key, Potion, Sword); C = (Red, Blue); var Bag: array[0..2] of record Count: byte; "
             "case Kind: K of Key: (); Potion: (Sips: 1..3; Color: C); Sword: (Power: longword) end; [saved];"
             "U: record First: byte; case byte of 0: (W: word); 1: (L: C) end; [saved];",
             "write(Bag[1].Kind, Bag[1].Power, Bag[2].Color, Bag[2].Sips, U.W, nes.load_status)",
             "Sword30000Blue2999save_loaded"))

    def test_assets_are_saved_by_name(self):
        def tones(*names):
            return "const " + "".join(f"{name} = nes.tone(nes.pulse, 'C{4 + at}', 5);" for at, name in enumerate(names))

        variable = "var Tune: nes.audio_track; [saved];"
        self.update((tones("Low", "Middle", "Top") + variable, "Tune := Middle", ""),
                    (tones("Middle", "Low", "Top") + variable, "write(Tune = Middle)", "TRUE"))

    def test_the_stated_limits(self):
        for board, size in ("mmc3", 2652), ("unrom512", 8100):
            self.write(board, f"var A: array[1..{size}] of byte; [saved];\n",
                       f"nes.load_game; inc(A[{size}]); write(A[{size}]); nes.save_game")
            self.save.unlink(missing_ok=True)
            self.assertEqual([self.play() for _ in range(3)], ["1", "2", "3"])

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
                    self.assertIn(struct.pack("<Hh", 11, 201) + PROGRESS, ctypes.string_at(kept, 0x2000))

    def test_splits_are_not_shown_wrongly_while_flash_is_written(self):
        self.write("unrom512", "var X: byte; [saved]; procedure Bar; begin nes.set_grayscale(true) end;\n",
                   "nes.set_background_color($16); nes.on_scanline(100, Bar); nes.run;"
                   "repeat nes.wait_frames(3); inc(X); nes.save_game until false")
        self.succeed("build", self.source)
        with Machine(self.source.with_suffix(".nes")) as machine:
            machine.start()
            masks = [machine.step() or (machine.mask() & 0x18, len(set(machine.colors()))) for _ in range(40)]
        self.assertIn(0, [mask for mask, _ in masks])
        self.assertEqual({colors for (mask, colors), before in zip(masks[4:], masks[3:]) if mask and before[0]}, {2})

    def test_what_is_never_saved_needs_no_battery(self):
        self.succeed("build", self.write("mmc3", body="writeln(Best, Progress.Level)"))
        self.assertFalse(self.source.with_suffix(".nes").read_bytes()[6] & 2)

    def test_refusals(self):
        for board, declarations, message in (
                ("nrom", DECLARATIONS, "E5043.*'nrom' keeps nothing"),
                ("unrom", DECLARATIONS, "E5043"),
                ("mmc3", "", "E5042"),
                ("mmc3", "var P: record Next: array[0..1] of pbyte end; [saved];", "E5041.*'P' holds a pointer"),
                ("mmc3", "var P: array[0..4086] of byte; [saved];", "E5041.*take 4087 bytes and their description 18"),
                ("mmc3", "var P: byte; [saved, was(Q)]; Q: byte; [saved];", "E5041.*'Q' could mean two things"),
                ("mmc3", "var P: (A [was(B)], B); [saved];", "E5041.*'B' could mean two things"),
                ("mmc3", "var P: byte; [saved, was('Q')];", "'was' takes the names"),
                ("mmc3", "procedure Q; [was(R)]; begin end;", "a save does not hold this name"),
                ("mmc3", "var P: record A: byte; [saved] end;", "E5041.*only a global"),
                ("mmc3", "var P: byte absolute $300; [saved];", "E5041.*only a global"),
                ("mmc3", "procedure Q; var P: byte; [saved]; begin end;", "E5041.*only a global"),
                ("mmc3", "procedure Q; [saved]; begin end;", "E5041.*only a global")):
            result = nespas("build", self.write(board, declarations, "nes.save_game"))
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, message)
