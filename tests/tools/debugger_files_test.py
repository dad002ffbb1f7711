"""Reads the files for Mesen and FCEUX by the rules of those programs' readers, and checks them against the ROM."""
import re

from support.product import SANITIZED, ProductTest

LABEL = r"[@_a-zA-Z][@_a-zA-Z0-9]*"
HEADER_BYTES, BANK_BYTES = 16, 0x4000
PROGRAM = """program Game;
{{$board {board}}}
uses Other;
const
  First: array[0..{last}] of byte = ({first});
  Second: array[0..{last}] of byte = ({second});
  Third: array[0..{last}] of byte = ({second}); // #a\\b"c
var
  A, Score: word;
  Big: array[0..1899] of byte; [saved];
  {long}: byte;
  Port: byte absolute $4018;
procedure Inc_; noinline;
begin
  Port := $5A; {{ # \\ " : {long}{long} }}
  Port := $5B;
end;
begin
  for A := 0 to {last} do Score := Score + First[A] + Second[A] * Third[A];
  Inc_; Bump; Big[Score and 255] := 1; {long} := 1; {saving}
end.
"""
UNIT = """unit Other;
interface
procedure Bump;
implementation
var Score: byte;
procedure Bump;
begin
  Score := $C3;
end;
end.
"""
CASES = (("nrom", 300, ""), ("unrom512", 300, ""), ("unrom", 12000, ""), ("mmc3", 12000, "nes.save_game"))


def records(text, kind):
    """Mesen splits a record at tabs, spaces and commas, and reads a list from its end."""
    rows = [row for row in text.splitlines() if row.startswith(kind + "\t")]
    return {int(fields["id"]): fields for fields in (dict(re.findall(r"(\w+)=([^\t ,]*)", row)) for row in rows)}


def ids(record, key):
    return [int(number) for number in reversed(record[key].split("+"))] if key in record else []


class DebuggerFilesTest(ProductTest):
    def build(self, board, size, saving, folder="my gäme, #1"):
        (self.folder / folder).mkdir(exist_ok=True)
        self.source, self.rom = self.folder / folder / "game.pas", self.folder / "out" / "game.nes"
        self.first = bytes(at * 7 % 251 for at in range(size))
        text = PROGRAM.format(board=board, last=size - 1, first=",".join(map(str, self.first)), saving=saving,
                              second=",".join(str(at % 13) for at in range(size)), long="L" * 250)
        self.source.write_text(text if saving else text.replace("1899] of byte; [saved]", "255] of byte"))
        (self.source.parent / "other.pas").write_text(UNIT)
        self.succeed("build", f"{folder}/game.pas", "-o", "./out/game.nes", "--emit", "dbg,mlb,nl", cwd=self.folder)
        self.prg = self.rom.read_bytes()[HEADER_BYTES:]

    def read_mlb(self):
        labels = {}
        for row in self.rom.with_suffix(".mlb").read_text().splitlines():
            memory, first, last, name = re.fullmatch(rf"(\w+):([0-9A-F]+)(?:-([0-9A-F]+))?:({LABEL})", row).groups()
            self.assertTrue(name not in labels and (not last or int(last, 16) > int(first, 16)), row)
            labels[name] = memory, int(first, 16)
        return labels

    def check_mlb(self, labels, saving):
        self.assertEqual({labels[name][0] for name in ("A", "Score", "Score_2")}, {"NesInternalRam"})
        self.assertEqual(labels["Big"][0], "NesSaveRam" if saving else "NesInternalRam")
        self.assertTrue(self.prg[labels["First"][1]:].startswith(self.first))
        self.assertTrue(self.prg[labels["Inc_"][1]:].startswith(b"\xA9\x5A\x8D\x18\x40"))

    def check_dbg(self, labels):
        text = self.rom.with_suffix(".dbg").read_text()
        paths = dict(re.findall(r'(?m)^file\tid=([0-9]+),.*name="([^"]+)"', text))
        segments, spans, lines = (records(text, kind) for kind in ("seg", "span", "line"))

        def offset(segment, within):
            return int(segments[int(segment)]["ooffs"]) - HEADER_BYTES + within

        def text_of(line):
            return (self.rom.parent / paths[line["file"]]).read_text().splitlines()[int(line["line"]) - 1].strip()

        starts = {text_of(line)[:12]: offset(span["seg"], int(span["start"]))
                  for line in lines.values() for span in map(spans.get, ids(line, "span")[:1])}
        self.assertEqual(starts["Port := $5A;"], labels["Inc_"][1])
        for statement, byte in (("Port := $5B;", 0x5B), ("Score := $C3", 0xC3)):
            self.assertEqual(self.prg[starts[statement] + 1], byte)
        self.assertTrue(all("type" in span or int(span["size"]) <= 3 for span in spans.values()))
        symbols = {symbol["name"].strip('"'): symbol for symbol in records(text, "sym").values()}
        self.assertEqual(symbols.keys(), labels.keys())
        for name, symbol in symbols.items():
            address, segment = int(symbol["val"], 16), segments[int(symbol["seg"])]
            within = address - int(segment["start"], 16)
            self.assertEqual(offset(symbol["seg"], within) if "ooffs" in segment else within % 0x2000, labels[name][1])
        self.assertEqual(text_of(lines[ids(symbols["A"], "def")[0]]), "A, Score: word;")
        self.assertIn("for A :=", "".join(text_of(lines[line]) for line in ids(symbols["Score"], "ref")))

    def check_nl(self, labels):
        found, comments = {}, {}
        for path in self.rom.parent.glob("game.nes.*.nl"):
            page, seen = path.suffixes[1][1:], set()
            for row in path.read_bytes().splitlines():
                address, name, comment = re.fullmatch(rf"\$([0-9A-F]{{4}})(?:/[0-9A-F]+)?#({LABEL})?#(.*)",
                                                      row.decode()).groups()
                self.assertTrue(len(row) < 500 and address not in seen, row)
                seen.add(address)
                place = int(address, 16) % 0x2000 if page == "ram" else (int(page, 16) * BANK_BYTES
                                                                         + int(address, 16) % BANK_BYTES)
                found[name], comments[comment] = place, place
        del found[None]
        self.assertEqual(found, {name: place for name, (_, place) in labels.items()})
        self.assertEqual(self.prg[comments["game.pas:16  Port := $5B;"] + 1], 0x5B)

    def test_boards(self):
        """Each build finds the lists of the one before."""
        for case in CASES[::3] if SANITIZED else CASES:
            with self.subTest(case):
                self.build(*case)
                labels = self.read_mlb()
                self.check_mlb(labels, case[2])
                self.check_dbg(labels)
                self.check_nl(labels)

    def test_a_path_cannot_add_a_record(self):
        self.build(*CASES[0], folder='a",size=1\nsym\tid=999,name="Planted')
        text = self.rom.with_suffix(".dbg").read_text()
        self.assertNotIn(999, records(text, "sym"))
        self.assertEqual([row.count('"') for row in text.splitlines() if row.startswith("file")], [2, 2])
