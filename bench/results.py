"""Compares the cycles and bytes of the kernels and games with bench/results.tsv. They are the same on every machine."""
import argparse
import difflib
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from game_bench import busy_cycles, flags_of, game_sources
from kernel_bench import KERNELS, build_meter, count_cycles, expected_outputs, kernel_sets, used_bytes
from measure import ROOT, Failure, call

LEVELS = ["-O2", "-Os"]
RESULTS = ROOT / "bench" / "results.tsv"
Row = tuple[str, str, int, int]  # Name, level, cycles, bytes.


def kernel_rows(nespas: Path, work: Path) -> Iterator[Row]:
    meter, empty_bytes = build_meter(work), {}
    for level in LEVELS:
        call([nespas, "build", level, KERNELS / "empty.pas", "-o", work / "empty.nes"])
        empty_bytes[level] = used_bytes(work / "empty.nes")
    for kernel_set, names in kernel_sets().items():
        for name in names:
            source, rom = KERNELS / kernel_set / f"{name}.pas", work / f"{name}.nes"
            expected = expected_outputs(source, work)
            for level in LEVELS:
                call([nespas, "build", level, source, "-o", rom])
                yield name, level, count_cycles(meter, rom, expected), used_bytes(rom) - empty_bytes[level]


def game_rows(nespas: Path, work: Path) -> Iterator[Row]:
    for source in game_sources():
        for level in LEVELS:
            game = [str(source), level, *flags_of(source)]
            call([nespas, "build", *game, "-o", work / "game.nes"])
            yield source.stem, level, busy_cycles(nespas, source, game), used_bytes(work / "game.nes")


def measured_table(nespas: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        rows = [*kernel_rows(nespas, Path(folder)), *game_rows(nespas, Path(folder))]
    return "".join("\t".join(map(str, row)) + "\n" for row in [("program", "level", "cycles", "bytes"), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    parser.add_argument("--write", action="store_true", help="rewrite the file instead")
    options = parser.parse_args()
    measured, stored = measured_table(options.nespas.resolve()), RESULTS.read_text()
    if options.write:
        RESULTS.write_text(measured)
    elif measured != stored:
        changes = difflib.unified_diff(stored.splitlines(True), measured.splitlines(True), "stored", "measured", n=0)
        sys.exit("".join(changes) + "If that is meant, run: python3 bench/results.py --write")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"bench: {error}")
