"""The VBlank proof, against the NMIs that the console measures."""
import json
import random
import shlex
import subprocess

from support.product import ROOT, SANITIZED, ProductTest

PROGRAM = """program Game;
var
  Seed: word;
  A, B, C: byte;
  Wide: word;
  Table: array[0..299] of byte;
{routines}
procedure Update;
begin
  Seed := word(Seed * 25173 + 13849);
  A := hi(Seed);
  B := lo(Seed) xor A;
  {update}
end;
begin
  nes.on_update(Update);
  nes.on_vblank(Blank);
  nes.run;
end.
"""
EVERYTHING = "".join(f"nes.set_{kind}_palette({n}, $0F, nes_color(A and 7), $11, $21);"
                     for kind in ("background", "sprite") for n in range(4))


def callback(body, variables="I, J: byte"):
    return f"procedure Blank;\nvar {variables};\nbegin\n{body}\nend;"


def random_statement(rng, depth, callees):
    def value():
        return rng.choice(["A", "B", "C", "Table[A]", "Table[B + 40]", "lo(Wide)", str(rng.randrange(1, 256))])

    def inner():
        return "begin %s end" % "; ".join(random_statement(rng, depth - 1, callees) for _ in range(rng.randint(1, 2)))

    counter = f"I{depth}"
    simple = [lambda: f"C := byte({value()} {rng.choice(['+', 'xor', '*', 'shr', 'div', 'mod'])} ({value()} or 1))",
              lambda: f"Wide := word(Wide {rng.choice(['+', '*', 'div'])} ({value()} or 1))",
              lambda: f"Table[{value()}] := {value()}",
              lambda: f"nes.set_color({value()} and 31, $21)",
              lambda: f"nes.set_scroll({value()}, 0)",
              lambda: f"if {value()} = 77 then exit",
              lambda: rng.choice(callees)]
    compound = [lambda: f"if A > {value()} then {inner()} else {inner()}",
                lambda: f"for {counter} := 0 to {value()} and 3 do {inner()}",
                lambda: f"for {counter} := {rng.randint(1, 9)} downto 1 do begin {inner()}; if B = C then break end",
                lambda: f"begin {counter} := B and 7; {{$bound 3}} while {counter} <> 0 do "
                        f"begin {inner()}; {counter} := {counter} shr 1 end end",
                lambda: f"case {value()} and 7 of 0: {inner()}; 2..4: {inner()}; 6: {inner()} end"]
    return rng.choice(compound if depth and rng.random() < 0.6 else simple)()


class VblankTest(ProductTest):
    def build(self, routines, update="", flags=()):
        source = self.folder / "game.pas"
        source.write_text(PROGRAM.format(routines=routines, update=update))
        result = self.succeed("build", source, "--json", *flags)
        return json.loads(result.stdout)["vblank"]["worst_cycles"], result.stderr

    def measure(self, *words, frames=150):
        report = self.succeed("profile", self.folder / "game.nes", "--frames", frames, "--json", *words).stdout
        return json.loads(report)["vblank"]["worst_cycles"]

    def test_no_random_callback_exceeds_its_proof(self):
        for seed in range(4 if SANITIZED else 25):
            rng, routines, callees = random.Random(seed), "", ["inc(C)"]
            for name in ("Leaf", "Blank"):
                body = ";\n".join(random_statement(rng, 2, callees) for _ in range(3))
                routines += f"procedure {name};\nvar I1, I2: byte;\nbegin\n{body}\nend;\n"
                callees.append(name)
            with self.subTest(seed=seed):
                proved, warnings = self.build(routines, flags=[rng.choice(["-O0", "-O2", "-Os"])])
                self.assertIsNotNone(proved, warnings)
                self.assertLessEqual(self.measure(), proved)

    def test_it_is_tight_when_the_library_does_all_it_can(self):
        tiles = "".join(f"nes.set_tile({n}, 3, A);" for n in range(4))
        proved, _ = self.build(callback("for I := 0 to 19 do inc(Table[I], A)", "I: byte"),
                               EVERYTHING + tiles + "nes.sprite_show(sprite(1)); nes.set_scroll(A, 0);")
        self.assertTrue(proved * 0.95 <= self.measure() <= proved, (self.measure(), proved))

    def test_a_jump_by_a_table_costs_its_slowest_arm(self):
        for slowest in 0, 17, 31:
            arms = "; ".join(f"{n}: " + ("for I := 0 to 39 do inc(Table[I], B)" if n == slowest else f"Table[B] := {n}"
                                         if n % 2 else f"Table[{n}] := A") for n in range(32))
            proved, _ = self.build(callback(f"case A and 31 of {arms} end; nes.set_scroll(Table[A], 0)", "I: byte"),
                                   flags=["--emit", "asm"])
            self.assertIn("jmp (jump_target)", (self.folder / "game.asm").read_text())
            self.assertTrue(proved * 0.9 <= self.measure(frames=300) <= proved, (self.measure(frames=300), proved))
        for command in ["ca65", "game.asm"], ["ld65", "-C", "game.cfg", "game.o", "-o", "again.nes"]:
            subprocess.run(command, cwd=self.folder, check=True)
        self.assertEqual((self.folder / "again.nes").read_bytes(), (self.folder / "game.nes").read_bytes())

    def test_all_eight_palettes_take_400_cycles_at_most(self):
        self.assertLessEqual(self.build("procedure Blank; begin end;", EVERYTHING)[0], 400)

    def test_the_games_stay_within_their_proofs(self):
        for name in ("snake", "starguard"):
            folder = ROOT / "examples" / name
            report = self.succeed("build", f"{name}.nsp", *shlex.split((folder / "flags").read_text()), "--json",
                                  "-o", self.folder / "game.nes", cwd=folder).stdout
            self.assertLessEqual(self.measure("--input", folder / "input.txt", frames=600),
                                 json.loads(report)["vblank"]["worst_cycles"])

    def test_an_overrun_lists_its_lines(self):
        proved, warning = self.build(callback("for I := 0 to 199 do\n  Table[I] := Table[I] + A + B;", "I: byte"))
        self.assertRegex(warning, rf"game.pas:11:\d+: warning\[W5001\]: the NMI can take {proved} cycles.*VBlank")
        self.assertRegex(warning, r"\d{4} cycles in this line")

    def test_a_loop_with_no_bound_is_named(self):
        loop = "while Table[C] <> 0 do inc(C, 2);"
        proved, warning = self.build(callback(loop), "Table[A] := B;")
        self.assertIsNone(proved)
        self.assertRegex(warning, r"(?s)game.pas:10:\d+: warning\[W5002\]: the VBlank budget.*\{\$bound N\}")
        self.assertLess(self.build(callback("{$bound 5} " + loop), "Table[A] := B;")[0], 300)

    def test_an_inner_bound_does_not_bound_the_loop_around_it(self):
        body = "repeat {$bound 2} repeat inc(Table[7]) until odd(Table[7]) until Table[7] > 200"
        for level in ("-O0", "-O2", "-Os"):
            self.assertIsNone(self.build(callback(body), flags=[level])[0], level)

    def test_assembly_and_recursion(self):
        loop = "asm\n ldx #10\n %s\n@Again: dex\n bne @Again\n end"
        self.assertEqual(self.build(callback(loop % "{$bound 10}"))[0], self.measure())
        self.assertIsNone(self.build(callback(loop % ""))[0])
        self.assertIn("cannot follow", self.build(callback("asm\n jsr $C000\n end"))[1])
        self.assertIn("is recursive", self.build(callback("dec(C); if C > 250 then Blank; inc(A)"))[1])
