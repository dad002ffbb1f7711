"""What the map calls cost in a frame, on a world of the platformer: cycles over those of a program that only waits."""
import argparse
import json
import statistics
import tempfile
from pathlib import Path

from measure import ROOT, call, print_table

PROGRAM = """program Bench;
{{$board mmc3}}
const World = nes.map('{world}');
var X, Y: integer; Found: byte;
procedure Below; begin {split} end;
begin
  {setup} nes.show_map(World); nes.run;
  repeat
    inc(X, {across});
    if nes.frame_count and 64 = 0 then inc(Y, {down}) else dec(Y, {down});
    {work};
    nes.wait_frame;
  until false;
end.
"""
CAMERA = "nes.set_camera(X, Y)"
CASES = [("set_camera, 2 pixels sideways", CAMERA, 2, 0, False), ("set_camera, 2 on both axes", CAMERA, 2, 2, False),
         ("set_camera, 8 on both axes", CAMERA, 8, 8, False), ("the same under a bar", CAMERA, 8, 8, True),
         ("cell_flags", "Found := nes.cell_flags(X, Y)", 3, 5, False),
         ("box_flags, 16x16", "Found := nes.box_flags(X, Y, 16, 16)", 3, 5, False)]
FRAMES = slice(20, 276)


def frame_cycles(nespas: Path, source: Path, work: str, across: int, down: int, has_bar: bool) -> list[int]:
    source.write_text(PROGRAM.format(
        world=str(ROOT / "examples" / "platformer" / "lake.tmx").replace("'", "''"), work=work, across=across,
        down=down, split="nes.apply_camera" * has_bar, setup="nes.on_scanline(32, Below);" * has_bar))
    report = call([nespas, "profile", source, "--frames", str(FRAMES.stop), "--json"])
    return json.loads(report.output)["frame_cycles"][FRAMES]


def measure_maps(nespas: Path, work: Path) -> None:
    table: list[list[object]] = [["work", "mean cycles", "worst"]]
    for name, statement, across, down, has_bar in CASES:
        busy, idle = (frame_cycles(nespas, work / "bench.pas", text, across, down, has_bar) for text in (statement, ""))
        table.append([name, round(statistics.mean(busy) - statistics.mean(idle)),
                      round(max(busy) - statistics.mean(idle))])
    print_table("Maps", table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    with tempfile.TemporaryDirectory() as folder:
        measure_maps(parser.parse_args().nespas, Path(folder))
