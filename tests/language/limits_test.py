"""The limits of docs/limits.md: what is below one builds, and what is past one gets an error and no output."""
import struct
import zlib

from support.pictures import chunk
from support.product import SANITIZED, ProductTest, nespas

MIB = 1 << 20


def program(statements, declarations=""):
    return (f"program Large;\nvar X: byte; W: word; Port: byte absolute $401A;\n{declarations}\n"
            f"begin\nX := Port; W := Port;\n{statements};\nwriteln(X, W);\nend.\n")


def numbered(pattern, count, between=""):
    """In the pattern, `@` is the number and `#` the next."""
    return between.join(pattern.replace("@", str(n)).replace("#", str(n + 1)) for n in range(count))


def table(name, size):
    return f"const {name}: array[1..{size}] of byte = ({','.join(str(n * n % 251) for n in range(size))});"


class LimitsTest(ProductTest):
    def assert_refused(self, code, text, *words):
        result = nespas(*words, cwd=self.folder)
        self.assertEqual(result.returncode, 1, result.stderr[:500])
        self.assertRegex(result.stderr.splitlines()[0], rf"error\[{code}\]: .*{text}")
        self.assertEqual(list(self.folder.glob("out*")), [])

    def test_large_programs_build(self):
        first = "procedure P0; begin X := X + Port end;"
        cases = {
            "parentheses": program("X := " + "(" * 150 + "X" + " + 1)" * 150),
            "terms": program("X := " + " + ".join(["X", "Port"] * 500)),
            "else if": program(numbered("if X * 2 = @ then W := @", 400, " else ")),
            "levels": program("P40", first + numbered("procedure P#; begin P@; P@ end;", 40)),
            "loops": program("for I := 1 to X do Port := I;" * 100, "var I: byte;"),
            "deepest nesting": program("begin " * 2400 + "inc(X)" + " end" * 2400),
            "statements": program("inc(X); Port := X;" * 1500),
            "writes": program("write(X);" * 3000),
            "chain of calls": program("P1000", first + numbered("procedure P#; begin P@; Port := X end;", 1000)),
        }
        for name, text in list(cases.items())[:6 if SANITIZED else None]:
            with self.subTest(name):
                (self.folder / "game.pas").write_text(text)
                self.succeed("build", self.folder / "game.pas")

    def test_more_pointers_than_zero_page_holds(self):
        level = "procedure P#(var A, B, C, D: word); noinline; begin P@(B, C, D, A); inc(A, B + 1); inc(C, D) end;"
        routines = "procedure P0(var A, B, C, D: word); noinline; begin inc(A, B + C + D) end;" + numbered(level, 40)
        calls = "for X := 0 to 3 do P40(V[X], V[X xor 1], V[X xor 2], V[X xor 3]); X := 0; W := V[0] xor V[3]"
        (self.folder / "game.pas").write_text(program(calls, "var V: array[0..3] of word;" + routines))
        values = [0] * 4

        def call(depth, a, b, c, d):
            if depth:
                call(depth - 1, b, c, d, a)
            values[a] += values[b] + (1 if depth else values[c] + values[d])
            values[c] += values[d] if depth else 0

        for x in range(4):
            call(40, x, x ^ 1, x ^ 2, x ^ 3)
        self.assertEqual(nespas("run", self.folder / "game.pas").stdout, f"0{(values[0] ^ values[3]) & 0xFFFF}\n")

    def test_a_table_is_read_beyond_32_kib(self):
        body = "X := 0; W := 0; for I := 33000 to 33100 do inc(W, T[I])"
        (self.folder / "game.pas").write_text("{$board mmc3}" + program(body, "var I: word;" + table("T", 34000)))
        expected = sum(n * n % 251 for n in range(32999, 33100))
        self.assertEqual(nespas("run", self.folder / "game.pas").stdout, f"0{expected}\n")

    def test_impossible_sources_are_refused(self):
        for level in range(40):
            (self.folder / f"deep{level}.inc").write_text(f"{{$I deep{level + 1}}}")
        (self.folder / "empty.inc").write_text("")
        called_twice = numbered("procedure P#; noinline; begin P@; Port := X end;", 140)
        for name, (content, code, text) in {
            "empty": ("", "E2102", "expected 'program'"),
            "UTF-16": (program("").encode("utf-16"), "E1005", "UTF-16"),
            "UTF-16 with no mark": (program("").encode("utf-16-be"), "E1005", "UTF-16"),
            "binary": (bytes(range(256)), "E1005", "binary"),
            "comment": ("begin { end.", "E1004", "never ends"),
            "bytes": (" " * (16 * MIB + 1), "E1008", "too large"),
            "tokens": (program(";" * 1000000), "E1008", "1000000 tokens"),
            "parentheses": (program("X := " + "(" * 50000), "E2103", "2500"),
            "operators": (program("X := " + "X + " * 50000), "E2103", "2500"),
            "blocks": (program("begin " * 50000), "E2103", "2500"),
            "types": (program("", "type T = " + "record A: " * 50000), "E2103", "2500"),
            "routines": (program("", "procedure P;" * 50000), "E2103", "2500"),
            "constants": (program("", "const " + numbered("C@ = C#;", 5000)), "E2103", "too deeply"),
            "dimensions": (program("", "type T = " + "array[0..0] of " * 101 + "byte;"), "E2103", "100 dim"),
            "overloads": (program("", "procedure P; begin end;" * 201), "E3004", "200 headings"),
            "condition": ("{$if " + "(" * 2501 + "1" + ")" * 2501 + "}{$endif} begin end.", "E1006", "condition"),
            "self": ("{$I game.pas}{$I game.pas}", "E1007", "includes itself"),
            "include depth": ("{$I deep0}", "E1007", "32 deep"),
            "includes": ("{$I empty}" * 2001, "E1007", "2000 includes"),
            "string": (program(f"write('{'x' * 256}')"), "E4003", "256 characters"),
            "number": (program("write(4294967296)"), "E4003", "32 bits"),
            "set": (program("", "type T = set of 0..256;"), "E4101", "0 to 255"),
            "type": (program("", "var A: array[longint] of word;"), "E4100", "bytes"),
            "RAM": (program("A[W] := 1", "var A: array[0..20000] of byte;"), "E5003", "RAM"),
            "ROM": (program("X := A[W + X] + B[X + 1]", table("A", 17000) + table("B", 17001)), "E5008", "ROM"),
            "routine": (program("inc(W);" * 110000), "E5008", "operations"),
            "chain of pointers": (program("W := word(@K60000)", "const K0: pointer = nil;" +
                                          "".join(f"K{n + 1}: pointer = @K{n};" for n in range(60000))),
                                  "E5008", "3 or more times"),
            "far more than the ROM": (program("W := W * W + Port;" * 6000), "E5008", "3 or more times"),
            "stack": (program("P140", "procedure P0; begin end;" + called_twice), "E50..", "bytes of stack"),
        }.items():
            if SANITIZED and name in ("bytes", "tokens", "ROM", "routine", "chain of pointers",
                                      "far more than the ROM", "stack"):
                continue
            with self.subTest(name):
                (self.folder / "game.pas").write_bytes(content if isinstance(content, bytes) else content.encode())
                self.assert_refused(code, text, "build", "game.pas", "-o", "out.nes")

    def test_endless_recursion_stops_with_a_message(self):
        source = self.folder / "game.pas"
        source.write_text(program("Dive(1)", "procedure Dive(N: word); begin if N > 0 then Dive(N + 1); W += N end;"))
        result = nespas("run", source)
        self.assertEqual((result.returncode, result.stdout), (1, "stack overflow: the recursion is too deep\n"))

    def test_files_that_are_too_large_are_refused(self):
        (self.folder / "game.pas").write_text("begin end.")
        for name, most, words in [
            ("big.nes", 8 * MIB, ["run", "big.nes", "--frames", 1]),
            ("big.txt", 32 * MIB, ["run", "game.pas", "--input", "big.txt"]),
            ("big.pal", 16 * MIB, ["run", "game.pas", "--palette", "big.pal"]),
            ("big.board", MIB, ["color", "board", "big.board", "--prom", "game.pas"]),
            ("big.png", 64 * MIB, ["art", "background", "big.png", "-o", "out"]),
            ("big.json", 8 * MIB, ["art", "sprites", "big.json", "-o", "out"]),
        ][::3 if SANITIZED else 1]:
            with self.subTest(name):
                with (self.folder / name).open("wb") as stream:
                    stream.truncate(most + 1)
                self.assert_refused("E....", f"limit of {most} bytes", *words)

    def test_a_small_file_that_claims_a_huge_picture_is_refused(self):
        header = chunk(b"IHDR", struct.pack(">IIBBBBB", 30000, 30000, 8, 2, 0, 0, 0))
        (self.folder / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0")))
        self.assert_refused("E....", "30000x30000", "art", "background", "huge.png", "-o", "out")
