"""How compile time and memory grow with the length of a program."""
import random
from pathlib import Path

from measure import call, median_ms, print_table

LINES = (500, 5000)
LINES_A_ROUTINE = 25  # With its call.


def routine(index: int, rng: random.Random) -> str:
    """Game logic with few bytes to a line, so that 5,000 lines fit in 32 KiB."""
    a, b, c = (f"G{number}" for number in rng.sample(range(40), 3))
    low, high = sorted(rng.sample(range(1, 250), 2))
    return f"""procedure Step{index}(N: byte);
var
  I: byte;
begin
  if {a} < {high} then
  begin
    {b} := {b} + N;
    inc({a});
  end
  else
  begin
    for I := 0 to {rng.randrange(9, 32)} do
      if Things[I].X > {low} then
        dec(Things[I].{rng.choice("XY")});
    {a} := {c} and {rng.choice((7, 15, 63))};
  end;
  case {c} of
    {low}:
      Total := Total + {b};
    {high}:
      {c} := Things[N and 31].Y;
  end;
end;

"""


def program(lines: int) -> str:
    rng, count = random.Random(1), lines // LINES_A_ROUTINE
    names = ", ".join(f"G{number}" for number in range(40))
    return "".join([
        f"program Long;\nvar\n  {names}: byte;\n  Total: word;\n  Pad: byte absolute $4016;\n",
        "  Things: array[0..31] of record X, Y: byte; end;\n", *(routine(index, rng) for index in range(count)),
        "begin\n  repeat\n    Things[Pad and 31].X := Pad;\n", *(f" G{number} := Pad;" for number in range(40)), "\n",
        *(f"    Step{index}(Pad);\n" for index in range(count)), "  until Pad = 0;\n  writeln(Total);\nend.\n"])


def measure_scale(nespas: Path, work: Path) -> None:
    table: list[list[object]] = [["lines", "ms", "MB", "times the shortest"]]
    times = []
    for lines in LINES:
        source = work / "long.pas"
        source.write_text(text := program(lines))
        times.append(median_ms([nespas, "build", source]))
        table.append([text.count("\n"), round(times[-1]), round(call([nespas, "build", source]).megabytes),
                      times[-1] / times[0]])
    print_table("Long programs at -O2", table)
