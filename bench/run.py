"""Measures the kernels, the example games and long programs."""
import argparse
import sys
import tempfile
from pathlib import Path

from bank_bench import measure_banks
from compile_bench import measure_compiling
from game_bench import measure_games
from kernel_bench import kernel_sets, measure_kernels
from measure import ROOT, Failure
from results import LEVELS
from scale_bench import measure_scale

PARTS = ["kernels", "games", "compiling", "scale", "banks"]


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=absolute, default=ROOT / "build" / "nespas")
    parser.add_argument("--reference", type=absolute, metavar="DIR", help="a checkout of NES Pascal 0.5 to run too")
    parser.add_argument("--beside", type=absolute, metavar="NESPAS", help="another nespas, to time its compiling too")
    parser.add_argument("-O", choices="0s2", dest="level", help="only this level")
    parser.add_argument("parts", nargs="*", help="only these: a kernel, a set of kernels, " + ", ".join(PARTS))
    options = parser.parse_args()
    sets = kernel_sets()
    if unknown := set(options.parts).difference(*sets.values()) - {*sets, *PARTS}:
        parser.error("no such part: " + ", ".join(sorted(unknown)))
    parts = options.parts or PARTS
    levels = ["-O" + options.level] if options.level else LEVELS
    with tempfile.TemporaryDirectory() as folder:
        for kernel_set, all_names in sets.items():
            if names := [name for name in all_names if {name, kernel_set, "kernels"} & set(parts)]:
                measure_kernels(options.nespas, kernel_set, names, levels, Path(folder))
        if "games" in parts:
            measure_games(options.nespas, levels, options.reference, Path(folder))
        if "compiling" in parts:
            measure_compiling(options.nespas, options.beside, Path(folder))
        if "scale" in parts:
            measure_scale(options.nespas, Path(folder))
        if "banks" in parts:
            measure_banks(options.nespas, Path(folder))


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"bench: {error}")
