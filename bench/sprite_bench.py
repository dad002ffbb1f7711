"""The cycles that a figure takes to draw, beside neslib's under cc65."""
import argparse
import json
import math
import re
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from kernel_bench import PEERS, build_meter
from measure import ROOT, Failure, call, print_table

sys.path.append(str(ROOT / "tests"))
from support import pictures  # noqa: E402

GAME = """program Game;
const
  Shots = nes.sprites('shots.png', 8, 8);
  Foes = nes.sprites('foes.png', 16, 16);
var
  X, Y: array[0..63] of byte;
  Kind: array[0..63] of byte;
  Frames: array[0..63] of nes.sprite_frame;
  I, Count: byte;
begin
  for I := 0 to 63 do
  begin
    X[I] := 20 + 3 * I + nes.random(2);
    Y[I] := 20 + I * {step} mod 190 + nes.random(2);
    Kind[I] := nes.random(4);
    Frames[I] := Shots[Kind[I]];
  end;
  Frames[63] := Foes[0];
  Count := {count} + nes.random(1);
  nes.run;
  repeat
    for I := 1 to Count do nes.draw_sprite({frame}, X[I], Y[I]);
    nes.wait_frame;
  until false;
end.
"""
PEER = """#include "port.h"
#include "neslib.h"
static const u8 foe[] = {{0, 0, 0, 0, 8, 0, 1, 0, 0, 8, 2, 0, 8, 8, 3, 0, 128}};
static const u8 *const foes[] = {{foe, foe, foe, foe}};
static u8 x[64], y[64], kind[64], i, count, at;
int main(void) {{
    count = {count};
    start_count();
    for (i = 0; i < count; ++i) at = {statement};
    stop_count();
    finish();
    return 0;
}}
"""
ONE_TILE, FOUR_TILES = "oam_spr(x[i], y[i], kind[i], 0, at)", "oam_meta_spr(x[i], y[i], at, foes[kind[i]])"


@dataclass(frozen=True)
class Case:
    title: str
    frame: str
    peer: str
    counts: tuple[int, int] = (16, 48)
    step: int = 37  # From one figure's Y to the next. 37 leaves them in threes.


CASES = [Case("one tile, chosen from a sheet", "Shots[Kind[I]]", ONE_TILE),
         Case("one tile, always the same", "Shots[0]", ONE_TILE.replace("kind[i]", "0")),
         Case("one tile, in a variable that may hold more", "Frames[I]", ONE_TILE),
         Case("four tiles", "Foes[Kind[I]]", FOUR_TILES, (4, 16), 11),
         Case("four tiles, on lines that are nearly full", "Foes[Kind[I]]", FOUR_TILES, (4, 16))]


def our_cycles(nespas: Path, work: Path, case: Case, count: int) -> float:
    (work / "game.pas").write_text(GAME.format(step=case.step, frame=case.frame, count=count))
    profile = json.loads(call([nespas, "profile", work / "game.pas", "--frames", "130", "--json"]).output)
    return statistics.fmean(profile["frame_cycles"][-96:])


def peer_cycles(neslib: Path, meter: Path, work: Path, case: Case, count: int) -> float:
    """The meter has no PPU, so only neslib's routines for sprites are linked, with its variables."""
    routines = re.search(r"(?ms)^_oam_spr:.*?^_oam_hide_rest:", (neslib / "neslib.sinc").read_text())
    variables = re.search(r"(?ms)^OAM_BUF.*?(?=^\.segment \"HEADER\")", (neslib / "crt0.s").read_text())
    if not routines or not variables:
        raise Failure(f"{neslib} is not the neslib that bench/README.md names")
    (work / "oam.s").write_text(f'.include "zeropage.inc"\n.export _oam_spr, _oam_meta_spr\n{variables[0]}\n'
                                f".code\n{routines[0]}\n".replace("=$0200", "=$0600"))
    (work / "peer.c").write_text(PEER.format(count=count, statement=case.peer))
    (work / "start.s").write_text((PEERS / "start.s").read_text())
    call(["cl65", "-Oirs", "-Cl", "-t", "none", "-C", PEERS / "nrom.cfg", "-I", PEERS, "-I", neslib,
          "-o", "peer.nes", "start.s", "oam.s", "peer.c"], work)
    return int(call([meter, work / "peer.nes"]).output.split()[1])


def ball(x: int, y: int, side: int, frame: int) -> int | None:
    is_inside = math.hypot(x + 0.5 - side / 2, y + 0.5 - side / 2) < side / 2 - frame / 2
    return pictures.COLORS[(x * y + frame) % 3] if is_inside else None


def measure_sprites(nespas: Path, neslib: Path, work: Path) -> None:
    for name, side in ("shots", 8), ("foes", 16):
        pictures.write_colors(work / f"{name}.png",
                              [[ball(x % side, y, side, x // side) for x in range(4 * side)] for y in range(side)])
    meter = build_meter(work)
    table: list[list[object]] = [["figure", "nespas", "neslib"]]
    for case in CASES:
        few, many = case.counts
        ours = [our_cycles(nespas, work, case, count) for count in case.counts]
        theirs = [peer_cycles(neslib, meter, work, case, count) for count in case.counts]
        table.append([case.title, *(round((cycles[1] - cycles[0]) / (many - few)) for cycles in (ours, theirs))])
    print_table("Cycles for each further figure, with its trip of the loop", table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("neslib", type=Path, help="a checkout of clbr/neslib")
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_sprites(arguments.nespas, arguments.neslib.resolve(), Path(folder))
