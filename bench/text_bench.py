"""What scripts and windows cost. Give it plain English books, from which it cuts scripts of several sizes."""
import argparse
import json
import re
import tempfile
from pathlib import Path

from measure import ROOT, call, print_table

SIZES = (2_000, 4_000, 16_000, 64_000, 400_000)
TABLES = re.compile(r"(?m)^ +\S+ +(\d+) +table +(?:Passage|Length|Symbol|Pair|Book|LetterTiles)")
DIALOGUE = "nes.open_window(2, 20, 28, 8); nes.ask(Script.P0); if nes.choose(['Yes', 'No']) = 0 then nes.close_window"


def cut_script(book: str, size: int) -> list[str]:
    """A passage for each paragraph of plain prose, as one line."""
    paragraphs = [" ".join(text.split()) for text in book.split("\n\n")]
    plain = [text for text in paragraphs if re.fullmatch(r"[\"A-Z][ -Z_a-z]+[.?!\"]", text) and len(text) < size / 4
             and max(map(len, text.split())) <= 26]
    chosen: list[str] = []
    total = 0
    for text in plain[len(plain) // 8:]:
        if total < size:
            chosen.append(text)
            total += len(text)
    return chosen if total >= size else []


def write_game(work: Path, passages: list[str], body: str) -> Path:
    (work / "script.txt").write_text("".join(f"[P{number}]\n{text}\n" for number, text in enumerate(passages)))
    names = ",\n".join(f"Script.P{number}" for number in range(len(passages)))
    world = str(ROOT / "examples" / "platformer" / "meadow.tmx").replace("'", "''")
    (work / "game.pas").write_text(f"""program Game; {{$board mmc3}} {{$warnings off}}
        const Script = nes.texts('script.txt'); World = nes.map('{world}');
        All: array[0..{len(passages) - 1}] of nes.passage = ({names}); var I: word absolute $0700;
        begin nes.show_map(World, 37, 0); nes.run; nes.wait_frames(10); {body} end.""")
    return work / "game.pas"


def measure_packing(nespas: Path, work: Path, books: list[Path]) -> None:
    """The share is of the text alone, without its names, and counts every table and pointer."""
    table: list[list[object]] = [["book", "text bytes", "passages", "ROM bytes", "share", "build ms"]]
    for book in books:
        for size in SIZES:
            passages = cut_script(book.read_text("utf-8", "replace"), size)
            if not passages:
                continue
            built = call([nespas, "build", write_game(work, passages, "nes.say(All[I])"), "--emit", "map"])
            packed, plain = sum(map(int, TABLES.findall((work / "game.map").read_text()))), len("".join(passages))
            table.append([book.name, plain, len(passages), packed, f"{packed / plain:.1%}", round(built.cpu_ms)])
    print_table("Scripts", table)


def measure_dialogue(nespas: Path, work: Path) -> None:
    table: list[list[object]] = [["program", "ROM bytes", "RAM bytes", "worst frame's cycles"]]
    for name, body in ("a map", ""), ("with a dialogue and a choice", DIALOGUE):
        source = write_game(work, ["Will you stay the night, traveller? The road is long, and the wolves are out."],
                            body)
        sizes = json.loads(call([nespas, "build", source, "--json", "-Os"]).output)
        profile = json.loads(call([nespas, "profile", source, "--frames", "150", "--json", "-Os"]).output)
        table.append([name, sizes["prg_bytes"], sizes["ram_bytes"], max(profile["frame_cycles"][8:])])
    print_table("Windows, with -Os", table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", type=Path)
    parser.add_argument("--nespas", type=Path, default=ROOT / "build" / "nespas")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure_packing(options.nespas, Path(folder), options.books)
        measure_dialogue(options.nespas, Path(folder))
