"""How long `nespas lsp` takes to answer in each example game, beside a whole `nespas check`.

Each request follows a keystroke, so its time includes checking the program anew. Times are the server's CPU time."""
import argparse
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.lsp import CURSOR, Editor  # noqa: E402
from support.product import NESPAS  # noqa: E402

REQUESTS = {"completion": {}, "hover": {}, "signatureHelp": {}, "definition": {}, "documentSymbol": {},
            "documentColor": {}, "references": {"context": {"includeDeclaration": True}},
            "rename": {"newName": "AnotherName"}}


def cpu_ms(editor: Editor) -> float:
    time.sleep(0.005)  # The kernel brings the figure up to date when the server sleeps.
    return int(Path(f"/proc/{editor.process.pid}/schedstat").read_text().split()[0]) / 1e6


def check_ms(source: Path) -> float:
    flags = source.with_name("flags")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([NESPAS, "check", source, *(flags.read_text().split() if flags.exists() else [])], check=True,
                   capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def start_and_open_ms(source: Path, folder: str) -> tuple[float, float]:
    """Until a new server has answered `initialize`; and from its first text to the errors."""
    editor = Editor(folder)
    start = cpu_ms(editor)
    faults = editor.type(source.read_text(), source).faults()
    spent = cpu_ms(editor) - start
    editor.quit()
    if any(fault["severity"] == 1 for fault in faults):
        sys.exit(f"{source}: {faults}")
    return start, spent


def measure(source: Path, rounds: int) -> dict[str, float]:
    text = source.read_text()
    name = re.search(r"(?im)^procedure (\w+)", text)
    on_name = text[:name.start(1)] + CURSOR + text[name.start(1):]
    texts = {"completion": f"nes.{CURSOR}".join(text.rsplit("nes.", 1)),
             "signatureHelp": f"({CURSOR}".join(text.rsplit("(", 1))}
    with tempfile.TemporaryDirectory() as folder:
        starts, opens = zip(*(start_and_open_ms(source, folder) for _ in range(rounds)))
        times = {"start": statistics.median(starts), "open": statistics.median(opens), "slowest open": max(opens)}
        editor = Editor(folder)
        editor.type(text, source).faults()
        for method, params in {"errors": None, **REQUESTS}.items():
            samples = []
            for number in range(rounds):
                start = cpu_ms(editor)
                editor.type(texts.get(method, on_name) + " " * number, source)
                if params is not None:
                    editor.ask(method, **params)
                editor.faults()
                samples.append(cpu_ms(editor) - start)
            times[method] = statistics.median(samples)
            times["slowest request"] = max(times.pop("slowest request", 0), *samples)
        editor.quit()
    return {**times, "nespas check": check_ms(source)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, help="default: every example")
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()
    examples = [path for path in sorted(ROOT.glob("examples/*/*"))
                if path.stem == path.parent.name and path.suffix in (".pas", ".nsp")]
    results = {source.stem: measure(source.resolve(), options.rounds) for source in options.sources or examples}
    print("| ms | " + " | ".join(results) + " |\n| --- |" + " ---: |" * len(results))
    for row in next(iter(results.values())):
        print(f"| {row} | " + " | ".join(f"{times[row]:.1f}" for times in results.values()) + " |")


if __name__ == "__main__":
    main()
