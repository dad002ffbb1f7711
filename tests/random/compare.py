"""Runs a program every way there is, and says which way disagrees."""
import hashlib
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

FPC = "fpc"
INTERPRETER = "interpret"
ITSELF = "its own checks"
LEVELS = ("-O0", "-Os", "-O2")
FPC_COMMAND = ["fpc", "-Mobjfpc", "-O-", "-v0e", "-l-"]


@dataclass(frozen=True)
class Outcome:
    output: str
    trouble: str = ""  # Why it did not end well.


@dataclass(frozen=True)
class Disagreement:
    way: str
    reference: str
    trouble: str

    def __str__(self):
        return f"{self.way}: {self.trouble or 'prints other text than ' + self.reference}"


def execute(command, folder, seconds=20):
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="latin-1", timeout=seconds,
                              stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        return Outcome("", "it does not end")
    if done.returncode == 0:
        return Outcome(done.stdout)
    # Without numbers, a message stays the same while its program shrinks.
    cause = re.search(r"(?:Assertion|[Ee]rror|Fatal|internal).*", done.stderr + done.stdout)
    message = re.sub(r"\b[A-Za-z]?\d+\b", "N", cause[0]) if cause else ""
    return Outcome(done.stdout, f"status {done.returncode} {message}")


def is_for_fpc(text):
    return text.startswith("{$mode objfpc}")


def reference_of(text):
    return FPC if is_for_fpc(text) else ITSELF if text.startswith("{ It checks itself") else INTERPRETER


def is_game(text):
    return "nes.run;" in text


def can_run(way, text):
    return not way.startswith(INTERPRETER) or not (is_game(text) or "asm " in text)


def as_fpc_needs(text):
    """Its inlining can lose a result across a call, or confuse a value parameter with its argument. No flag stops it,
    since {$mode} turns it on again."""
    return text.replace("{int64}", "int64").replace(" inline;", "")


def run_under_fpc(texts, folder):
    """Builds the programs as the units of one executable, since linking is most of a build."""
    for index, text in enumerate(texts):
        declarations, _, body = re.sub(r"program \w+;", f"unit u{index}; interface procedure Run; implementation",
                                       as_fpc_needs(text)).rpartition("\nbegin\n")
        labels = "".join(f"label {label};\n" for label in re.findall(r"(?m)^ *(L\d+):", body))
        (folder / f"u{index}.pas").write_text(f"{declarations}\nprocedure Run; {labels}begin\n{body[:-2]}; end.\n")
    units = [f"u{index}" for index in range(len(texts))]
    (folder / "all.pas").write_text(f"uses {', '.join(units)}; begin\n"
                                    + "".join(f"{unit}.Run; write(#1#2#3#4);\n" for unit in units) + "end.\n")
    outcome = execute([*FPC_COMMAND, "-B", "all.pas"], folder, 120)
    if not outcome.trouble:
        outcome = execute([folder / "all"], folder)
    if not outcome.trouble:
        return [Outcome(output) for output in outcome.output.split("\1\2\3\4")[:-1]]
    if len(texts) == 1:
        return [outcome]
    half = len(texts) // 2
    return run_under_fpc(texts[:half], folder) + run_under_fpc(texts[half:], folder)


class Comparer:
    def __init__(self, nespas, cache=None):
        self.nespas, self.cache, self.known = nespas, cache, {}
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)

    def close(self):
        self.temporary.cleanup()

    def cached(self, text):
        return self.cache / hashlib.sha1(text.encode()).hexdigest()

    def prepare(self, texts):
        """Finds what Free Pascal prints for many programs at once."""
        missing = []
        for text in filter(is_for_fpc, texts):
            if self.cache and self.cached(text).exists():
                self.known[text] = Outcome(self.cached(text).read_bytes().decode())
            else:
                missing.append(text)
        for text, outcome in zip(missing, run_under_fpc(missing, self.folder) if missing else ()):
            self.known[text] = outcome
            if self.cache and not outcome.trouble:
                self.cached(text).write_bytes(outcome.output.encode())

    def run(self, way, text, seconds=20):
        if way == ITSELF:
            return Outcome("done\n")
        if way == FPC:
            return self.known.get(text) or run_under_fpc([text], self.folder)[0]
        (self.folder / "program.pas").write_text(text)
        words = way.split() if way.startswith(INTERPRETER) else ["run", way, *["--frames", "900"] * is_game(text)]
        return execute([self.nespas, *words, "program.pas"], self.folder, seconds)

    def check(self, way, reference, text, expected=None, seconds=20):
        outcome = self.run(way, text, seconds)
        if outcome.trouble:
            return Disagreement(way, reference, outcome.trouble)
        expected = expected or self.run(reference, text)
        return None if expected.trouble or outcome == expected else Disagreement(way, reference, "")

    def first_disagreement(self, text, ways):
        reference = reference_of(text)
        expected = self.run(reference, text)
        if expected.trouble:
            return Disagreement(reference, reference, expected.trouble)
        for way in (way for way in ways if can_run(way, text)):
            if way != reference and (found := self.check(way, reference, text, expected)):
                return found
            if way == INTERPRETER and reference == FPC:
                reference = INTERPRETER  # It has just agreed, and it is quicker to ask again.
        return None
