"""Source files as people save them, and programs of several files."""
from support.product import ProductTest, nespas

PLAIN = """program Saved;
{ A comment }
var Total, I: byte;
begin
  Total := 0;
  for I := 1 to 4 do Total := Total + I; // Another
  writeln(Total);
end.
"""


class SourceTest(ProductTest):
    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def rom_of(self, content, name="game.pas"):
        self.succeed("build", self.write(name, content), "-o", self.folder / "game.nes")
        return (self.folder / "game.nes").read_bytes()

    def run_source(self, path):
        self.succeed("build", path)
        return nespas("run", path.with_suffix(".nes"))

    def test_every_way_of_saving_gives_the_same_rom(self):
        expected = self.rom_of(PLAIN)
        for way, content in {
            "CRLF": PLAIN.replace("\n", "\r\n"),
            "CR": PLAIN.replace("\n", "\r"),
            "BOM": "\ufeff" + PLAIN,
            "upper case": PLAIN.upper(),
            "tabs": PLAIN.replace(" ", "\t"),
            "no-break spaces": PLAIN.replace(" ", "\u00a0"),
            "no final newline": PLAIN.rstrip(),
            "DOS end of file": PLAIN + "\x1a",
            "Latin-1 comment": PLAIN.replace("A comment", "Caf\u00e9").encode("latin-1"),
            "accented name": PLAIN.replace("Total", "Gr\u00f6\u00dfe").replace("(Gr\u00f6", "(GR\u00d6"),
        }.items():
            with self.subTest(way):
                self.assertEqual(self.rom_of(content), expected)
        self.assertEqual(self.rom_of(PLAIN, "my g\u00e4me/GAME.PAS"), expected)

    def test_units_and_includes(self):
        self.write("counter.pas", "unit Counter; interface var Count: byte; procedure Step; implementation uses Wrap;"
                   "procedure Step; begin Count := Next(Count) end;"
                   "initialization Count := 254; finalization writeln('last') end.")
        self.write("wrap.nsp", "unit Wrap; interface function Next(N: byte): word; implementation {$I parts/next}end.")
        self.write("parts/next.inc", "{$ifdef NES} function Next(N: byte): word; begin Next := byte(N + $01) end;"
                   "{$else} it's not Pascal {$endif}")
        main = self.write("main.pas", "uses COUNTER; begin Step; write(Count); Counter.Step; writeln(Count) end.")
        self.assertEqual(self.run_source(main).stdout, "2550\nlast\n")

    def test_halt_finalizes_the_units_that_have_started(self):
        for name, more in ("A", ""), ("B", "if Early then halt(3)"), ("C", ""):
            self.write(f"{name}.pas", f"unit {name}; interface implementation uses Flag; initialization "
                       f"write('+{name}'); {more} finalization write('-{name}'); if Late then halt(5) end.")
        main = self.write("main.pas", "uses A, B, C; procedure Quit; begin halt(4) end; begin Quit; write('no') end.")
        for flags, expected in {(False, False): (4, "+A+B+C-C-B-A"), (True, False): (3, "+A+B-A"),
                                (False, True): (5, "+A+B+C-C-B-A")}.items():
            self.write("flag.pas", "unit Flag; interface const Early = %s; Late = %s; implementation end." % flags)
            result = self.run_source(main)
            self.assertEqual((result.returncode, result.stdout), expected)

    def test_what_is_not_planned_says_so(self):
        for declarations, message in {
            "type T = record X: byte end; operator := (A: byte) R: T; begin end;": "cannot be overloaded",
            "type T = class X: byte; procedure Move; end;": "there are no classes",
            "type T = procedure of object;": "cannot hold a method",
            "type T = record helper for byte end;": "there are no helpers",
            "procedure Log(Items: array of const); begin end;": "a list cannot mix types",
            "procedure Log; begin write(Format('%d', [1])) end;": "one value at a time",
        }.items():
            with self.subTest(message):
                errors = nespas("check", self.write("game.pas", declarations + " begin end.")).stderr
                self.assertEqual(errors.count("error["), 1, errors)
                self.assertRegex(errors, rf"error\[E2104\]: .*{message}")

    def test_failed_checks_name_their_line(self):
        for statement, message in {
            "assert(X > 9, 'too few')": "assertion failed: too few",
            "A[X] := 1": "index out of range",
            "X := X + 300": "value out of range",
            "X := 5 div (X - 4)": "division by zero",
        }.items():
            with self.subTest(statement):
                text = f"{{$R+}} var X: byte; A: array[1..3] of byte;\nbegin X := 4;\n{statement} end."
                result = self.run_source(self.write("checked.pas", text))
                self.assertEqual((result.returncode, result.stdout), (1, f"checked.pas:3: {message}\n"))
