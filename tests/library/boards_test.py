"""Programs that need banks, on our console and on Nestopia. `make boards` adds those of 400 KB."""
import json
import os
import random
import re
import subprocess
import unittest

from support.games import BLACK, GameTest
from support.large_program import generate
from support.nestopia import Machine
from support.product import SANITIZED, ProductTest, nespas

BOARDS = ("unrom", "unrom512", "mmc1", "mmc3")
MIRRORING_BOARDS = ("mmc1", "mmc3")
# Under the sanitizers, a test that is run on several boards takes only the last.
SAMPLE = slice(-1 if SANITIZED else 0, None)
LABEL = re.compile(r"^Nes(Internal|Work)Ram:(\w+)(?:-\w+)?:(\w+)", re.M)


def table(name, size, step):
    return f"{name}: array[0..{size - 1}] of byte = ({','.join(str(at * step % 251) for at in range(size))});\n"


# Each fills most of a bank, so A, B and C may all have the same address.
TABLES = "const\n" + table("A", 9000, 3) + table("B", 9000, 5) + table("C", 9000, 7) + table("D", 9000, 9)
POINTERS = """type
  PNode = ^TNode;
  TNode = record Next: PNode; Data: pbyte end;
  TSmall = record Tag: byte; At: pbyte; Spare: byte end;
const
  Last: TNode = (Next: nil; Data: @C[2]);
  First: TNode = (Next: @Last; Data: @B[2]);
  Smalls: array[0..1] of TSmall = ((Tag: 1; At: @A[3]; Spare: 0), (Tag: 2; At: @D[3]; Spare: 0));
var
  Preset: pbyte = @D[1];
  Small: TSmall;
  Lows, Highs: array[0..1] of byte;
  Own: array[0..3] of byte;
  P, Q: pbyte;
  Node: PNode;
  I: byte;
function Pick(Which: byte): pbyte; noinline;
begin
  case Which of 0: Result := @A; 1: Result := @B; 2: Result := @C; 3: Result := @Own else Result := nil end;
end;
procedure Swap(var X, Y: pbyte); noinline; var T: pbyte; begin T := X; X := Y; Y := T end;
function Deep(At: pbyte; Depth: byte): word;
var Kept: pbyte;
begin
  Kept := At;
  if Depth = 0 then exit(At^);
  Swap(Kept, Q);
  Result := Deep(Pick(Depth mod 3) + Depth, Depth - 1) + Kept[1] + At[1];
end;
begin
  write(Preset^, ' '); Preset := Pick(1); writeln(Preset[1]);
  Node := @First;
  while Node <> nil do begin write(Node^.Data^, ' '); Node := Node^.Next end;
  for I := 0 to 1 do begin Small := Smalls[I]; write(Small.At^, ' ') end;
  for I := 0 to 1 do begin Lows[I] := lo(word(Pick(I + 1))); Highs[I] := hi(word(Pick(I + 1))) end;
  for I := 0 to 1 do write(pbyte(Lows[I] + Highs[I] * 256)[1], ' ');
  P := Pick(0); Q := Pick(2); Swap(P, Q); writeln(P[1], ' ', Q[1]);
  writeln(P = Q, ' ', P = @C, ' ', Q = @C, ' ', Pick(4) = Pick(5), ' ', Pick(1)[(P + 4) - P]);
  Move(Pick(1)^, Own, 4); P := Pick(3); writeln(P[3]);
  writeln(Deep(Pick(1), 40));
end.
"""


class BoardsTest(ProductTest):
    def build(self, text, *flags):
        self.source, self.rom = self.folder / "game.pas", self.folder / "game.nes"
        self.source.write_text(text)
        return json.loads(self.succeed("build", self.source, "--json", "--emit", "asm,map,mlb", *flags).stdout)

    def refusal(self, text):
        (self.folder / "game.pas").write_text(text)
        result = nespas("build", self.folder / "game.pas")
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr

    def assert_assembles_alike(self):
        again, part = self.folder / "again.nes", self.rom.with_suffix
        subprocess.run(["ca65", part(".asm"), "-o", part(".o")], check=True)
        subprocess.run(["ld65", "-C", part(".cfg"), part(".o"), "-o", again], check=True)
        self.assertEqual(again.read_bytes(), self.rom.read_bytes())

    def assert_finds_sum(self, board, seed, table_sizes, routine_count, frames, *flags):
        text, expected = generate(board, seed, table_sizes, routine_count)
        report = self.build(text, "--werror", *flags)
        self.assertGreater(report["prg_bytes"], 32768)
        self.assert_assembles_alike()
        labels = {name: int(at, 16) for _, at, name in LABEL.findall(self.rom.with_suffix(".mlb").read_text())}
        self.succeed("run", self.rom, "--frames", frames, "--dump", "ram", self.folder / "ram")
        rams = {"ours": (self.folder / "ram").read_bytes()}
        if board != "gtrom":
            with Machine(self.rom) as machine:
                for _ in range(frames):
                    machine.step()
                rams["Nestopia"] = machine.ram()
        for console, ram in rams.items():
            found = {name: int.from_bytes(ram[labels[name]:][:size], "little")
                     for name, size in (("Done", 1), ("Sum", 2), ("Faults", 1), ("Checks", 2))}
            self.assertGreater(found.pop("Checks"), 8)
            self.assertEqual(found, {"Done": 1, "Sum": expected, "Faults": 0}, console)
        return report

    def test_generated_programs(self):
        for seed, (board, level) in list(enumerate(zip(BOARDS, ("-O0", "-O2", "-O2", "-Os"))))[SAMPLE]:
            with self.subTest(board):
                sizes = [300, 9000, 256, 700, 5000, 16384, 3000, 2000] + [20000] * (seed == 3)
                self.assert_finds_sum(board, seed, sizes, 16 if SANITIZED else 40, 40, level)

    def test_small_constants_on_the_mmc3(self):
        """They are reached by switching half a bank."""
        self.assert_finds_sum("mmc3", 7, [300, 2000, 256, 700, 5000, 3000, 2000, 4000], 50, 40)
        self.assertIn("current_rest", self.rom.with_suffix(".map").read_text())

    def test_gtrom(self):
        """Nestopia lacks it. Its fixed bank has many copies, and the profiler must know each."""
        self.assert_finds_sum("gtrom", 5, [300, 9000, 256, 700, 5000, 16384, 20000, 900], 16 if SANITIZED else 40, 40)
        self.succeed("doctor", self.source, "--frames", 40)
        profile = json.loads(self.succeed("profile", self.source, "--frames", 40, "--json").stdout)
        self.assertEqual([routine["name"] for routine in profile["routines"] if "$" in routine["name"]], [])

    def test_pointers_keep_their_banks(self):
        """Without banks, and with smaller tables, the same program must print the same."""
        small = TABLES[:6] + "".join(table(name, 99, step) for name, step in zip("ABCD", (3, 5, 7, 9)))
        self.build(f"program Game;\n{small}{POINTERS}")
        expected = self.succeed("run", self.rom).stdout
        self.assertTrue(expected.startswith("9 5\n10 14 9 27 5 7 7 3\nFALSE TRUE FALSE TRUE 20\n15\n"), expected)
        for board, level in list(zip(BOARDS, ("-O2", "-O0", "-Os", "-O2")))[SAMPLE]:
            report = self.build(f"program Game; {{$board {board}}}\n{TABLES}{POINTERS}", level)
            self.assertGreater(report["prg_bytes"], 36000)
            self.assertEqual(self.succeed("run", self.rom).stdout, expected, board)

    def test_recursion_across_banks_takes_no_stack(self):
        routines = "".join(f"procedure P{name}(N: word); begin Sum := Sum + {name}[N] + {name}[N + 8000];"
                           f"if N > 0 then P{after}(N - 1); Sum := Sum xor {name}[N] end;\n"
                           for name, after in zip("ABCD", "BCDA"))
        total, steps = 0, [(depth, (3, 5, 7, 9)[(500 - depth) % 4]) for depth in range(501)]
        for depth, step in reversed(steps):
            total += depth * step % 251 + (depth + 8000) * step % 251
        for depth, step in steps:
            total ^= depth * step % 251
        for board in BOARDS[1:][SAMPLE]:
            report = self.build(f"program Game; {{$board {board}}}\n{TABLES}var Sum: word;\n"
                                + "".join(f"procedure P{name}(N: word); forward;" for name in "BCD")
                                + f"{routines}begin PA(500); writeln(Sum) end.")
            self.assertEqual(self.succeed("run", self.rom).stdout, f"{total % 65536}\n")
            self.assertLess(report["stack_bytes"], 24)
            self.assert_assembles_alike()

    def test_the_proof_and_the_profile_see_far_reads(self):
        report = self.build(f"program Game; {{$board mmc3}}\n{TABLES}var N: word;\n"
                            "function Slow: byte; noinline; var I: byte;\n"
                            "begin for I := 0 to 199 do N := N + C[N and 8191] + D[I]; Result := lo(N) end;\n"
                            "procedure Blank; begin nes.set_scroll(A[N and 8191], B[N and 8191] and 127) end;\n"
                            "procedure Update; begin N := Slow end;\n"
                            "begin nes.on_vblank(Blank); nes.on_update(Update); nes.run end.")
        profile = json.loads(self.succeed("profile", self.source, "--frames", 30, "--json").stdout)
        self.assertIn("Slow", [routine["name"] for routine in profile["routines"]][:6])
        self.assertIn(report["vblank"]["worst_cycles"] - profile["vblank"]["worst_cycles"], range(20))
        self.succeed("doctor", self.source, "--frames", 30)

    def test_a_small_program_switches_no_bank(self):
        sizes = [self.build(f"program G; {{$board {board}}} begin write(1) end.")["prg_bytes"] for board in BOARDS]
        self.assertNotIn("bank", self.rom.with_suffix(".map").read_text())
        self.assertEqual(len(self.rom.read_bytes()), 16 + 32768 + 8192)
        self.assertLess(max(sizes), 400)

    def test_the_header(self):
        """Its bytes 7 to 12: NES 2.0, the submapper, the sizes of RAM, and any region."""
        saves = "var X: byte; [saved]; begin nes.run; nes.save_game end."
        for text, expected in (("begin nes.run end.", "080000000002"), ("begin end.", "080000070002"),
                               ("var X: byte absolute $6000; begin nes.run; X := 1 end.", "080000070002"),
                               ("{$board unrom} begin nes.run end.", "082000000702"),
                               ("{$board mmc3} begin nes.run end.", "080000070002"),
                               ("{$board mmc3}" + saves, "080000700002"),
                               ("{$board unrom512}" + saves, "180000000702")):
            self.build("program G; " + text)
            self.assertEqual(self.rom.read_bytes()[7:13].hex(), expected, text)

    def test_mirroring(self):
        """Whether $2400 shows what was written to $2000."""
        body = ("var Port: byte absolute $2007; Aim: byte absolute $2006; Status: byte absolute $2002; I: byte;\n"
                "begin for I := 0 to 2 do repeat until Status > 127; Aim := $24; Aim := 0; Port := 1;\n"
                "Aim := $20; Aim := 0; Port := 2; Aim := $24; Aim := 0; I := Port; write(Port = 2) end.")
        for board in "nrom", *MIRRORING_BOARDS:
            for directive, expected in ("", "TRUE"), ("{$mirroring Vertical}", "FALSE"):
                self.build(f"program G; {{$board {board}}} {directive}\n{body}")
                self.assertEqual(self.succeed("run", self.rom).stdout, expected, board)
        self.assertIn("not a kind of mirroring", self.refusal("program G; {$mirroring both} begin end."))
        self.assertIn("the other mirroring",
                      self.refusal("program G; {$mirroring vertical} {$mirroring horizontal} begin end."))

    def test_a_write_to_the_bank_registers_is_pointed_out(self):
        head = "var Choose: byte absolute $8000; N: word; procedure Tiles; begin Choose := 2 end;"
        for board, tables, body, is_safe in (("unrom", "", "Tiles", False), ("mmc3", "", "Tiles", True),
                                             ("mmc3", TABLES, "Tiles", False),
                                             ("mmc3", TABLES, "nes.on_vblank(Tiles)", True)):
            reads = "for N := 0 to 8999 do write(A[N], B[N], C[N], D[N])" if tables else "inc(N)"
            (self.folder / "game.pas").write_text(
                f"program G; {{$board {board}}}\n{tables}{head} begin {body}; nes.run; {reads} end.")
            self.assertEqual("W5044" not in self.succeed("build", self.folder / "game.pas").stderr, is_safe, body)

    @unittest.skipIf(SANITIZED, "each tries several levels")
    def test_refusals(self):
        body = "var I: word;\nbegin for I := 0 to 8999 do writeln(A[I], B[I], C[I], D[I]) end."
        self.assertRegex(self.refusal(f"program Game;\n{TABLES}{body}"),
                         r"(?s)E5008.*'A' takes 9000 bytes.*write \{\$board unrom\} \(256 KiB\) or .*mmc3")
        self.assertRegex(self.refusal("program Game; {$board mmc5} begin end."),
                         "no board 'mmc5'(.|\n)*unrom512, gtrom")
        self.assertIn("one board", self.refusal("program Game; {$board mmc3} {$board unrom} begin end."))
        (self.folder / "data.bin").write_bytes(bytes(range(256)) * 240)
        names = [f"T{number}" for number in range(5)]
        self.assertRegex(self.refusal("program Game; {$board unrom}\nconst "
                                      + "".join(f"{name} = nes.binary('data.bin');" for name in names)
                                      + "var I: word; begin for I := 0 to 60000 do "
                                      + f"write({'[I],'.join(names)}[I]) end."),
                         r"(?s)E5008.*'unrom' has 262144.*write \{\$board unrom512\}")

    if os.environ.get("LARGE"):
        def test_400_kb(self):
            for board in "unrom512", "mmc3":
                for sizes, routine_count in ([4000] * 50, 330), ([256] * 8, 800), ([10000] * 40, 20):
                    with self.subTest(board=board, routines=routine_count):
                        report = self.assert_finds_sum(board, routine_count, sizes, routine_count, 250)
                        self.assertGreater(report["prg_bytes"], 350_000)


class TilePagesTest(GameTest):
    def test_each_scene_brings_its_tiles(self):
        """While the NMI plays a sound and reads other banks."""
        dice, scenes = random.Random(1), []
        for number in range(5):
            tiles = [[dice.choices((BLACK, 0x16, 0x27, 0x30), k=8) for _ in range(8)] for _ in range(200)]
            scenes.append([sum((tiles[(y // 8 * 32 + x) % 200][y % 8] for x in range(32)), []) for y in range(240)])
            self.draw(f"s{number}.png", scenes[-1])
        order = (4, 1, 0, 2, 3)
        declarations = ("".join(f"S{number} = nes.screen('s{number}.png');" for number in range(5))
                        + "Tune = nes.tone(nes.pulse, 'B5 E6', 60);\nvar N: word;\n"
                        "procedure Blank; begin N := N + A[N and 511] + B[N and 511] + C[lo(N)] + D[lo(N)] end;")
        body = "nes.on_vblank(Blank); nes.show_screen(S3); nes.run; nes.play_sfx(Tune);" + "".join(
            f"repeat nes.wait_frame until nes.controller_pressed(1, nes.button_a); nes.show_screen(S{number});"
            for number in order)
        for board in ("cnrom", *BOARDS[1:])[SAMPLE]:
            tables = TABLES if board != "cnrom" else "const " + "".join(table(name, 999, 3) for name in "ABCD")
            self.build(f"{{$board {board}}}\n{tables}{declarations}", body)
            with Machine(self.source.with_suffix(".nes")) as machine:
                machine.start()
                for number in (3, *order):
                    for _ in range(10):
                        machine.step()
                    self.assert_shows(machine.colors(), scenes[number])
                    machine.step(["a"])
