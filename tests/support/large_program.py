"""Generates a game of any size that reaches its constants and routines in every way, and the sum that it must find.

Meanwhile its NMI reads constants of other banks, and counts those that are wrong.
"""
import random

HEAD = """program Large;
{{$board {board}}}
type
  TStep = function(X: word): word;
  TLevel = record Kind: byte; Cells, Tiles: pbyte; Width: word end;
  TCursor = record Count: byte; At: pbyte end;
var
  Sum, Checks: word;
  Faults, Turn: byte;
  Done: boolean;
  Notes: array[0..15] of byte;
  Current: TLevel;
  Cursors: array[0..3] of TCursor;
const
"""
HELPERS = """
function Ends(const Bytes: array of byte): word; noinline;
var I: byte;
begin
  Result := Bytes[High(Bytes)];
  for I := 0 to 5 do Result := Result + Bytes[I];
end;
function Both(const Level: TLevel; At: byte): word; noinline;
begin Result := Level.Cells[At] * 2 + Level.Tiles[At] + Level.Width end;
function PlaceOf(Which: word): pbyte; noinline;
begin Result := Places[Which] end;
function Take(var Cursor: TCursor): byte; noinline;
begin Result := Cursor.At^; Inc(Cursor.At); Inc(Cursor.Count) end;
procedure Check;
begin
  Turn := (Turn + 1) and 7;
  if Places[Turn]^ <> Firsts[Turn] then Inc(Faults);
  Inc(Checks);
end;
"""


def listed(values):
    return ",\n    ".join(",".join(map(str, values[at:at + 25])) for at in range(0, len(values), 25))


class Generator:
    def __init__(self, seed, table_sizes, routine_count, statement_count):
        self.random = random.Random(seed)
        self.tables = [self.random.randbytes(size) for size in table_sizes]
        self.words = [[self.random.randrange(65536) for _ in range(32)] for _ in range(1 + routine_count // 8)]
        self.levels = [(self.table(), self.table(), self.random.randrange(999)) for _ in range(16)]
        self.notes = [0] * 16
        self.leaf_count = min(16, routine_count)
        self.routines = []
        for number in range(routine_count):
            own = self.table()
            self.routines.append([self.statement(number, own) for _ in range(statement_count)])

    def table(self):
        return self.random.randrange(len(self.tables))

    def call(self, number, x):
        for _, step in self.routines[number]:
            x = step(x) & 0xFFFF
        return x

    def note(self, at, x):
        self.notes[at] = (self.notes[at] + x) & 255
        return x + self.notes[15 - at]

    def statement(self, routine, own):
        """Its text, and what it makes of X."""
        pick = self.random.randrange
        a, b, k, bit, at = self.table(), self.table(), pick(1, 65536), 1 << pick(16), pick(16)
        tables, levels, row, leaf = self.tables, self.levels, pick(len(self.words)), pick(self.leaf_count)

        def masked(table):
            mask = (1 << len(tables[table]).bit_length() - 1) - 1
            rest = len(tables[table]) - mask - 1
            return f"X := X + T{table}[(X and {mask}) + {rest}]", lambda x: x + tables[table][(x & mask) + rest]

        def both(level, index):
            return tables[level[0]][index] * 2 + tables[level[1]][index] + level[2]

        usual = [
            (f"X := X xor {k}", lambda x: x ^ k),
            (f"X := (X shl 1) + (X shr 15) + {k}", lambda x: (x << 1) + (x >> 15) + k),
            (f"if X and {bit} <> 0 then X := X + {k} else X := X - {at}", lambda x: x + k if x & bit else x - at),
            (f"Inc(Notes[{at}], lo(X)); X := X + Notes[{15 - at}]", lambda x: self.note(at, x)),
            (f"X := X xor W{row}[X and 31]", lambda x: x ^ self.words[row][x & 31]),
            masked(own)]
        far = [
            masked(a),
            (f"X := X + Ends(T{a})", lambda x: x + tables[a][-1] + sum(tables[a][:6])),
            ("X := X + Both(Levels[X and 15], hi(X))", lambda x: x + both(levels[x & 15], x >> 8)),
            ("Current := Levels[X and 15]; X := X + Both(Current, 9)", lambda x: x + both(levels[x & 15], 9)),
            (f"X := X + PlaceOf({a})[lo(X)]", lambda x: x + tables[a][x & 255]),
            (f"if PlaceOf({a}) = Places[{b & ~1} + X and 1] then Inc(X)", lambda x: x + (a == (b & ~1) + (x & 1))),
            (f"Cursors[{at & 3}].At := @T{a}[X and 63]; Take(Cursors[{at & 3}]); X := X + Take(Cursors[{at & 3}])",
             lambda x: x + tables[a][(x & 63) + 1])]
        if routine >= self.leaf_count:
            far += [(f"X := R{leaf}(X)", lambda x: self.call(leaf, x)),
                    (f"X := Steps[X and {self.leaf_count - 1}](X)", lambda x: self.call(x & self.leaf_count - 1, x))]
        return self.random.choice(usual if pick(5) else far)

    def constants(self):
        for number, table in enumerate(self.tables):
            yield f"  T{number}: array[0..{len(table) - 1}] of byte = ({listed(table)});"
        for number, words in enumerate(self.words):
            yield f"  W{number}: array[0..31] of word = ({listed(words)});"
        places = [f"@T{number}" for number in range(len(self.tables))]
        yield f"  Places: array[0..{len(places)}] of pbyte = ({listed(places + ['nil'])});"
        yield f"  Firsts: array[0..7] of byte = ({listed([table[0] for table in self.tables[:8]])});"
        levels = [f"(Kind: 1; Cells: @T{cells}; Tiles: @T{tiles}; Width: {width})"
                  for cells, tiles, width in self.levels]
        yield f"  Levels: array[0..15] of TLevel = ({listed(levels)});"

    def lines(self, board):
        yield HEAD.format(board=board)
        yield from self.constants()
        yield HELPERS
        for number, statements in enumerate(self.routines):
            yield f"function R{number}(X: word): word;\nbegin"
            yield from (f"  {text};" for text, _ in statements)
            yield "  Result := X;\nend;"
            if number == self.leaf_count - 1:
                yield f"const Steps: array[0..{number}] of TStep = ({listed([f'@R{n}' for n in range(number + 1)])});"
        yield "begin\n  nes.on_vblank(Check);\n  nes.run;"
        yield from (f"  Sum := R{number}(Sum);" for number in range(len(self.routines)))
        yield "  Done := true;\nend.\n"


def generate(board, seed, table_sizes, routine_count, statement_count=30):
    """The source and the final Sum. It takes at least 8 tables of at least 256 bytes, and at least 16 routines."""
    generator = Generator(seed, table_sizes, routine_count, statement_count)
    total = 0
    for number in range(routine_count):
        total = generator.call(number, total)
    return "\n".join(generator.lines(board)), total
