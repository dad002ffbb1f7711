"""A game that has to stop says why, on the screen too."""
from support.nestopia import Machine
from support.product import ProductTest, nespas

LETTERS = {"A": "25755", "B": "65656", "C": "34443", "D": "65556", "E": "74647", "F": "74644", "I": "72227",
           "K": "55655", "L": "44447", "N": "65555", "S": "34216", "T": "72222", "U": "55557", "X": "55255",
           "1": "26227", "2": "71747", " ": "00000"}
GAME = """{board}
program Game;
var Action: procedure; Depth: word; Row: array[0..3] of byte; K: byte;
procedure Step; begin inc(K) end;
procedure Dive; begin inc(Depth); if Depth > 0 then Dive; dec(Depth) end;
procedure Tick; begin if K = 5 then {in_nmi} end;
begin
  {setup};
  nes.on_vblank(Tick);
  nes.run;
  if Depth > 0 then Action := @Step;
  {{$R+}} repeat nes.wait_frame; inc(K); if K = 5 then {in_main} until false;
end.
"""
FLOOD = """program Flood;
var Grid: array[0..13, 0..15] of byte; Count: byte;
procedure Fill(X, Y: byte);
begin
  if (X > 15) or (Y > 13) or (Grid[Y, X] <> 0) then exit;
  Grid[Y, X] := 1;
  inc(Count);
  Fill(X + 1, Y); Fill(byte(X - 1), Y); Fill(X, Y + 1); Fill(X, byte(Y - 1));
end;
begin
  nes.print(2, 2, 'HELLO');
  nes.run;
  Fill(0, 0);
  writeln(Count);
  halt;
end.
"""


def read_screen(pixels):
    """Each letter is 3 by 5 tiles, and a tile counts as ink if it has more white than the screen's first."""
    def whites(column, row):
        return sum(pixels[(row * 8 + y) * 256 + column * 8 + x] & 0x3F == 0x30 for y in range(8) for x in range(8))

    def letter(column, row):
        shape = "".join(str(sum((whites(column + x, row + y) > whites(0, 0)) << 2 - x for x in range(3)))
                        for y in range(5))
        return next((name for name, known in LETTERS.items() if known == shape), "?")

    return " ".join("".join(letter(2 + 4 * at, 3 + 6 * line) for at in range(7)).strip() for line in range(4)).strip()


class FailuresTest(ProductTest):
    def fail_with(self, *flags, board="nrom", setup="", in_main="", in_nmi=""):
        source, screen = self.folder / "game.pas", self.folder / "screen.bin"
        source.write_text(GAME.format(board=f"{{$board {board}}}", setup=setup, in_main=in_main, in_nmi=in_nmi))
        built = self.succeed("build", source, *flags)
        self.assertNotIn("W500", built.stderr.replace("W5002", "") if "Dive" in in_nmi else built.stderr)
        result = nespas("run", source, *flags, "--frames", 200, "--dump", "screen", screen)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stdout, read_screen(screen.read_bytes())

    def test_overflow_on_every_board(self):
        for board in "nrom", "unrom", "unrom512", "mmc3":
            with self.subTest(board):
                self.assertEqual(self.fail_with(board=board, in_main="Dive"),
                                 ("stack overflow: the recursion is too deep\n", "STACK FULL"))

    def test_overflow_in_the_nmi(self):
        self.assertEqual(self.fail_with(in_nmi="Dive", in_main="if Depth > 9 then Dive")[1], "STACK FULL")

    def test_nil_in_the_nmi_with_a_scrolled_and_faded_picture(self):
        setup = "nes.print(1, 1, 'HELLO'); nes.set_scroll(77, 33); nes.set_brightness(-4)"
        self.assertEqual(self.fail_with("-Os", setup=setup, in_nmi="Action()"),
                         ("a procedure variable was called that is nil\n", "NIL CALLED"))

    def test_check_names_its_line(self):
        self.assertEqual(self.fail_with("-O0", in_main="Row[K] := 1"),
                         ("game.pas:12: index out of range\n", "BAD INDEX LINE 12"))

    def test_tiles_with_no_blank_one(self):
        (self.folder / "full.chr").write_bytes((b"\xFF" * 8 + b"\x00" * 8 + b"\x00" * 8 + b"\xFF" * 8) * 256)
        self.assertEqual(self.fail_with("--chr", "full.chr", in_main="Dive")[1], "STACK FULL")

    def test_message_stays_on_a_console_that_does_not_halt(self):
        self.fail_with(board="mmc3", in_main="Dive")
        with Machine(self.folder / "game.nes") as machine:
            for _ in range(150):
                machine.step()
            self.assertEqual(read_screen(machine.colors()), "STACK FULL")

    def test_a_game_recurses_in_all_the_free_ram(self):
        (self.folder / "flood.pas").write_text(FLOOD)
        for level in "-O0", "-Os", "-O2":
            self.assertEqual(self.succeed("run", self.folder / "flood.pas", level, "--frames", 99).stdout, "224\n")
