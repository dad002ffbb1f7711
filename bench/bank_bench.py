"""Building 400 KB, and what banks cost at run time."""
import json
import statistics
import sys
from pathlib import Path

from measure import ROOT, call, print_table

BOARDS = ("unrom512", "mmc1", "mmc3")
LARGE_BOARDS = ("unrom512", "mmc3")
SHAPES = {"half code": ([4000] * 50, 330), "all code": ([256] * 8, 700), "all data": ([10000] * 40, 20)}
TRIPS = 50
# Each has the size of its tables. The MMC3 switches one of up to 8 KiB sooner.
LOOPS = {
    "a read through one pointer": ("for I := 1 to {trips} do Sum := Sum + P[I]", 14000),
    "reads through two pointers": ("for I := 1 to {trips} do Sum := Sum + P[I] + Q[I]", 14000),
    "the same, into small constants": ("for I := 1 to {trips} do Sum := Sum + P[I] + Q[I]", 7000),
    "a call into another bank": ("Calls", 14000),
}
GAME = """program Game;
{{$board {board}}}
const
  A = nes.binary('a.bin');
  B = nes.binary('b.bin');
  C = nes.binary('c.bin');
  Ballast = nes.binary('ballast.bin');
  Places: array[0..3] of pbyte = (@A, @B, @C, @A);
var
  Sum, Turn: byte;
function FromA(I: byte): byte; noinline;
begin
  Result := A[I + Sum];
end;
function FromB(I: byte): byte; noinline;
begin
  Result := B[I + Sum];
end;
procedure Calls; noinline;
var
  I: byte;
begin
  for I := 1 to {trips} div 2 do Sum := Sum + FromA(I) + FromB(I);
end;
procedure Update;
var
  P, Q: pbyte;
  I: byte;
begin
  inc(Turn);
  P := Places[Turn and 1];
  Q := Places[2 + Turn and 1];
  if Turn = 0 then Sum := P^ + Q^ + Ballast[Sum * Sum and 511];
  {loop};
end;
begin
  nes.on_update(Update);
  nes.run;
end.
"""


def frame_cycles(nespas: Path, work: Path, board: str, loop: str, table_bytes: int) -> float:
    for number, name in enumerate("abc"):
        (work / f"{name}.bin").write_bytes(bytes((at + number) % 251 for at in range(table_bytes)))
    (work / "ballast.bin").write_bytes(bytes(at % 251 for at in range(2 * table_bytes if table_bytes < 8192 else 512)))
    (work / "far.pas").write_text(GAME.format(board=board, trips=TRIPS, loop=loop.format(trips=TRIPS)))
    profile = call([nespas, "profile", work / "far.pas", "--frames", "100", "--json"])
    return float(statistics.median(json.loads(profile.output)["frame_cycles"]))


def measure_banks(nespas: Path, work: Path) -> None:
    sys.path.append(str(ROOT / "tests"))
    from support.large_program import generate
    table: list[list[object]] = [["program", "board", "bytes", "s", "MB"]]
    for name, (table_sizes, routine_count) in SHAPES.items():
        for board in LARGE_BOARDS:
            (work / "large.pas").write_text(generate(board, routine_count, table_sizes, routine_count)[0])
            build = call([nespas, "build", work / "large.pas", "--json"])
            size = json.loads(build.output)["prg_bytes"]
            table.append([name, board, size, build.cpu_ms / 1000, round(build.megabytes)])
    print_table("Programs of 400 KB at -O2", table)
    table = [["each trip of a loop", *BOARDS]]
    for name, (loop, size) in LOOPS.items():
        plain = frame_cycles(nespas, work, "nrom", loop, 1000)
        table.append([name, *(round((frame_cycles(nespas, work, board, loop, size) - plain) / TRIPS)
                              for board in BOARDS)])
    print_table("Cycles that banks add", table)
