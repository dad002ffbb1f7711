"""What the importers write, shown by Nestopia from a ROM that ca65 assembles."""
import json
import random
import subprocess

from support import retro
from support.pictures import COLORS, make_figure, make_screen, side_by_side, write_colors, write_master
from support.product import ProductTest

VIEWER = """
        .org $C000
reset:  bit $2002
:       bit $2002
        bpl :-
:       bit $2002
        bpl :-
        .macro send address, source, count
        lda #>(address)
        sta $2006
        ldx #0
        stx $2006
:       lda source,x
        sta $2007
        inx
        cpx #<count
        bne :-
        .endmacro
        .repeat 4, page
        send $2000 + page * 256, names + page * 256, 256
        .endrepeat
        send $3F00, colors, 32
        lda #0
        sta $2003
        sta $2005
        sta $2005
        lda #>oam
        sta $4014
        lda #CONTROL
        sta $2000
        lda #MASK
        sta $2001
:       jmp :-
        .res $C100 - *
oam:    .incbin "oam"
names:  .incbin "out.nam"
colors: .incbin "out.pal"
        .incbin "out.pal"
        .res $FFFA - *
        .word reset, reset, reset
"""


class NestopiaTest(ProductTest):
    def convert(self, command, rows, *options):
        self.succeed("art", command, write_colors(self.folder / "in.png", rows), "--master",
                     write_master(self.folder / "m.pal"), "-o", self.folder / "out", *options)

    def show(self, control, mask, oam=b""):
        (self.folder / "oam").write_bytes(oam.ljust(256, b"\xff"))
        (self.folder / "viewer.s").write_text(f"CONTROL = {control}\nMASK = {mask}\n{VIEWER}")
        (self.folder / "viewer.cfg").write_text("MEMORY {P: start=$C000, size=$4000;} SEGMENTS {CODE: load=P;}")
        for command in ["ca65", "viewer.s"], ["ld65", "-C", "viewer.cfg", "-o", "prg", "viewer.o"]:
            subprocess.run(command, cwd=self.folder, check=True)
        program, tiles = ((self.folder / name).read_bytes() for name in ("prg", "out.chr"))
        (self.folder / "viewer.nes").write_bytes(b"NES\x1a\x01\x01" + bytes(10) + program + tiles.ljust(8192, b"\0"))
        console = retro.Console(str(self.folder / "viewer.nes"))
        for _ in range(6):
            console.step()
        picture = console.colors()
        console.close()
        return [list(picture[at:at + 256]) for at in range(0, len(picture), 256)]

    def test_a_screen_is_exact(self):
        rows = make_screen(1)
        self.convert("background", rows)
        self.assertTrue(self.show(0, 0x0A) == rows)

    def test_every_frame_is_exact_in_both_sizes(self):
        figure = make_figure(random.Random(2), 16, 32, COLORS[:5])
        frames = [figure, figure[::-1], [row[::-1] for row in figure]]
        (self.folder / "out.nam").write_bytes(bytes(1024))
        for size, control in ("8x8", 0), ("8x16", 0x20):
            self.convert("sprites", side_by_side(frames), "--frame", "16x32", "--size", size)
            listing = json.loads((self.folder / "out.sprites.json").read_text())
            oam = bytes(value for n, frame in enumerate(listing["frames"]) for each in frame["sprites"]
                        for value in (39 + 64 * n + each["y"], each["tile"], each["attributes"], 100 + each["x"]))
            picture = self.show(control, 0x14, oam)
            for n, frame in enumerate(frames):
                self.assertEqual([row[92:108] for row in picture[24 + 64 * n:56 + 64 * n]],
                                 [[0x0F if color is None else color for color in row] for row in frame])
