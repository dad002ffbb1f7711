"""The kernels: cycles on the meter, bytes and compile time, with the output checked against Free Pascal's."""
import csv
import re
import shutil
import statistics
from pathlib import Path

from measure import ROOT, Failure, call, geomean, median_ms, print_table

KERNELS = ROOT / "bench" / "kernels"
PEERS = ROOT / "bench" / "peers"
SEEDS = ("1", "2")  # Cycles are counted on the first; the output is checked on both.


def kernel_sets() -> dict[str, list[str]]:
    """Each folder of kernels is a set, with a folder of the same name among the peers."""
    return {folder.name: sorted(path.stem for path in folder.glob("*.pas"))
            for folder in sorted(KERNELS.iterdir()) if folder.is_dir()}


def build_meter(work: Path) -> Path:
    call(["cc", "-std=c17", "-O2", "-o", work / "meter", ROOT / "bench" / "meter.c"])
    return work / "meter"


def expected_outputs(source: Path, work: Path) -> list[str]:
    call(["fpc", "-Mobjfpc", "-Sc", f"-FE{work}", source])
    return [call([work / source.stem, seed]).output.strip() for seed in SEEDS]


def used_bytes(rom: Path) -> int:
    """PRG bytes outside runs of 16 equal ones: a measure that works on any compiler's ROM."""
    image = rom.read_bytes()
    return len(re.sub(rb"(.)\1{15,}", b"", image[16:16 + image[4] * 0x4000], flags=re.S))


def count_cycles(meter: Path, rom: Path, expected: list[str]) -> int:
    reports = [call([meter, "--seed", seed, rom]).output.split() for seed in SEEDS]
    if (outputs := ["".join(report[3:]) for report in reports]) != expected:
        raise Failure(f"{rom.stem} gives {outputs}, and under Free Pascal {expected}")
    return int(reports[0][1])


def best_peers(kernel_set: str) -> dict[str, dict[str, str]]:
    with open(PEERS / kernel_set / "baselines.tsv", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["compiler"] != "limit"]
    return {row["kernel"]: row for row in sorted(rows, key=lambda row: -int(row["cycles"]))}


def time_cc65(kernel_set: str, names: list[str], work: Path) -> dict[str, float]:
    """Only the first set's C is kept within what cc65 accepts."""
    if kernel_set != "first":
        return {}
    folder = Path(shutil.copytree(PEERS, work / "peers"))
    command = ["cl65", "-Oirs", "-Cl", "-t", "none", "-C", "nrom.cfg", "start.s"]
    return {name: median_ms([*command, f"first/{name}.c"], folder) for name in names}


def measure_kernels(nespas: Path, kernel_set: str, names: list[str], levels: list[str], work: Path) -> None:
    meter, peers = build_meter(work), best_peers(kernel_set)
    sources = {name: KERNELS / kernel_set / f"{name}.pas" for name in names}
    expected = {name: expected_outputs(source, work) for name, source in sources.items()}
    cc65_ms = time_cc65(kernel_set, names, work)
    for level in levels:
        call([nespas, "build", level, KERNELS / "empty.pas", "-o", work / "empty.nes"])
        table: list[list[object]] = [["kernel", "cycles", "bytes", "ms", "best peer", "its cycles", "ratio",
                                      "its bytes", "ratio"]]
        speeds, sizes, times = [], [], []
        for name, source in sources.items():
            rom, peer = work / f"{name}.nes", peers[name]
            times.append(median_ms([nespas, "build", level, source, "-o", rom]))
            cycles, size = count_cycles(meter, rom, expected[name]), used_bytes(rom) - used_bytes(work / "empty.nes")
            speeds.append(cycles / int(peer["cycles"]))
            sizes.append(size / int(peer["bytes"]))
            table.append([name, cycles, size, round(times[-1]), peer["compiler"], peer["cycles"], speeds[-1],
                          peer["bytes"], sizes[-1]])
        print_table(f"Kernels of the set '{kernel_set}' at {level}", table)
        print(f"over the best peer: cycles {geomean(speeds):.3f} (worst {max(speeds):.3f}), size {geomean(sizes):.3f}; "
              f"median compile {statistics.median(times):.0f} ms"
              + (f", cc65 {statistics.median(cc65_ms.values()):.0f} ms" if cc65_ms else ""))
