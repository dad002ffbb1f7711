"""Writes docs/reference.md from the interface parts of the units in lib/.

A comment at the start of a line describes the declarations below it, up to a blank line or the next comment. One of the
form { ---- Title ---- } starts a section, and one with a blank line after it stands by itself.
"""
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "reference.md"
HEAD = """# Reference

Every routine, type and constant of the library. [The library](library.md) explains them by subject. `make reference`
writes this page from the comments in `lib/`.

Write `nes.` before the names of `nes`. Those of `system` need nothing, and the other units a `uses` clause.
"""
COMMENT = re.compile(r"(?m)^ *\{(?!\$)([^}]*)\} *$")
ATTRIBUTES = r"\[[a-z_]+(?:\([^][]*\))?(?:,\s*[a-z_]+(?:\([^][]*\))?)*\]"
# The attributes that a user has to know, as the page says them.
MARKS = {"in_vblank": "also in a VBlank callback", "waits": "waits", "setup_only": "directly in the main block"}


def prose(comment: str) -> str:
    """Code and names such as nes.run become code, and nothing else is taken for Markdown."""
    parts = re.split(r"(`[^`]*`|\bnes\.\w+|--[a-z][a-z-]*|\b[a-z]+_\w+)", " ".join(comment.split()))
    return "".join(f"`{part.strip('`')}`" if at % 2 else re.sub(r"([*<$])", r"\\\1", part)
                   for at, part in enumerate(parts))


def without_attributes(code: str) -> str:
    code = re.sub(rf"(?<=;)\s*{ATTRIBUTES};?(?= *(//.*)?$)", "", code, flags=re.M)
    code = re.sub(rf"(?<=[(; ]){ATTRIBUTES} (?=\w)(?!of\b)", "", code)
    return re.sub(r"(?<=;)\s*(inline|noinline|overload);", "", code)


def entry(comment: str, code: str, section: str) -> str:
    attributes = set(re.findall(r"\w+", " ".join(re.findall(ATTRIBUTES, code))))
    marks = "; ".join(mark for name, mark in MARKS.items() if name in attributes)
    text = " ".join(filter(None, [prose(comment), marks and f"*{marks[0].upper()}{marks[1:]}.*"]))
    heading = f"{section}\n" if code.startswith(" ") else ""
    return f"```pascal\n{heading}{without_attributes(code)}\n```\n" + (f"{text}\n" if text else "")


def interface_parts(interface: str) -> Iterator[str]:
    """Headings, paragraphs and entries, in order."""
    section = ""
    pieces = ["", *COMMENT.split(interface)]
    for comment, rest in zip(pieces[::2], pieces[1::2]):
        if title := re.fullmatch(r" ---- (.*) ---- ", comment):
            yield f"### {title[1]}\n"
            comment = ""
        elif comment and re.match(r"\n *\n", rest):
            yield prose(comment) + "\n"
            comment = ""
        for code in re.split(r"(?m)\n *\n|^(const|type|var)$", rest):
            if code in ("const", "type", "var"):
                section = code
            elif code and code.strip():
                yield entry(comment, code.strip("\n"), section)
                comment = ""


def interface_of(unit: Path) -> str:
    """What a user can name. For `nes`, that is the first section of each of its parts."""
    text = re.split(r"(?m)^(?:interface|implementation|\{ ==== .*)$", unit.read_text())[1]
    uses = re.match(r"\s*uses\b([^;]*);", text)
    if uses and unit.stem == "nes":
        return "".join(interface_of(next(unit.parent.rglob(f"{part}.pas"))) for part in re.findall(r"\w+", uses[1]))
    return text[uses.end():] if uses else text


def reference() -> str:
    units = [ROOT / "lib/nes/nes.pas",
             *sorted((ROOT / "lib/rtl").glob("*.pas"), key=lambda unit: (unit.stem != "system", unit))]
    titles = re.findall(r"\{ ---- (.*) ---- \}", interface_of(units[0])) + [unit.stem for unit in units[1:]]
    links = (f"[{title}](#{re.sub(r'[^a-z0-9 -]', '', title.lower()).replace(' ', '-')})" for title in titles)
    parts = [HEAD, " ·\n".join(links) + "\n"]
    for unit in units:
        parts += [f"## {unit.stem}\n", *interface_parts(interface_of(unit))]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference())
