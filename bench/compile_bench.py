"""Compile time and peak memory, beside another nespas in the same run."""
import sys
from pathlib import Path

from game_bench import flags_of, game_sources
from kernel_bench import KERNELS
from measure import ROOT, Failure, Words, median_ms, peak_megabytes, print_table
from scale_bench import program

sys.path.append(str(ROOT / "tests"))
from support.large_program import generate  # noqa: E402


def programs(work: Path) -> dict[str, Words]:
    texts = {"an empty program": "begin end.", "5,000 lines": program(5000),
             "400 KB, half of it code": generate("unrom512", 330, [4000] * 50, 330)[0],
             "400 KB of code": generate("unrom512", 700, [256] * 8, 700)[0]}
    written: dict[str, Words] = {}
    for number, (name, text) in enumerate(texts.items()):
        (work / f"{number}.pas").write_text(text)
        written[name] = [work / f"{number}.pas"]
    return {"the kernel 'sort'": [KERNELS / "first/sort.pas"], "the template": [ROOT / "template/game.pas"],
            **{source.stem: [source, *flags_of(source)] for source in game_sources()}, **written}


def cost(nespas: Path, words: Words, work: Path) -> list[object]:
    command = [nespas, "build", *words, "-o", work / "out.nes"]
    return [round(median_ms(command)), round(peak_megabytes(command))]


def measure_compiling(nespas: Path, other: Path | None, work: Path) -> None:
    table: list[list[object]] = [["program", "ms", "MB", *(["the other's ms", "MB"] if other else [])]]
    for name, words in programs(work).items():
        table.append([name, *cost(nespas, words, work)])
        try:
            table[-1] += cost(other, words, work) if other else []
        except Failure:
            table[-1] += ["refused", "-"]
    print_table("Compiling at -O2", table)
