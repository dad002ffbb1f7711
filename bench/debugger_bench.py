"""Measures `nespas dap` and `--watch` on the largest example, and each example's frame rate under the debugger.

Times are the CPU time of nespas. It needs Xvfb and xdotool, and takes a few minutes."""
import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import ROOT, call, print_table

sys.path.insert(0, str(ROOT / "tests"))
from support.dap import Client  # noqa: E402
from support.product import NESPAS  # noqa: E402

MINUTE = 3600
STEPS = 100


def cpu_ms(process: subprocess.Popen) -> float:
    time.sleep(0.005)  # The kernel brings the figure up to date when the process sleeps.
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e6


def megabytes(process: subprocess.Popen) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) / 1024


def timed(client: Client, command: str) -> float:
    """Until the editor has what it shows at a stop."""
    start = cpu_ms(client.process)
    client.go(command)
    client.shown("Globals")
    return cpu_ms(client.process) - start


def start(source: Path) -> Client:
    client = Client()
    client.launch(source, input=str(source.with_name("input.txt")), stopOnEntry=True)
    client.go("configurationDone")
    return client


def play_to(client: Client, source: Path, frame: int) -> float:
    """With a conditional breakpoint wherever the game waits for a frame, and with the doctor watching."""
    marks = [path for path in source.parent.iterdir() if path.suffix in (".pas", ".nsp")]
    condition = {"condition": f"Frame >= {frame}"}
    for path in marks:
        client.break_at(*({"line": number, **condition} for number, line in enumerate(path.read_text().split("\n"), 1)
                          if "nes.wait_frame" in line), path=path)
    client.ask("setFunctionBreakpoints", breakpoints=[{"name": "Update", **condition}])
    spent = timed(client, "continue")
    assert int(client.value("Frame")) >= frame, client.output
    for path in marks:
        client.break_at(path=path)
    client.ask("setFunctionBreakpoints", breakpoints=[])
    return spent


def measure_debugger(source: Path) -> list[list[object]]:
    with start(source) as client:
        rate = MINUTE * 1000 / play_to(client, source, MINUTE)
        steps = {command: max(timed(client, command) for _ in range(STEPS))
                 for command in ("stepIn", "next", "stepBack", "previousFrame", "nextFrame")}
        # Nothing writes the far end of the stack, so the search goes all the way.
        client.watch("Mem[$100]")
        search = timed(client, "reverseContinue")
        client.ask("setDataBreakpoints", breakpoints=[])
        for minutes in range(2, 11):
            play_to(client, source, minutes * MINUTE)
        return [*([f"slowest {command}, ms", spent, 50] for command, spent in steps.items()),
                ["search of a minute for a write, ms", search, 2000],
                ["peak memory after ten minutes, MB", megabytes(client.process), 200],
                ["frames a second, with a conditional breakpoint", rate, 60]]


def measure_watch(source: Path, folder: Path) -> list[object]:
    source = shutil.copytree(source.parent, folder / source.parent.name) / source.name
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        environment = dict(os.environ, DISPLAY=":" + server.stdout.readline().decode().strip(), SDL_AUDIODRIVER="dummy")
        game = subprocess.Popen([NESPAS, "run", source, "--watch", "--input", source.with_name("input.txt")],
                                env=environment, stderr=subprocess.PIPE, text=True)
        try:
            assert game.stderr
            subprocess.run("xdotool search --sync --onlyvisible --name nespas windowfocus --sync keydown Tab".split(),
                           env=environment, check=True)
            while True:
                time.sleep(2)
                source.write_text(source.read_text() + "\n")
                before = cpu_ms(game)
                frame = int(next(found for line in game.stderr if (found := re.search(r"at frame (\d+)", line)))[1])
                if frame >= 2 * MINUTE:
                    return [f"--watch back at frame {frame}, ms", cpu_ms(game) - before, 3000]
        finally:
            game.terminate()
            server.terminate()


def count_late_frames(source: Path) -> list[object]:
    flags, script = source.with_name("flags"), source.with_name("input.txt")
    profile = call([NESPAS, "profile", source, "--input", script, "--frames", str(MINUTE),
                    *(flags.read_text().split() if flags.exists() else [])]).output
    with start(source) as client:
        play_to(client, source, MINUTE)
        return [source.stem, next(iter(re.findall(r"Late frames +(\d+)", profile)), 0),
                client.shown("Console")["Late frames"]]


def main() -> None:
    games = [path for script in sorted(ROOT.glob("examples/*/input.txt")) for path in script.parent.iterdir()
             if path.stem == path.parent.name and path.suffix in (".pas", ".nsp")]
    largest = max(games, key=lambda game: sum(path.stat().st_size for path in game.parent.glob("*" + game.suffix)))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=largest, help="a game with an input.txt beside it")
    source = parser.parse_args().source.resolve()
    with tempfile.TemporaryDirectory() as folder:
        print_table(source.name, [["", "measured", "aim"], *measure_debugger(source),
                                  measure_watch(source, Path(folder))])
    print_table("Late frames in a minute", [["", "release", "debugger"], *map(count_late_frames, games)])


if __name__ == "__main__":
    main()
