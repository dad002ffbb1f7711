#!/usr/bin/env python3
"""Repeats the scores of docs/console.md on public test ROMs, which are not part of this project."""
import argparse
import array
import collections
import csv
import hashlib
import math
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

from measure import ROOT, Failure, Words, print_table

Row = dict[str, str]
WRAM_MARK, STILL_RUNNING, WANTS_RESET = b"\xde\xb0\x61", 0x80, 0x81
RESET_EVERY_FRAMES = 300
COIN_FRAMES, COIN_TESTS, COIN_PASSES = 9000, 0x37, 0x38
LOUDEST_RESIDUE = 0.03


def call(words: Words) -> None:
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise Failure(done.stderr.decode(errors="replace").strip())


def judge_wram(wram: bytes) -> str | None:
    """These ROMs keep a status at $6000, a mark after it, and text from $6004."""
    if wram[1:4] != WRAM_MARK:
        return "no report at $6000"
    text = " ".join(wram[4:].split(b"\0")[0].decode("ascii", "replace").split())
    return f"status {wram[0]}: {text[-100:]}" if wram[0] else None


def judge_ram(ram: bytes, expected: str) -> str | None:
    """`expected` is ADDRESS=BYTES|BYTES in hex. Consoles give several answers, by how their clocks line up."""
    address, answers = expected.split("=")
    start = int(address, 16)
    found = ram[start:start + len(answers.split("|")[0]) // 2].hex().upper()
    return None if found in answers.split("|") else f"${address} holds {found}"


def judge_screen(screen: bytes, expected: str) -> str | None:
    """`expected` begins the SHA-256 of the picture, as a byte a pixel that is 1 where it is not the backdrop."""
    found = hashlib.sha256(bytes(pixel != screen[0] for pixel in screen)).hexdigest()
    return None if found.startswith(expected) else "the screen differs"


def judge_sound(path: Path) -> str | None:
    """Between two beeps, the ROM plays waves that cancel if the mixer is right."""
    with wave.open(str(path)) as file:
        samples, tenth = array.array("h", file.readframes(file.getnframes())), file.getframerate() // 10
    levels = [math.sqrt(sum(sample * sample for sample in samples[at:at + tenth]) / tenth)
              for at in range(0, len(samples), tenth)]
    beeps = [at for at, level in enumerate(levels) if level > max(levels) / 2]
    first, last = max(zip(beeps, beeps[1:]), key=lambda pair: pair[1] - pair[0])
    between = sorted(levels[first:last])
    residue = between[len(between) * 9 // 10] / max(levels)
    return None if last - first > 20 and residue <= LOUDEST_RESIDUE else f"{residue:.0%} of the beep is left"


def run_row(nespas: Path, roms: Path, row: Row, folder: Path) -> str | None:
    result, script = folder / "result", folder / "input.txt"
    words: Words = [nespas, "run", roms / row["rom"], "--region", row["region"], "--frames"]
    if row["verdict"] == "sound":
        call([*words, row["frames"], "--wav", result])
        return judge_sound(result)
    script.write_text("")
    # A ROM that tests the reset button asks for it, once or twice.
    step = RESET_EVERY_FRAMES if row["group"] == "reset" else int(row["frames"])
    for frames in range(step, int(row["frames"]) + 1, step):
        call([*words, str(frames), "--input", script, "--dump", row["verdict"], result])
        if row["group"] != "reset" or result.read_bytes()[0] not in (STILL_RUNNING, WANTS_RESET):
            break
        if result.read_bytes()[0] == WANTS_RESET:
            script.write_text(script.read_text() + f"{frames} - reset\n")
    if row["verdict"] == "wram":
        return judge_wram(result.read_bytes())
    return (judge_ram if row["verdict"] == "ram" else judge_screen)(result.read_bytes(), row["expect"])


def run_accuracy_coin(nespas: Path, rom: Path, folder: Path) -> tuple[int, int]:
    (folder / "input.txt").write_text("120 start\n125 -\n")
    call([nespas, "run", rom, "--frames", str(COIN_FRAMES), "--input", folder / "input.txt", "--dump", "ram",
          folder / "result"])
    ram = (folder / "result").read_bytes()
    return ram[COIN_PASSES], ram[COIN_TESTS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roms", type=Path, help="a copy of christopherpow/nes-test-roms")
    parser.add_argument("--accuracy-coin", type=Path, metavar="ROM", help="AccuracyCoin.nes")
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    options = parser.parse_args()
    with open(ROOT / "bench" / "accuracy.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    if missing := [row["rom"] for row in rows if not (options.roms / row["rom"]).is_file()]:
        parser.error(f"{options.roms} lacks {len(missing)} of the ROMs, such as {missing[0]}")
    passed: collections.Counter[str] = collections.Counter()
    totals = collections.Counter(row["group"] for row in rows)
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            try:
                fault = run_row(options.nespas, options.roms, row, Path(folder))
            except Failure as failure:
                fault = str(failure)
            passed[row["group"]] += not fault
            if fault:
                print(f"FAIL {row['rom']}: {fault}")
        if options.accuracy_coin:
            passed["AccuracyCoin"], tests = run_accuracy_coin(options.nespas, options.accuracy_coin, Path(folder))
            totals["AccuracyCoin"] = max(tests, 1)
    scores: list[list[object]] = [[group, passed[group], total] for group, total in totals.items()]
    print_table("Public test ROMs", [["Group", "passed", "of"], *scores])
    return int(passed != totals)


if __name__ == "__main__":
    sys.exit(main())
