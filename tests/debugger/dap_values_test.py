"""What the debugger shows, evaluates and sets."""
import base64

from support.dap import DebuggerTest, Refused

EVERY_TYPE = """
type
  TMode = (OnTitle, Playing, Over);
  TActor = record X: integer; Speed: fixed; Mode: TMode; Name: string[5] end;
  TBall = object Y: byte; procedure Fall(By: byte); end;
const Most = 3; Steps: array[0..2] of byte = (5, 6, 7);
var
  Actors: array[1..Most] of TActor; Modes: set of TMode; Letters: set of char; Tally: array[TMode] of word;
  Far: longint; Flag: boolean; Letter: char; Chosen: ^TActor; Action: procedure; Ball: TBall;
  Grid: array[0..1, 0..1] of byte; Unused: byte; Low8: byte absolute Far; I: byte;
procedure Jump; begin inc(Far) end;
procedure TBall.Fall(By: byte);
begin
  Y := Y + By; {@method}
end;
function Sum(const Items: array of byte; var Into: word; const Title: string; Flag: shortint): word;
var At: byte;
  procedure Add(Item: byte);
  begin
    Result := Result + Item; {@nested}
  end;
begin
  Result := 0;
  for At := 0 to high(Items) do Add(Items[At]);
  Into := Result + length(Title) + Flag;
end;
begin
  for I := 1 to Most do with Actors[I] do begin X := -100 * I; Speed := 1.25 * I; Mode := Playing; Name := 'it''s' end;
  Modes := [OnTitle, Over]; Letters := ['a'..'e', 'z']; Far := -70000; Flag := true; Letter := #10;
  Chosen := @Actors[2]; Action := @Jump; Grid[1, 0] := 9; Ball.Y := 4;
  I := 3; {@filled}
  with Actors[I] do begin
    I := 1;
    X := X + 1; {@with}
  end;
  Ball.Fall(2);
  Sum(Steps, Tally[Over], 'abc', -2);
  Action;
  writeln(Actors[1].Speed:0:2, ' ', Actors[2].Name, ' ', Far, ' ', Tally[Over], ' ', Playing in Modes, ' ', Ball.Y);
end.
"""


class ValuesTest(DebuggerTest):
    def test_every_type_reads_as_pascal(self):
        for level in "-O0", "-Os", "-O2":
            client = self.start(EVERY_TYPE, "filled", args=[level])
            shown = client.shown("Globals")
            del shown["Actors"], shown["Chosen"], shown["I"]
            self.assertEqual(shown, {
                "Modes": "[OnTitle, Over]", "Letters": "['a'..'e', 'z']", "Tally": "(0, 0, 0)", "Far": "-70000",
                "Flag": "TRUE", "Letter": "#10", "Action": "@Jump", "Ball": "(Y: 4)", "Grid": "((0, 0), (9, 0))",
                "Unused": "0", "Low8": "144"})
            self.assertEqual(client.value("Chosen^"), "(X: -200; Speed: 2.5; Mode: Playing; Name: 'it''s')")

    def test_trees_can_be_opened_and_paged(self):
        client = self.start(EVERY_TYPE, "filled")
        variables = client.children(client.scope("Globals"))
        self.assertEqual(list(client.children(variables["Tally"]["variablesReference"])),
                         ["[OnTitle]", "[Playing]", "[Over]"])
        self.assertEqual(variables["Actors"]["indexedVariables"], 3)
        (actor,) = client.children(variables["Actors"]["variablesReference"], start=1, count=1).values()
        speed = client.children(actor["variablesReference"])["Speed"]
        self.assertEqual((speed["value"], speed["type"], speed["evaluateName"]), ("2.5", "fixed", "Actors[2].Speed"))
        self.assertEqual(client.children(variables["Chosen"]["variablesReference"])["^"]["value"], actor["value"])
        console = client.children(client.scope("Console"))
        self.assertLessEqual({"Frame", "Scanline", "Pad 1"}, set(console))
        self.assertEqual(len(client.children(console["Palettes"]["variablesReference"])), 8)

    def test_expressions(self):
        client = self.start(EVERY_TYPE, "filled")
        for expression, value in {
                "actors[Most].x div 7 + 1": "-41", "Actors[1].Speed * 2": "2.5", "7 / 2": "3.5", "Steps[1] shl 2": "24",
                "(Over in Modes) and not (Far > 0)": "TRUE", "Modes + [Playing]": "[OnTitle, Playing, Over]",
                "Chosen^.Name + '!'": "'it''s!'", "length(Chosen^.Name)": "4", "high(Tally)": "Over",
                "byte(Far)": "144",
                "Grid[1, 0]": "9", "TMode(1)": "Playing", "Chosen = @Actors[2]": "TRUE", "sizeof(TActor)": "12",
                "Mem[word(@Letter)]": "10", "round(Actors[2].Speed)": "2", "(I = 200) and (Actors[200].X = 0)": "FALSE"
        }.items():
            self.assertEqual(client.value(expression), value, expression)
        for expression, message in {
                "Actors[4]": "outside 1..3", "Nobody": "nothing here is called", "1 +": "expected", "Far div 0": "zero",
                "Chosen^.Z": "no field", "Flag + 1": "cannot", "Jump(1)": "game's code",
                "(" * 999: "too deeply", "I > 1 and Far > 2": "brackets", "I == 3": "written =", "0x10": "written",
                "byte(Actors[1].Speed)": "floor", "hexstr(I, 2)": "functions", "Max(1, 2, 3, 4)": "too many"}.items():
            with self.assertRaisesRegex(Refused, message):
                client.value(expression)
        self.assertIn("unavailable", client.value("Mem[$2002]"))

    def test_expressions_give_what_the_program_does(self):
        expressions = """floor(F); ceil(F); trunc(F); round(F); int(F); frac(F); sqr(F); abs(F); sqrt(S); sqrt(N)
            ; F * Drag; F / S; N * 0.1; N / 7; round(N / 400); ceil(-N / 1001); floor(-1 / N); Drag * Drag; Tiny * 1e3
            ; S = 0.3; S < Drag; shortfixed(F * 100); fixed(N); high(fixed); low(shortfixed); Sign(F); Min(F, S)
            ; Max(N, 3); EnsureRange(N, 1, 9); InRange(F, -3, -2.5); sarsmallint(-N, 3); N and %1111_0000; maxint
            ; upcase(T); copy(T, 2, 9); pos('c', T); Letters = 'ab'; T + Letters; assigned(Act); Act = @Nop
            ; F mod 2; Door = TDoor.Open""".replace("\n", "").split(";")
        client = self.start("""uses Math; {$scopedenums on}
            type TDoor = (Shut, Open); const Drag = 0.9; Tiny = 0.001;
            var F: fixed; S: shortfixed; N: word; T: string[5]; Letters: array[0..3] of char; Act: procedure;
              Door: TDoor;
            procedure Nop; begin end;
            begin F := -2.7; S := 0.3; N := 1001; T := 'abc'; Letters := 'ab'; Act := @Nop; Door := TDoor.Open;
              Act; {@filled}
            """ + "".join(f"writeln({each});" for each in expressions) + "end.", "filled")
        shown = [client.value(each).strip("'").removesuffix(".0") for each in expressions]
        client.output = ""
        client.go()
        printed = [line.removesuffix(".0") for line in client.output.splitlines()]
        self.assertEqual(dict(zip(expressions, shown)), dict(zip(expressions, printed)))

    def test_every_fraction_is_shown_as_it_is_written(self):
        client = self.start("""var Steps: array[-256..255] of shortfixed; I: integer;
            begin for I := -256 to 255 do begin Steps[I] := I / 256; writeln(Steps[I]) end;
              halt {@filled}
            end.""", "filled")
        steps = client.children(client.children(client.scope("Globals"))["Steps"]["variablesReference"]).values()
        self.assertEqual([float(step["value"]) for step in steps], list(map(float, client.output.split())))
        self.assertEqual([round(float(step["value"]) * 256) for step in steps], list(range(-256, 256)))

    def test_a_records_members_hide_globals(self):
        client = self.start("""
            type TBody = object
              FHp: byte; Name: string[4]; class var Made: byte; const Most = 9;
              function Alive: boolean;
              property Hp: byte read FHp write FHp; property Level: byte read FHp;
            end;
            TMage = object(TBody) procedure Cast; end;
            var Mage: TMage; Hp, Made, Most, Alive: byte;
            function TBody.Alive: boolean; begin Result := Hp > 0 end;
            procedure TMage.Cast;
            begin writeln(Hp, Made, Alive) {@cast}
            end;
            begin Mage.Hp := 5; Mage.Name := 'Zoë'; TBody.Made := 6; Hp := 1; Made := 2; Mage.Cast end.""", "cast")
        self.assertEqual([client.value(name) for name in ("Hp", "Made", "Most", "Name")], ["5", "6", "9", "'Zoë'"])
        self.assertEqual([client.value(name, 1) for name in ("Hp", "Made", "Mage.Hp", "TMage.Made")], list("1256"))
        self.assertEqual(client.shown("Globals")["TBody.Made"], "6")
        for expression, message in {"Alive": "game's code", "Level := 1": "not write", "TMage.Hp": "needs"}.items():
            with self.assertRaisesRegex(Refused, message):
                client.value(expression, context="repl")
        client.value("Hp += 2;", context="repl")
        client.go()
        self.assertEqual(client.output.splitlines()[-1], "76TRUE")

    def test_names_mean_what_they_do_in_the_source(self):
        client = self.start(EVERY_TYPE, "with", "method", "nested")
        self.assertEqual((client.value("I"), client.value("X")), ("1", "-300"))
        client.go()
        self.assertEqual((client.shown("Locals"), client.value("Y")), ({"Self": "(Y: 4)", "By": "2"}, "4"))
        client.go(), client.go()
        self.assertEqual(client.shown("Locals"), {"Item": "6", "Items": "(5, 6, 7)", "Into": "0", "Title": "'abc'",
                                                  "Flag": "-2", "Result": "5", "At": "1"})
        self.assertEqual((client.value("Flag", depth=2), client.value("Sum")), ("TRUE", "5"))

    def test_the_program_goes_on_with_what_is_set(self):
        client = self.start(EVERY_TYPE, "filled", "nested")
        client.ask("setVariable", variablesReference=client.scope("Globals"), name="Far", value="Far * 2")
        client.ask("setExpression", expression="Actors[1].Speed", value="-0.5")
        client.value("Chosen^.Name := 'bob'", context="repl")
        client.value("Modes := [Playing]", context="repl")
        client.value("Ball.Y := 40", context="repl")
        for assignment, message in {"Letter := 'ab'": "not fit", "Ball.Y := 256": "not fit", "I := 1": "counter",
                                    "Steps[0] := 1": "constant", "Chosen^.Name := 'too long'": "not fit"}.items():
            with self.assertRaisesRegex(Refused, message):
                client.value(assignment, context="repl")
        client.go()
        client.value("Item := 100", context="repl")
        client.break_at()
        self.assertEqual(client.go(), {"event": "exited", "exitCode": 0})
        self.assertEqual(client.output.splitlines()[-1], "-0.50 bob -139999 114 TRUE 42")

    def test_each_call_of_a_recursion_has_its_own_values(self):
        client = self.start("""
            function Deep(N: byte; var Total: word): word;
            var Mine: array[0..1] of word;
            begin
              Mine[0] := N * 100; Mine[1] := 1;
              if N = 0 then
                exit(Total); {@bottom}
              Result := Deep(N - 1, Mine[1]) + Mine[0]; {@call}
            end;
            var Total: word = 7;
            begin writeln(Deep(3, Total)) end. {@main}""", "bottom")
        self.assertEqual(self.marks(client), "bottom call call call main")
        self.assertEqual([client.value("Mine[0] + N + Total", depth) for depth in range(4)], ["1", "102", "203", "310"])
        client.value("Mine[0] := 1000", depth=2, context="repl")
        client.go()
        self.assertEqual(client.output, "1401\n")

    def test_routines_in_banks_that_share_an_address(self):
        def routine(name, step, then):
            table = ",".join(str(at * step % 251) for at in range(12000))
            return (f"procedure {name}(At: word); noinline; const T: array[0..11999] of byte = ({table});\n"
                    f"var Got: byte; begin Got := T[At];\n{then}; {{@{name}}}\nend;\n")
        client = self.start("{$board unrom512}\nvar Sum: word;\n" + routine("C", 7, "Sum += Got") +
                            routine("B", 5, "C(At + Got)") + routine("A", 3, "B(At + Got)") +
                            "begin Sum := 1; A(Sum); A(Sum) end. {@main}", "C")
        self.assertEqual(self.marks(client), "C B A main")
        self.assertEqual([client.value("Got = T[At]", depth) for depth in range(3)], ["TRUE"] * 3)
        self.assertEqual((client.go()["reason"], client.value("At", 2)), ("breakpoint", "169"))

    def test_memory_and_instructions(self):
        client = self.start("var W: word;\nbegin\nW := $1234;\nwriteln(W) {@print}\nend.", "print")
        place = client.children(client.scope("Globals"))["W"]["memoryReference"]
        data = client.ask("readMemory", memoryReference=place, count=2)["data"]
        self.assertEqual(base64.b64decode(data), b"\x34\x12")
        self.assertEqual(client.ask("readMemory", memoryReference="0x1FFF", count=9)["unreadableBytes"], 8)
        client.ask("writeMemory", memoryReference=place, offset=1, data="AA==")
        self.assertEqual(client.value("W"), "52")
        with self.assertRaisesRegex(Refused, "only RAM"):
            client.ask("writeMemory", memoryReference="0xC000", data="AA==")
        pc = client.frames()[0]["instructionPointerReference"]
        code = client.ask("disassemble", memoryReference=pc, instructionOffset=-2, instructionCount=4)["instructions"]
        self.assertEqual((len(code), code[2]["address"], code[1]["line"], code[2]["line"]), (4, pc, 3, 4))
        client.go("stepIn", granularity="instruction")
        self.assertEqual(client.frames()[0]["instructionPointerReference"], code[3]["address"])
        client.go("stepBack", granularity="instruction")
        self.assertEqual(client.frames()[0]["instructionPointerReference"], pc)
