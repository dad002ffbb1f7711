"""The time and memory that it takes to read each of an artist's files and convert it, as `nespas check` does."""
import argparse
import tempfile
from pathlib import Path

from measure import ROOT, call, print_table

PROGRAM = "program Bench; {{$board mmc3}} const A = nes.{}('{}'); begin {}; nes.run end."
USES = {"map": "nes.show_map(A)", "sprites": "nes.draw_sprite(A[0], 0, 0)", "images": "nes.draw_image(0, 0, A[0])",
        "screen": "nes.show_screen(A)"}


def measure_files(nespas: Path, kind: str, files: list[Path], work: Path) -> None:
    source, results = work / "bench.pas", []
    for file in files:
        source.write_text(PROGRAM.format(kind, str(file.resolve()).replace("'", "''"), USES[kind]))
        runs = [call([nespas, "check", source], statuses=(0, 1)) for _ in range(3)]
        results.append((sorted(run.cpu_ms for run in runs)[1], runs[0].megabytes, file.name))
    print_table(f"nes.{kind}: the slowest of {len(results)} files, with those that are refused",
                [["file", "ms", "MB"], *([name, ms, megabytes] for ms, megabytes, name in sorted(results)[:-6:-1]),
                 ["the most memory", "", max(megabytes for _, megabytes, _ in results)]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    parser.add_argument("kind", choices=USES, help="the function that reads the files")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_files(options.nespas, options.kind, options.files, Path(folder))
