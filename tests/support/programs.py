"""The programs whose ROMs must be the same on every system. Run by itself, it lists them as JSON."""
import json

from support.product import ROOT


def buildable_programs():
    """The examples and the compatibility cases, each with its flags."""
    folders = [*(ROOT / "examples").iterdir(), *(ROOT / "tests/compat/cases").iterdir()]
    sources = sorted(path for folder in folders if folder.is_dir() for path in folder.iterdir()
                     if path.suffix == ".nsp" or path.suffix == ".pas" and "\nprogram " in "\n" + path.read_text())
    assert len(sources) > 30
    return [(source, flags.read_text().split() if (flags := source.with_name("flags")).exists() else [])
            for source in sources]


if __name__ == "__main__":
    print(json.dumps([[str(source.relative_to(ROOT)), flags] for source, flags in buildable_programs()]))
