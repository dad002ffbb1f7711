"""Running a program and taking its measure."""
import math
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Sequence

ROOT = Path(__file__).resolve().parents[1]
Words = Sequence[str | Path]


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Finished:
    output: str
    cpu_ms: float
    megabytes: float


def call(command: Words, folder: Path | None = None, statuses: Sequence[int] = (0,)) -> Finished:
    """The time includes that of the command's own children."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            raise Failure(f"{' '.join(map(str, command))}: status {process.returncode}\n"
                          + (errors.read() or output.read())[-800:])
        return Finished(output.read(), (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024)


def median_ms(command: Words, folder: Path | None = None, runs: int = 3) -> float:
    return statistics.median(call(command, folder).cpu_ms for _ in range(runs))


def peak_megabytes(command: Words) -> float:
    """Through GNU time, since a child of this process is never reported as smaller than this process."""
    with tempfile.NamedTemporaryFile("r") as report:
        call(["time", "--format=%M", "--output", report.name, *command])
        return int(report.read()) / 1024


def geomean(values: Iterable[float]) -> float:
    return math.exp(statistics.fmean(map(math.log, values)))


def print_table(title: str, rows: Sequence[Sequence[object]]) -> None:
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    print(f"\n{title}")
    for row in cells:
        print(row[0].ljust(widths[0]), *(cell.rjust(width + 1) for cell, width in zip(row[1:], widths[1:])), flush=True)
