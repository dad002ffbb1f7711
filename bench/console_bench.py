#!/usr/bin/env python3
"""Frames per CPU-second of the built-in console and its doctor, beside Nestopia's in the same run."""
import argparse
import glob
import tempfile
from pathlib import Path

from measure import ROOT, Words, call, print_table

RUNS = 3


def best_rate(command: Words, frames: int) -> float:
    return frames * 1000 / min(call(command).cpu_ms for _ in range(RUNS))


def measure(nespas: Path, peer: Words, rom: Path, frames: int) -> list[object]:
    run: Words = [nespas, "run", rom, "--frames", str(frames), "--wav", "/dev/null"]
    theirs = max(float(call([*peer, rom, str(frames)]).output.split()[0]) for _ in range(RUNS))
    ours = best_rate(run, frames)
    # Status 1 means that the doctor found something.
    doctor = best_rate(["sh", "-c", '"$@"; [ $? -le 1 ]', "sh", nespas, "doctor", rom, "--frames", str(frames)], frames)
    return [rom.name, round(theirs), round(ours), ours / theirs, round(doctor), doctor / ours, call(run).megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roms", nargs="+", type=Path)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    parser.add_argument("--frames", type=int, default=3000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        meter = Path(folder, "retro_fps")
        call(["cc", "-O2", "-o", meter, ROOT / "bench" / "retro_fps.c", "-ldl"])
        peer: Words = [meter, glob.glob("/usr/lib/*/libretro/nestopia_libretro.so")[0]]
        rows = [measure(options.nespas, peer, rom, options.frames) for rom in options.roms]
    print_table("Frames per CPU-second", [["ROM", "Nestopia", "run", "ratio", "doctor", "of run", "MB"], *rows])


if __name__ == "__main__":
    main()
