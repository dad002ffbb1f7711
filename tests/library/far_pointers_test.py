"""Whatever a program does to a pointer, it reads the same with banks as without, or is refused at that line."""
import re

from support.product import SANITIZED, ProductTest, nespas

HEAD = """program Game; {$board %s}
const A = nes.binary('a.bin'); B = nes.binary('b.bin'); C = nes.binary('c.bin'); Ballast = nes.binary('ballast.bin');
  Starts: array[0..3] of pbyte = (@A, @B, @C, @A[16]);
type THalves = record case boolean of false: (Whole: pbyte); true: (Low, High: byte) end;
  TPair = record First, Second: pbyte end;
var I, J, N: byte; P, Q, R: pbyte; W: word; L: longword; Halves: THalves; Pair, Other: TPair;
  Own: array[0..199] of byte; Words: array[0..3] of word; Here: pbyte absolute $0700; There: word absolute $0700;
function Get(I: byte): pbyte; noinline; begin Result := Starts[I] end;
function Same(W: word): word; noinline; begin Result := W end;
begin
  for I := 0 to 2 do
  begin
    P := Get(I) + 40; Q := P + 20; R := Get((I + 1) mod 3); N := 0;
%s
  end;
  writeln(Ballast[Same(1)]);
end.
"""
# The bank follows the pointer through these. Each must also give the same wherever the tables start.
FOLLOWED = {
    "midpoint": "write(pbyte((ptruint(P) + ptruint(Q)) div 2)^, pbyte((ptruint(P) + ptruint(Q) + 1) shr 1)^);",
    "bisection": "R := P; while P < Q do begin R := pbyte((ptruint(P) + ptruint(Q)) div 2);"
                 " if R^ and 63 < 47 then P := R + 1 else Q := R end; write(P^);",
    "half a difference": "write((P + (Q - P) div 2)^);",
    "xor": "W := Same(ptruint(P) xor 5); write(pbyte(W xor 5)^);",
    "xor swap": "W := Same(ptruint(P) xor ptruint(R)); write(pbyte(W xor ptruint(R))^, ' ', pbyte(W xor ptruint(P))^);",
    "rounding": "write(pbyte(ptruint(P) and not 3)[ptruint(P) and 3]);",
    "index from an address": "write(R[(ptruint(Q) - ptruint(P)) * 3], ' ',"
                             "R[Same(ptruint(P) and 511) - ptruint(P) and 511]);",
    "order": "for J := 0 to 2 do if (P >= Get(J)) and (P < Get(J) + SizeOf(A)) then inc(N); write(N);",
    "order is total": "write((P < R) <> (R < P), (P <= R) = (P < R));",
    "distance": "for J := 0 to 2 do if word(P - Get(J)) < SizeOf(A) then inc(N); write(N);",
    "signed distance": "for J := 0 to 2 do if (P - Get(J) >= 0) and (P - Get(J) < 100) then inc(N); write(N);",
    "no distance": "write(Get(I) - R = 0, Get(I) - Get(3) + 16 = 0);",
    "against RAM": "R := @Own; if Same(I) > 9 then R := P; for W := 0 to 2047 do if (Get(I) + W = R)"
                   " or (Get(I) + W >= R) and (Get(I) + W < R + 200) and (W < SizeOf(A)) then inc(N); write(N);",
    "bytes": "Pair.First := P; Pair.Second := R; Move(Pair, Other, Same(4)); write(Other.First^, ' ', Other.Second^);",
}
# Through these it does not, so what they reach has to fit in the fixed bank.
LOST = {
    "shifted": "Words[I] := ptruint(P) shr 2; write(pbyte(Same(Words[I]) shl 2)[ptruint(P) and 3]);",
    "multiplied": "L := ptruint(P) * 3; write(pbyte(Same(L div 3))^);",
    "negated": "write(pbyte(word(-integer(Same(word(-ptruint(P)))) * Same(1)))^);",
    "high byte": "W := Same(hi(ptruint(P)) * 256); write(pbyte(W)[lo(ptruint(P))]);",
    "high byte in memory": "Halves.Whole := P; write(pbyte(Same(Halves.High) shl 8)[Halves.Low]);",
    "swapped": "write(pbyte(swap(Same(swap(word(ptruint(P))))))^);",
    "low byte in a word": "W := Same(lo(ptruint(P))); write((R + W - lo(ptruint(P)))^);",
    "two in a longword": "Pair.First := R; Pair.Second := P; L := longword(Pair) xor Same(0); longword(Other) := L;"
                         " write(Other.Second^);",
    "assembly": "Pair.Second := P; asm\n lda Pair+2\n sta Other\n lda Pair+3\n sta Other+1\n end; write(Other.First^);",
    "fixed RAM": "Here := P; write(pbyte(There)^);",
}


class FarPointersTest(ProductTest):
    def write(self, board, size, ballast, lines):
        for number, name in enumerate("abc"):
            (self.folder / f"{name}.bin").write_bytes(bytes(number * 64 + at % 64 for at in range(size)))
        (self.folder / "ballast.bin").write_bytes(bytes(ballast))
        (self.folder / "game.pas").write_text(HEAD % (board, lines))
        return self.folder / "game.pas"

    def assert_same_with_banks(self, cases, layouts):
        for number, (name, lines) in enumerate(cases.items()):
            expected = self.succeed("run", self.write("nrom", 2500, 2, lines)).stdout
            for size, ballast in layouts[-1:] if SANITIZED else layouts:
                number += 1
                board, level = ("unrom", "mmc3")[number % 2], ("-O2", "-Os", "-O0")[number % 3]
                with self.subTest(name, board=board, size=size, level=level):
                    source = self.write(board, size, ballast, lines)
                    self.assertEqual(self.succeed("run", source, level).stdout, expected)

    def test_the_bank_follows(self):
        """Tables of 17,000 bytes are cut into pieces."""
        self.assert_same_with_banks(FOLLOWED, [(12000, 2), (12000, 9000), (17000, 2)])

    def test_what_a_pointer_without_a_bank_reaches_is_fixed(self):
        self.assert_same_with_banks(LOST, [(2500, 30000)] * 3)

    def test_it_is_refused_if_that_does_not_fit(self):
        first_line = HEAD[:HEAD.rindex("%s")].count("\n") + 1
        for name, lines in list(LOST.items())[::4 if SANITIZED else 1]:
            with self.subTest(name):
                result = nespas("run", self.write("mmc3", 12000, 2, lines), "-Os")
                if result.returncode:
                    line, = re.match(r"(?s).*?pas:(\d+):\d+: error\[E5040\].*has no bank", result.stderr).groups()
                    self.assertIn(int(line) - first_line, range(lines.count("\n") + 1))
                else:
                    self.assertEqual(result.stdout, self.succeed("run", self.write("nrom", 2500, 2, lines)).stdout)
