"""Main and the VBlank callback share variables. Main never waits here, so NMIs fall all over its statements."""
import bisect
import json

from support.product import SANITIZED, ProductTest

LEVELS = ["-O2"] if SANITIZED else ["-O0", "-Os", "-O2"]
PROGRAM = """program Shared;
{{$warnings off}}
uses Math;
type TBig = record A, B: word; C: longint end;
var Bad: word; Ticks, Wait, Delay: byte;
{{$warnings on}}
{declarations}
{{$warnings off}}
procedure Tick;
begin
  inc(Ticks);
  if Ticks < 250 then begin {nmi} end;
  {{ Otherwise the NMI would come at the same few places. }}
  Delay := Delay * 5 + 1;
  asm
    lda Delay
    and #15
    tax
  Again:
    dex
    bpl Again
  end;
end;
begin
  {setup};
  nes.on_vblank(Tick);
  nes.run;
  repeat {main} until Ticks >= 250;
  writeln(Bad, ' ', {holds});
  halt;
end.
"""


class InterruptsTest(ProductTest):
    def share(self, declarations, nmi, main, holds="true", setup=""):
        source = self.folder / "shared.pas"
        source.write_text(PROGRAM.format(declarations=declarations, nmi=nmi, main=main, holds=holds, setup=setup))
        for level in LEVELS:
            with self.subTest(level):
                result = self.succeed("run", source, level, "--frames", 300)
                self.assertNotIn("W1008", result.stderr)
                self.assertEqual(result.stdout, "0 TRUE\n")

    def test_the_nmi_reads_whole_numbers(self):
        self.share("var W: word; L: longint; Paused: boolean;",
                   "if Paused then Wait := 0; if (hi(W) <> lo(W)) or (hi(L) <> lo(L)) then inc(Bad)",
                   "W := $1111; L := $22332233; W := $EEEE; inc(L, $10001); Paused := Ticks = 9")

    def test_main_reads_whole_numbers_and_records(self):
        self.share("var W, V: word; R, S: TBig; Wrong: boolean;",
                   "W := Ticks * $101; R.A := W; R.B := W; R.C := W",
                   "V := W; S := R; if (hi(V) <> lo(V)) or (S.A <> S.B) or (S.A <> S.C) then Wrong := true",
                   "not Wrong")

    def test_elements_fields_and_pointers(self):
        self.share("""var A: array[0..3] of record Tag: byte; W: word end; I: byte; P: pword; Q: word;
                      procedure Put(var X: word; V: word); noinline; begin X := V end;""",
                   "if (hi(A[Ticks and 1].W) <> lo(A[Ticks and 1].W)) or (hi(Q) <> lo(Q)) then inc(Bad)",
                   "inc(I); A[I and 1].W := I * $101; Put(Q, I * $101); P^ := $7777", setup="P := @Q")

    def test_records_sets_and_strings(self):
        self.share("""const One: TBig = (A: 1; B: 1; C: 1); Two: TBig = (A: 515; B: 515; C: 515);
                      var R: TBig; S: string[5]; Letters: set of 0..39;""",
                   """if (R.A <> R.B) or (R.A <> R.C) or (S[length(S)] <> S[1]) then inc(Bad);
                      if (1 in Letters) <> (39 in Letters) then inc(Bad)""",
                   """R := One; S := 'a' + 'a'; Letters := [1, 39]; R := Two; str(7777, S);
                      fillchar(R, sizeof(R), 0); Letters := []""", setup="S := 'x'")

    def test_main_compares_a_string_that_the_nmi_changes(self):
        self.share("var S: string[4]; Wrong: boolean;", "if odd(Ticks) then S := 'aaaa' else S := 'bb'",
                   "if pos('ba', S) > 0 then Wrong := true", "not Wrong")

    def test_no_update_is_lost(self):
        self.share("var B, Step: byte; W: word; L: array[0..1] of longint; I: byte;",
                   "B := B + 3; inc(Step); W := W + 300; inc(L[0], 70000)",
                   """B := B + 5; inc(Step); inc(W, 777); L[I] += 99999;
                      B -= 5; dec(Step); dec(W, 777); L[I] -= 99999""",
                   "(B = byte(249 * 3)) and (Step = 249) and (W = word(249 * 300)) and (L[0] = 249 * 70000)", "I := 0")

    def test_updates_with_calls_and_bits(self):
        self.share("""var W: integer; Calls: byte; Flags: set of 0..7;
                      function Five: byte; noinline; begin inc(Calls); Result := 5 end;
                      procedure Take(var X: integer); noinline; begin dec(X, 5) end;""",
                   "inc(W, 100); Flags := Flags >< [0]",
                   "W := W + Five; Take(W); W := Max(W, -1); W := abs(W); include(Flags, 4); exclude(Flags, 4)",
                   "(W = 24900) and (Flags = [0])")

    def test_updates_with_calls_through_pointers(self):
        self.share("""var B, Calls: byte; W: word; P: pbyte;
                      function Five: byte; noinline; begin inc(Calls); Result := 5 end;
                      procedure Give(var X: word); noinline; begin X := X + Five end;""",
                   "inc(B); inc(W, 100)", "P^ += Five; dec(B, 5); Give(W); dec(W, 5)",
                   "(B = 249) and (W = 24900)", "P := @B")

    def test_both_count_loops_with_one_global(self):
        self.share("""var I: byte; W: word; C: char; Wrong: boolean;
                      function Sum: word; noinline;
                      begin Result := 0; for W := 254 to 257 do for C in 'ab' do inc(Result, W + ord(C)) end;""",
                   "for I := 1 to 2 do if Sum <> 2824 then inc(Bad)",
                   "Wait := 0; for I := 7 to 9 do if Sum = 2824 then inc(Wait, I); if Wait <> 24 then Wrong := true",
                   "not Wrong")

    def test_taking_a_count_and_clearing_it(self):
        self.share("var Pending, Taken: byte; Total: word;", "inc(Pending, 2)",
                   "Taken := Pending; Pending := 0; inc(Total, Taken)", "Total + Pending = 498")

    def test_both_write_a_word(self):
        self.share("var W: word; I: byte;", "if hi(W) <> lo(W) then inc(Bad); W := $5555",
                   "inc(I); W := I * $101", "hi(W) = lo(W)")

    def test_the_same_routines_run_in_both(self):
        self.share("""var Action: function(N: word): word; A, B: string[5]; Wrong: boolean;
                      function Twice(N: word): word; begin Result := N * 2 end;""",
                   "str(Action(Ticks), A); if length(A) > 3 then inc(Bad)",
                   "str(Action(27000), B); if B <> '54000' then Wrong := true", "not Wrong", "Action := @Twice")

    def test_main_waits_through_a_pointer_for_what_the_nmi_writes_through_one(self):
        self.share("""var A: array[0..1] of byte;
                      procedure Await(var B: byte); noinline; begin B := 0; repeat until B <> 0 end;""",
                   "fillchar(A[Ticks and 1], 1, 1); pbyte(@A[1 - Ticks and 1])^ := 1",
                   "if Ticks < 240 then Await(A[Ticks and 1])")

    def test_the_librarys_own_pointers_leave_the_programs_data_alone(self):
        source = self.folder / "tune.pas"
        source.write_text("""const Beep = nes.tone(nes.pulse, 'C4 E4', 4);
            var Places: array[0..1] of fixed; Port: byte absolute $4018;
            function Whole(var X: fixed): byte; noinline; begin Result := byte(floor(X)); X += 0.5 end;
            procedure Below; begin nes.set_scroll(0, 0) end;
            begin nes.on_scanline(32, Below); nes.run; nes.play_sfx(Beep);
              repeat Port := Whole(Places[Port and 1]); nes.wait_frame until false end.""")
        self.succeed("build", source, "--emit", "ir")
        body = source.with_suffix(".ir").read_text().split(".Whole ")[1].split("routine")[0]
        loads = [line for line in body.splitlines() if "= load" in line]
        self.assertTrue(loads)
        self.assertEqual([line for line in loads if "volatile" in line], [])

    def test_a_full_vblank_gets_a_warning_in_place_of_the_journal(self):
        source = self.folder / "tight.pas"

        def build(padding):
            source.write_text(f"""var Scroll: word;
                procedure Tick; begin asm {"nop; " * padding} end; nes.set_scroll(lo(Scroll), hi(Scroll)) end;
                begin nes.on_vblank(Tick); nes.run; repeat nes.wait_frame; inc(Scroll) until false end.""")
            result = self.succeed("build", source, "--json")
            return json.loads(result.stdout)["vblank"], result.stderr

        first_warned = bisect.bisect(range(1200), False, lo=900, key=lambda padding: bool(build(padding)[1]))
        vblank, warnings = build(first_warned)
        self.assertLessEqual(vblank["worst_cycles"], vblank["budget"])
        self.assertRegex(warnings, r"W1008.*no time")
