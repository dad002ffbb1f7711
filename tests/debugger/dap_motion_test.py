"""Breakpoints, steps, and going backwards."""
from support.dap import DebuggerTest

CALLS = """
var Total: word; I: byte;
function Twice(N: byte): byte; inline;
begin
  Result := N * 2; {@twice}
end; {@twiced}
procedure Add(N: byte);
begin
  Total := Total + Twice(N); {@add}
end; {@added}
begin
  Total := 1; {@first}
  for I := 1 to 3 do {@for}
    Add(I); {@call}
  while Total > 12 do {@while}
    dec(Total); {@dec}
  writeln(Total); {@print}
end. {@end}
"""
GAME = """
var Ticks, Blanks, Lives: word; Slots: array[0..3] of byte;
procedure Count(var Counter: word);
begin
  inc(Counter); {@count}
end;
procedure InVBlank;
begin
  Count(Blanks); {@vblank}
end;
procedure Hurt;
begin
  dec(Lives); {@hurt}
end; {@hurted}
begin
  Lives := 256; {@start}
  nes.on_vblank(InVBlank);
  nes.run;
  repeat
    Count(Ticks); {@tick}
    Slots[Ticks and 3] := Ticks div 50; {@slot}
    if nes.controller_pressed(1, nes.button_a) then Hurt; {@test}
    nes.wait_frame; {@wait}
  until false; {@until}
end.
"""


class StepTest(DebuggerTest):
    def test_in_over_and_out(self):
        client = self.start(CALLS)
        self.assertEqual(self.walk(client, "stepIn", 4), ["for", "call", "add", "twice"])
        self.assertEqual(self.marks(client), "twice add call")
        self.assertEqual(self.walk(client, "stepOut", 2), ["added", "for"])
        self.assertEqual(self.walk(client, "next", 9), "call for call for while dec while print end".split())
        self.assertEqual((client.go("next"), client.output), ({"event": "exited", "exitCode": 0}, "12\n"))

    def test_a_step_back_undoes_a_step_over(self):
        client = self.start(CALLS, "end")
        self.assertEqual(self.walk(client, "stepBack", 6), "print while dec while for call".split())
        self.assertEqual((client.value("I"), client.value("Total")), ("3", "7"))
        self.walk(client, "stepIn", 2)
        self.assertEqual(self.walk(client, "stepBack", 2), ["add", "call"])
        self.assertEqual((client.go("reverseContinue")["reason"], self.marks(client)), ("entry", "first"))
        client.go()
        self.assertEqual((self.marks(client), client.output.count("12\n")), ("end", 1))

    def test_steps_stay_out_of_interrupts(self):
        client = self.start(GAME, "wait")
        client.break_at()
        self.assertEqual(self.walk(client, "stepIn", 3), ["until", "tick", "count"])
        client.break_at(self.lines["vblank"])
        client.go()
        client.go("stepIn")
        self.assertEqual(self.marks(client), "count vblank NMI wait")
        self.assertEqual(client.value("Counter"), client.value("Blanks"))

    def test_frames(self):
        client = self.start(GAME, "slot")
        client.break_at()
        client.go("nextFrame")
        ticks = [int(client.value("Ticks"))]
        for command in "nextFrame", "nextFrame", "previousFrame", "previousFrame":
            client.go(command)
            ticks.append(int(client.value("Ticks")))
        self.assertEqual([tick - ticks[0] for tick in ticks], [0, 1, 2, 1, 0])

    def test_pause_ends_at_a_statement(self):
        client = self.start(GAME, "wait")
        client.break_at()
        client.ask("continue", threadId=1)
        self.assertEqual(client.go("pause")["reason"], "pause")
        self.assertIn(self.marks(client).split()[0], self.lines)

    def test_a_routine_that_the_library_calls_each_frame(self):
        client = self.start("""var N: byte;
            procedure Update;
            begin
              inc(N); {@inc}
            end; {@end}
            begin nes.on_update(Update); nes.run end.""", "inc")
        client.break_at()
        self.assertEqual(self.walk(client, "next", 3) + self.walk(client, "stepBack", 2),
                         ["end", "inc", "end", "inc", "end"])
        self.assertEqual(client.value("N"), "1")


class BreakpointTest(DebuggerTest):
    def play(self, *marks):
        (self.folder / "moves.txt").write_text("100 a\n101 -\n200 a\n201 -\n")
        return self.start(GAME, *marks, input=str(self.folder / "moves.txt"))

    def ticks(self, client, command, count):
        return [(client.go(command), int(client.value("Ticks")))[1] for _ in range(count)]

    def test_conditions_and_counts_hold_both_ways(self):
        client = self.play()
        client.break_at({"line": self.lines["slot"], "condition": "Ticks mod 25 = 0", "hitCondition": "% 2"})
        self.assertEqual(self.ticks(client, "continue", 3), [50, 100, 150])
        self.assertEqual(self.ticks(client, "reverseContinue", 2) + self.ticks(client, "continue", 1), [100, 50, 100])

    def test_log_points_and_faulty_conditions(self):
        client = self.play()
        client.break_at({"line": self.lines["hurt"], "logMessage": "{Lives} left, {Slots[9]}"},
                        {"line": self.lines["slot"], "condition": "(Ticks = 250) and (Lifes = 0)"})
        self.assertIn("nothing here is called 'Lifes'", client.go()["text"])
        self.assertRegex(client.output, r"256 left, <the index 9 is outside 0..3>\n255 left")

    def test_breakpoints_move_to_a_statement_or_say_why_not(self):
        client = self.start("""procedure Spare;
            begin writeln(1) end; {@spare}
            begin {@begin}
              repeat until false;
              writeln(2); {@never}
            end.\n\n{@after}""")
        answers = client.break_at(*(self.lines[mark] for mark in ("spare", "never", "after", "begin")),
                                  {"line": 4, "condition": "1 +"}, {"line": 4, "hitCondition": "often"})
        self.assertEqual([answer.get("message", answer.get("line")) for answer in answers],
                         ["nothing calls this routine", "this statement can never run", "there is no statement here", 4,
                          "expected a name or a value at the end", "write the count as 5, >= 5, < 5 or % 5"])

    def test_a_routine_by_name(self):
        client = self.play()
        client.ask("setFunctionBreakpoints", breakpoints=[{"name": "hurt"}])
        self.assertEqual((client.go()["reason"], self.marks(client)), ("function breakpoint", "hurt test"))

    def test_who_changed_this(self):
        client = self.play()
        client.break_at({"line": self.lines["slot"], "condition": "Ticks = 400"})
        client.go()
        client.break_at()
        client.watch("Lives")
        for lives, place in (255, "hurt test"), (256, "hurt test"), (0, "start"):
            stop = client.go("reverseContinue")
            self.assertEqual((stop["reason"], client.value("Lives"), self.marks(client)),
                             ("data breakpoint", str(lives), place))
        client.go()
        self.assertEqual(client.go()["text"], f"Lives changed from 256 to 255, in Hurt at line {self.lines['hurt']}")
        client.watch("Slots[2]", condition="Slots[2] = 3")
        client.go()
        self.assertEqual(client.value("Ticks"), "150")

    def test_a_local_is_watched_only_while_its_routine_runs(self):
        client = self.start("""
            procedure One; noinline; var A: byte; begin A := 1;
              A := 2; {@one}
            end;
            procedure Other; noinline; var B: byte; begin B := 7; writeln(B) end;
            begin One; Other end.""", "one")
        client.watch("A")
        self.assertEqual([client.go().get("reason") for _ in range(2)], ["data breakpoint", None])

    def test_a_change_in_the_past_makes_a_new_future(self):
        client = self.play("hurted")
        client.go()
        client.go("reverseContinue")
        client.value("Lives := 10", context="repl")
        client.go()
        self.assertEqual(client.value("Lives"), "9")
        client.go("reverseContinue")
        self.assertEqual(client.value("Lives"), "10")


class TimingTest(DebuggerTest):
    BUSY = """var Port: byte absolute $2007; N: byte; Wait, Sum: word;
        begin nes.set_background_color($11); nes.run;
          repeat nes.wait_frame; inc(N);
            if N >= 40 then begin
              for Wait := 1 to 100 do inc(Sum, Wait);
              Port := 1; {@write}
            end;
            for Wait := 1 to 750 do inc(Sum, Wait); {@work}
            if N = 30 then
              Sum := 0; {@done}
          until false end."""

    def test_a_late_frame_is_given_overtime_unless_timing_is_real(self):
        late = [self.start(self.BUSY, "done", realTiming=is_real).shown("Console")["Late frames"]
                for is_real in (False, True)]
        self.assertEqual(late, ["0", "30"])

    def test_a_frame_with_the_nmi_off_is_not_late(self):
        client = self.start("""var Control: byte absolute $2000; Wait, Sum: word;
            begin nes.run; nes.wait_frame; nes.wait_frame; Control := 0;
              for Wait := 1 to 20000 do inc(Sum, Wait);
              writeln(Sum); {@done}
            end.""", "done", realTiming=True)
        self.assertGreater(int(client.value("Frame")), 10)
        self.assertEqual(client.shown("Console")["Late frames"], "0")

    def test_overtime_can_be_stepped_through_both_ways(self):
        client = self.start(self.BUSY, "done")
        self.assertEqual((self.walk(client, "stepBack", 4)[-1], client.value("Wait")), ("work", "749"))
        self.assertEqual(self.walk(client, "next", 4)[-1], "done")

    def test_the_doctor_stops_at_the_cause(self):
        client = self.start(self.BUSY, "done")
        self.assertEqual((client.go()["reason"], self.marks(client), client.value("N")), ("exception", "write", "40"))
        self.assertEqual(client.ask("exceptionInfo", threadId=1)["exceptionId"], "vram-during-render")


class FaultTest(DebuggerTest):
    def test_a_failed_check_stops_before_its_statement(self):
        client = self.start("""{$R+} var A: array[0..3] of byte;
            procedure Put(At: byte);
            begin
              A[At] := 1; {@put}
            end;
            var I: byte;
            begin for I := 0 to 9 do Put(I) end. {@main}""")
        self.assertEqual((client.go()["reason"], self.marks(client), client.value("At")),
                         ("exception", "put main", "4"))
        self.assertIn("game.pas:4", client.ask("exceptionInfo", threadId=1)["description"])
        self.assertNotEqual(client.go()["exitCode"], 0)
