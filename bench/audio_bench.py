"""The time and memory that it takes to build a program that plays the first track of a tracker's file."""
import argparse
import tempfile
from pathlib import Path

from measure import ROOT, Failure, call, print_table

PROGRAM = "program Bench; {{$board mmc3}} const A = nes.audio('{}'); begin nes.run; nes.play_music(A.Track1) end."


def measure_audio(nespas: Path, files: list[Path], work: Path) -> None:
    source, results, refused = work / "bench.pas", [], 0
    for file in files:
        source.write_text(PROGRAM.format(str(file.resolve()).replace("'", "''")))
        try:
            runs = [call([nespas, "build", source]) for _ in range(3)]
        except Failure:
            refused += 1
            continue
        results.append((sorted(run.cpu_ms for run in runs)[1], runs[0].megabytes, file.name))
    print_table(f"Tunes: the slowest of {len(results)} files; {refused} more were refused",
                [["file", "ms", "MB"], *([name, ms, megabytes] for ms, megabytes, name in sorted(results)[:-6:-1]),
                 ["the most memory", "", max((megabytes for _, megabytes, _ in results), default=0.0)]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    parser.add_argument("files", type=Path, nargs="*", default=sorted(ROOT.glob("examples/*/audio.txt")))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_audio(options.nespas, options.files, Path(folder))
