"""Programs with raster splits, and the pictures that docs/splits.md promises for them."""
import dataclasses
import random

TOP_COLORS = [0x0F if entry % 4 == 0 else (entry * 7 + 1) % 12 + 1 + entry % 4 * 16 for entry in range(32)]
PROGRAM = """program Splits;
{{$board {board}}}
var
  PpuAddress: byte absolute $2006;
  PpuData: byte absolute $2007;
  Frame, N, Noise: byte;
  At: word;
  Busy: array[0..255] of byte;
const Colors: array[0..31] of byte = ({colors});
{declarations}
procedure Advance;
begin
  inc(Frame);
  nes.set_scroll(byte(Frame * 5), byte(Frame * 11));
  {changes}
end;
begin
  for At := 0 to $BFF do
  begin
    PpuAddress := $20 + hi(At);
    PpuAddress := lo(At);
    PpuData := {tile};
  end;
  nes.load_palettes(0, Colors);
  {setup}
  nes.on_vblank(Advance);
  nes.run;
  repeat
    for N := 0 to Noise do
    begin
      Noise := byte(Noise * 5 + 1);
      inc(Busy[Noise], Busy[N] div (Noise or 1));
      nes.set_background_palette(1, $0F, {palette});
    end;
    if odd(Noise) then nes.wait_frame;
  until false;
end.
"""


@dataclasses.dataclass
class Split:
    line: int
    palettes: tuple = ()
    backdrop: int = None
    scrolls: bool = False
    tints: bool = False
    band: int = 0
    signed: bool = False
    rows: bool = False

    def colors(self, frame):
        changed = {palette * 4 + slot: (self.line + palette * 5 + slot * 17 + (frame & 3) * (slot == 1)) % 64
                   for palette in self.palettes for slot in (1, 2, 3)}
        return changed if self.backdrop is None else {**changed, 0: self.backdrop}

    def across(self, frame):
        """One entry changes in each frame."""
        return [(row * row + self.line + frame * (row == self.band // 2)) % 256 for row in range(self.band)]

    def row_table(self):
        return [(row * 37 + self.line) % 240 for row in range(self.band)]

    def source(self):
        name, calls, tables = f"At{self.line}", [], ""
        for entry, color in self.colors(0).items():
            moves = f"nes_color(({color} + Frame and 3) and 63)"
            calls.append(f"nes.set_color({entry}, {moves if entry % 4 == 1 else color})")
        if self.scrolls:
            calls.append(f"nes.set_scroll(byte(Frame * 3 + {self.line}), byte(Frame * 7))")
        if self.tints:
            calls.append(f"nes.set_emphasis(byte(Frame * 32 + {self.line})); nes.set_grayscale(Frame and 8 = 0)")
        if self.band:
            values = ", ".join(str(x - 256 * (self.signed and x > 127)) for x in self.across(0))
            tables = f"var {name}X: array[0..{self.band - 1}] of {self.entry_type()} = ({values});\n"
            if self.rows:
                tables += f"const {name}Y: array[0..{self.band - 1}] of byte = ({str(self.row_table())[1:-1]});\n"
            calls.append(f"nes.scroll_lines({name}X{f', {name}Y' if self.rows else ''})")
        return f"{tables}procedure {name};\nbegin\n  {'; '.join(calls)}\nend;"

    def entry_type(self):
        return "shortint" if self.signed else "byte"

    def change(self):
        entry = f"At{self.line}X[{self.band // 2}]"
        return f"{entry} := {self.entry_type()}({entry} + 1);" if self.band else ""


@dataclasses.dataclass
class Scene:
    board: str
    sprite_count: int
    splits: list
    mirroring: str = "vertical"
    is_empty: bool = False

    def __post_init__(self):
        self.chr = bytes(16) + random.Random(1).randbytes(16 * 239) + bytes(16 * 16 + 4096)
        self.sprites = [(n * 37 % 256, 8 + (n * 20 + 30) % 63 * 3, n + 1, n % 4) for n in range(self.sprite_count)]
        self.has_marker = self.board != "mmc3" and self.sprite_count > 55
        self.world = [[self.pixel_row(table, row) + self.pixel_row(table ^ 1, row) + self.pixel_row(table, row)
                       for row in range(256)] for table in range(4)]
        self.overlays = [self.overlay(line) for line in range(240)]

    def source(self):
        setup = [f"nes.sprite_set_position(sprite({n}), {x}, {y}); nes.sprite_set_tile(sprite({n}), {tile}); "
                 f"nes.sprite_set_palette(sprite({n}), {palette}); nes.sprite_show(sprite({n}));"
                 for n, (x, y, tile, palette) in enumerate(self.sprites)]
        setup += [f"nes.on_scanline({split.line}, At{split.line});" for split in reversed(self.splits)]
        return PROGRAM.format(board=self.board, colors=str(TOP_COLORS)[1:-1], palette=str(TOP_COLORS[5:8])[1:-1],
                              declarations="\n".join(split.source() for split in self.splits),
                              changes="".join(split.change() for split in self.splits), setup="\n  ".join(setup),
                              tile="0" if self.is_empty else "byte(At * 7 + At shr 5 * 13 + hi(At) * 101)")

    def name_byte(self, table, offset):
        """The program fills three nametables, and the last write to each byte stays."""
        at = ((2, 1) * 2 if self.mirroring == "vertical" else (1, 1, 2, 2))[table] * 1024 + offset
        if self.has_marker and offset == 0x3F9 and table in (3, 1 if self.mirroring == "vertical" else 2):
            return 0xF0
        return 0 if self.is_empty else (at * 7 + (at >> 5) * 13 + (at >> 8) * 101) % 256

    def slots(self, tile, row):
        low, high = self.chr[tile * 16 + row], self.chr[tile * 16 + row + 8]
        return [low >> bit & 1 | (high >> bit & 1) << 1 for bit in range(7, -1, -1)]

    def pixel_row(self, table, row, cache={}):
        key = (self.mirroring, self.is_empty, self.has_marker, table & (1 if self.mirroring == "vertical" else 2), row)
        if key not in cache:
            pixels = bytearray()
            for column in range(32):
                attribute = self.name_byte(table, 0x3C0 + row // 32 * 8 + column // 4)
                first = (attribute >> (row >> 2 & 4) + (column & 2) & 3) * 4
                tile = self.name_byte(table, row // 8 * 32 + column)
                pixels += bytes(slot and first + slot for slot in self.slots(tile, row % 8))
            cache[key] = bytes(pixels)
        return cache[key]

    def overlay(self, line):
        """A line's sprites, and a mask of what they leave, as numbers."""
        pixels = bytearray(264)
        for x, y, tile, palette in reversed(self.sprites):
            for at, slot in enumerate(self.slots(tile, line - y - 1) if y < line <= y + 8 else (), x):
                pixels[at] = 16 + palette * 4 + slot if slot else pixels[at]
        return int.from_bytes(pixels[:256]), int.from_bytes(bytes(0 if pixel else 255 for pixel in pixels[:256]))

    def picture(self, frame, blank_lines, region):
        """Its lines, and the emphasis of each. `blank_lines` is by split, as the compiler reports it."""
        palette, tints, gray, band = list(TOP_COLORS), 0, False, {}
        x, y, lower = frame * 5 % 256, frame * 11 % 256, 0
        starts = {split.line: split for split in self.splits}
        blanks = {split.line - count: split for split, count in zip(self.splits, blank_lines) if count}
        lines, emphasis, changing, colors = [], bytearray(), None, None
        for line in range(240):
            split = starts.get(line)
            if split and split.scrolls:
                x, y, lower = (frame * 3 + line) % 256, frame * 7 % 256, 0
                y, lower = (y + line) % 256 if y >= 240 else (y + line) % 240, 2 * (y < 240 <= y + line)
            if split and split.tints:
                tints, gray = (frame * 32 + line) % 256 >> 5, not frame & 8
                tints = tints if region == "ntsc" else tints & 4 | tints >> 1 & 1 | tints << 1 & 2
            if split and split.band:
                band = dict(enumerate(zip(split.across(frame), split.row_table(), [split] * split.band), line))
            if line in band:
                x, row, owner = band[line]
                x += 256 * (owner.signed and x > 127)
                y, lower = (row, 0) if owner.rows else (y, lower)
            if split or changing or not colors:
                colors = bytes(color & (0x30 if gray else 0x3F) for color in palette) + bytes(224)
            pixels = self.world[lower][y][x:x + 256]
            if line in blanks or changing and not split or self.has_marker and line < 2:
                pixels = bytes(256)
            elif not changing:
                sprites, mask = self.overlays[line]
                pixels = (int.from_bytes(pixels) & mask | sprites).to_bytes(256)
            lines.append(pixels.translate(colors))
            emphasis.append(tints)
            changing = blanks.get(line, None if split else changing)
            for entry, color in blanks[line].colors(frame).items() if line in blanks else ():
                palette[entry] = color
            y, lower = (0, lower ^ 2) if y == 239 else ((y + 1) % 256, lower)
        return lines, bytes(emphasis)
