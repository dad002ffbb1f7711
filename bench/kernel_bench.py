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
Row = tuple[str, str, int, int]  # Name, level, cycles, bytes.


def kernel_names() -> list[str]:
    return sorted(path.stem for path in KERNELS.glob("*.pas") if path.stem != "empty")


def build_meter(work: Path) -> Path:
    call(["cc", "-std=c17", "-O2", "-o", work / "meter", ROOT / "bench" / "meter.c"])
    return work / "meter"


def expected_outputs(name: str, work: Path) -> list[str]:
    call(["fpc", "-Mobjfpc", "-Sc", f"-FE{work}", KERNELS / f"{name}.pas"])
    return [call([work / name, seed]).output.strip() for seed in SEEDS]


def used_bytes(rom: Path) -> int:
    """PRG bytes outside runs of 16 equal ones: a measure that works on any compiler's ROM."""
    image = rom.read_bytes()
    return len(re.sub(rb"(.)\1{15,}", b"", image[16:16 + image[4] * 0x4000], flags=re.S))


def count_cycles(meter: Path, rom: Path, expected: list[str]) -> int:
    reports = [call([meter, "--seed", seed, rom]).output.split() for seed in SEEDS]
    if (outputs := ["".join(report[3:]) for report in reports]) != expected:
        raise Failure(f"{rom.stem} gives {outputs}, and under Free Pascal {expected}")
    return int(reports[0][1])


def best_peers() -> dict[str, dict[str, str]]:
    with open(PEERS / "baselines.tsv", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["compiler"] != "limit"]
    return {row["kernel"]: row for row in sorted(rows, key=lambda row: -int(row["cycles"]))}


def measure_kernels(nespas: Path, names: list[str], levels: list[str], work: Path) -> list[Row]:
    meter, peers, results = build_meter(work), best_peers(), []
    expected = {name: expected_outputs(name, work) for name in names}
    shutil.copytree(PEERS, work / "peers")
    cc65_ms = {name: median_ms(["cl65", "-Oirs", "-Cl", "-t", "none", "-C", "nrom.cfg", "start.s", f"{name}.c"],
                               work / "peers") for name in names if name in peers}
    for level in levels:
        call([nespas, "build", level, KERNELS / "empty.pas", "-o", work / "empty.nes"])
        table: list[list[object]] = [["kernel", "cycles", "bytes", "ms", "best peer", "its cycles", "ratio",
                                      "its bytes", "ratio", "cc65 ms"]]
        speeds, sizes, times = [], [], []
        for name in names:
            rom = work / f"{name}.nes"
            ms = median_ms([nespas, "build", level, KERNELS / f"{name}.pas", "-o", rom])
            cycles, size = count_cycles(meter, rom, expected[name]), used_bytes(rom) - used_bytes(work / "empty.nes")
            results.append((name, level, cycles, size))
            beside: list[object] = ["-"] * 6
            if peer := peers.get(name):
                speeds.append(cycles / int(peer["cycles"]))
                sizes.append(size / int(peer["bytes"]))
                times.append(ms)
                beside = [peer["compiler"], peer["cycles"], speeds[-1], peer["bytes"], sizes[-1], round(cc65_ms[name])]
            table.append([name, cycles, size, round(ms), *beside])
        print_table(f"Kernels at {level}", table)
        if speeds:
            print(f"over the best peer: cycles {geomean(speeds):.3f} (worst {max(speeds):.3f}), size "
                  f"{geomean(sizes):.3f}; median compile {statistics.median(times):.0f} ms, cc65 "
                  f"{statistics.median(cc65_ms.values()):.0f} ms")
    return results
