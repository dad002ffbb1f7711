"""Screens that are known to fit the NES, and the slowest work of `nespas art`: CPU time and memory."""
import argparse
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from measure import ROOT, Failure, Finished, call, print_table

sys.path.append(str(ROOT / "tests"))
from support import pictures  # noqa: E402


def row(name: str, runs: list[Finished]) -> list[object]:
    times = [run.cpu_ms for run in runs]
    return [name, len(runs), round(statistics.median(json.loads(run.output)["tiles"] for run in runs)),
            round(statistics.median(times)), round(max(times)), round(max(run.megabytes for run in runs))]


def measure_art(nespas: Path, work: Path, count: int = 40) -> None:
    png, master = work / "in.png", pictures.write_master(work / "master.pal")

    def convert(command: str, *options: str | Path) -> Finished:
        return call([nespas, "art", command, png, "-o", work / "out", "--json", *options])

    table: list[list[object]] = [["pictures", "count", "median tiles", "median ms", "worst ms", "MB"]]
    for kind in pictures.SLOT_SETS:
        runs = []
        for seed in range(count):
            rows = pictures.make_screen(seed, kind, 256)
            pictures.write_colors(png, rows)
            runs.append(convert("background", "--master", master))
            if pictures.show_background(work / "out") != rows:
                raise Failure(f"{kind} screen {seed} is not exact")
        table.append(row(f"screens, {kind}", runs))
    rng = random.Random(1)
    pictures.write_png(png, [[(x, y, rng.randrange(256)) for x in range(256)] for y in range(240)])
    table += [row(f"noise, {option}", [convert("background", option)]) for option in ("--lossy", "--dither")]
    figures = [pictures.make_figure(rng, 24, 32, pictures.COLORS[:6]) for _ in range(16)]
    pictures.write_colors(png, pictures.side_by_side(figures))
    table += [row(f"16 frames of 24x32, {size}", [convert("sprites", "--frame", "24x32", "--size", size)])
              for size in ("8x8", "8x16")]
    print_table("Art", table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    parser.add_argument("--count", type=int, default=40, help="screens of each kind")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_art(arguments.nespas, Path(folder), arguments.count)
