"""The example games, played by their input scripts: busy cycles a frame, ROM bytes and what a build takes."""
import json
import shutil
import sys
from pathlib import Path

from kernel_bench import used_bytes
from measure import ROOT, Words, call, median_ms, peak_megabytes, print_table

FRAMES = 600
START_UP_FRAMES = 10


def game_sources() -> list[Path]:
    return [source for script in sorted((ROOT / "examples").glob("*/input.txt"))
            for source in script.parent.glob(script.parent.name + ".*") if source.suffix in (".nsp", ".pas")]


def flags_of(source: Path) -> list[str]:
    flags_file = source.parent / "flags"
    return flags_file.read_text().split() if flags_file.exists() else []


def busy_cycles(nespas: Path, source: Path, game: Words) -> int:
    report = call([nespas, "profile", *game, "--frames", str(FRAMES), "--input", source.parent / "input.txt", "--json"])
    loads = json.loads(report.output)["frame_cycles"][START_UP_FRAMES:]
    return round(sum(loads) / len(loads))


def measure_games(nespas: Path, levels: list[str], reference: Path | None, work: Path) -> None:
    table: list[list[object]] = [["game", "level", "cycles", "bytes", "ms", "MB", "0.5 cycles", "ratio", "0.5 bytes",
                                  "ratio", "0.5 ms", "times ours"]]
    for source in game_sources():
        flags, rom = flags_of(source), work / f"{source.stem}.nes"
        old = None
        if reference and source.suffix == ".nsp":
            copy = Path(shutil.copytree(source.parent, work / "old" / source.stem)) / source.name
            old_ms = median_ms([sys.executable, "-B", "-m", "nes_pascal.cli", copy, "-o", rom, *flags], reference)
            old = busy_cycles(nespas, source, [rom]), used_bytes(rom), old_ms
        for level in levels:
            build: Words = [nespas, "build", level, source, "-o", rom, *flags]
            ms, megabytes = median_ms(build), peak_megabytes(build)
            cycles, size = busy_cycles(nespas, source, [source, level, *flags]), used_bytes(rom)
            beside = [old[0], cycles / old[0], old[1], size / old[1], round(old[2]), old[2] / ms] if old else ["-"] * 6
            table.append([source.stem, level, cycles, size, round(ms), round(megabytes), *beside])
    print_table("Games: busy cycles a frame", table if reference else [row[:6] for row in table])
