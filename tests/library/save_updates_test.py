"""Random pairs of layouts: one version of a game saves, another loads, and a model says what it must find.
PAIRS=N tries that many."""
import collections
import itertools
import os
import random

from support.product import SANITIZED, ProductTest

PAIRS = int(os.environ.get("PAIRS", 5 if SANITIZED else 24))
# So many values fit in the RAM of every board.
MOST_PLACES = 60
BOARDS = ("mmc3", "unrom512", "mmc1", "gtrom")

Number = collections.namedtuple("Number", "low high")
Enum = collections.namedtuple("Enum", "number")
String = collections.namedtuple("String", "capacity")
Set = collections.namedtuple("Set", "element")
Array = collections.namedtuple("Array", "index element")
Record = collections.namedtuple("Record", "fields")
# A variable, a field or a member. `first` is the name that it had when it was new.
Named = collections.namedtuple("Named", "name first type", defaults=[None])
NUMBERS = [Number(0, 255), Number(-128, 127), Number(0, 65535), Number(-32768, 32767), Number(0, 2**32 - 1),
           Number(-2**31, 2**31 - 1), Number(1, 9), Number(-300, 20), Number(0, 70000)]


def declared(item, text):
    return text + (f" [was({item.first})]" if item.name != item.first else "")


class Version:
    """A value is a number, a member's first name, a text, a set, or a dict by index or by first name."""

    def __init__(self, enums, variables):
        self.enums, self.top = enums, Record(variables)

    def ordinals(self, kind):
        if isinstance(kind, Enum):
            return [member.first for member in self.enums[kind.number]]
        return range(kind.low, kind.high + 1)

    def parts(self, kind):
        if isinstance(kind, Array):
            return [(index, kind.element) for index in self.ordinals(kind.index)]
        return [(field.first, field.type) for field in kind.fields]

    def places(self, kind):
        if isinstance(kind, (Array, Record)):
            return [place for _, part in self.parts(kind) for place in self.places(part)]
        return [kind]

    def spell(self, kind):
        match kind:
            case Number(low, high): return f"{low}..{high}"
            case Enum(number): return f"TEnum{number}"
            case String(capacity): return f"string[{capacity}]"
            case Set(element): return f"set of {self.spell(element)}"
            case Array(index, element): return f"array[{self.spell(index)}] of {self.spell(element)}"
        return "record " + " ".join(declared(f, f"{f.name}: {self.spell(f.type)};") for f in kind.fields) + " end"

    def literal(self, kind, value):
        match kind:
            case Number(): return str(value)
            case Enum(number): return next(member.name for member in self.enums[number] if member.first == value)
            case String(): return f"'{value}'"
            case Set(element): return "[" + ", ".join(self.literal(element, member) for member in sorted(value)) + "]"
            case Array(): return "(" + ", ".join(self.literal(part, value[key]) for key, part in self.parts(kind)) + ")"
        return "(" + "; ".join(f"{f.name}: {self.literal(f.type, value[f.first])}" for f in kind.fields) + ")"

    def random_value(self, kind, dice):
        match kind:
            case Number(low, high): return dice.choice([low, high, dice.randint(low, high), dice.randint(1, 9)])
            case Enum(): return dice.choice(self.ordinals(kind))
            case String(capacity): return "".join(dice.choices("abc", k=dice.randint(0, capacity)))
            case Set(element): return {member for member in self.ordinals(element) if dice.random() < 0.5}
        return {key: self.random_value(part, dice) for key, part in self.parts(kind)}

    def checks(self, kind, value, place):
        """Statements that print each place that lacks its value."""
        match kind:
            case Array(index):
                return [line for key, part in self.parts(kind)
                        for line in self.checks(part, value[key], f"{place}[{self.literal(index, key)}]")]
            case Record(fields):
                return [line for f in fields
                        for line in self.checks(f.type, value[f.first], f"{place}.{f.name}".lstrip("."))]
        return [f"Expect({place} = {self.literal(kind, value)}, '{place}');"]

    def source(self, board, initial, body):
        enums = "".join(f"TEnum{number} = ({', '.join(declared(member, member.name) for member in members)});\n"
                        for number, members in enumerate(self.enums))
        variables = "".join(declared(v, f"{v.name}: {self.spell(v.type)} = {self.literal(v.type, initial[v.first])};"
                                     " [saved]") + "\n" for v in self.top.fields)
        return (f"program Game; {{$board {board}}}\ntype\n{enums}var\n{variables}"
                "procedure Expect(IsRight: boolean; const Place: string); noinline;\n"
                f"begin if not IsRight then writeln(Place) end;\nbegin\n{body}\nend.\n")


class Update:
    def __init__(self, seed):
        self.dice, self.names = random.Random(seed), (f"N{number}" for number in itertools.count())
        # Half of the updates only add, so that nothing may be lost.
        self.only_adds = seed % 8 < 4
        self.is_whole = True
        self.draw_versions()
        while max(len(version.places(version.top)) for version in (self.old, self.new)) > MOST_PLACES:
            self.draw_versions()

    def draw_versions(self):
        self.old = Version([[self.named() for _ in range(self.dice.randint(2, 6))] for _ in range(2)],
                           [self.named(self.random_type(3)) for _ in range(3)])
        self.new = Version([self.changed_list(members, lambda: None) for members in self.old.enums],
                           self.changed(self.old.top).fields)

    def named(self, kind=None):
        name = next(self.names)
        return Named(name, name, kind)

    def random_index(self, least):
        low = self.dice.randint(least, 9)
        return self.dice.choice([Number(low, low + self.dice.randint(1, 3)), Enum(self.dice.randrange(2))])

    def random_type(self, depth):
        dice = self.dice
        if depth and dice.random() < 0.35:
            return Record([self.named(self.random_type(depth - 1)) for _ in range(dice.randint(1, 4))])
        if depth > 1 and dice.random() < 0.5:
            return Array(self.random_index(-3), self.random_type(depth - 1))
        return dice.choice([dice.choice(NUMBERS), dice.choice(NUMBERS), Enum(dice.randrange(2)),
                            String(dice.choice([3, 20])), Set(self.random_index(0))])

    def changed_list(self, items, new_type):
        """The first item stays, so that the versions always have a name in common."""
        dice = self.dice
        kept = [items[0]] + [item for item in items[1:] if self.only_adds or dice.random() < 0.8]
        kept = [Named(next(self.names) if dice.random() < 0.2 else item.name, item.first,
                      item.type and self.changed(item.type)) for item in kept]
        kept += [self.named(new_type()) for _ in range(dice.randint(0, 2))]
        return dice.sample(kept, len(kept))

    def changed_index(self, index, least):
        if isinstance(index, Enum):
            return index
        low = max(index.low - self.dice.randint(-1 + self.only_adds, 2), least)
        return Number(low, max(index.high + self.dice.randint(-1 + self.only_adds, 2), low + 1))

    def changed(self, kind):
        match kind:
            case Number(low, high):
                return self.dice.choice([kind] + [other for other in NUMBERS
                                                  if not self.only_adds or other.low <= low and other.high >= high])
            case String(capacity): return String(capacity + self.dice.randint(0 if self.only_adds else -2, 5))
            case Set(element): return Set(self.changed_index(element, 0))
            case Array(index, element): return Array(self.changed_index(index, -9), self.changed(element))
            case Record(fields): return Record(self.changed_list(fields, lambda: self.random_type(2)))
        return kind

    def carried(self, old_kind, kind, stored, initial):
        """What the new version must find."""
        match kind:
            case Number(low, high): value = min(max(stored, low), high)
            case Enum(): value = stored if stored in self.new.ordinals(kind) else initial
            case String(capacity): value = stored[:capacity]
            case Set(element):
                kept = stored & set(self.new.ordinals(element))
                self.is_whole &= kept == stored
                return kept | initial - set(self.old.ordinals(old_kind.element))
            case _:
                old_parts = dict(self.old.parts(old_kind))
                self.is_whole &= old_parts.keys() <= initial.keys()
                return {key: self.carried(old_parts[key], part, stored[key], initial[key]) if key in stored
                        else initial[key] for key, part in self.new.parts(kind)}
        self.is_whole &= value == stored
        return value


class SaveUpdatesTest(ProductTest):
    def play(self, source, level):
        (self.folder / "game.pas").write_text(source)
        return self.succeed("run", self.folder / "game.pas", "--save", self.folder / "game.sav", level).stdout

    def test_random_pairs(self):
        outcomes = set()
        for seed in range(PAIRS):
            with self.subTest(seed=seed):
                update, board = Update(seed), BOARDS[seed % len(BOARDS)]
                old, new, level = update.old, update.new, update.dice.choice(["-O0", "-Os", "-O2", "-O2"])
                stored, initial = old.random_value(old.top, update.dice), new.random_value(new.top, update.dice)
                checks = "\n".join(new.checks(new.top, update.carried(old.top, new.top, stored, initial), ""))
                status = "save_loaded" if update.is_whole else "save_partly_loaded"
                outcomes.add(status)
                (self.folder / "game.sav").unlink(missing_ok=True)
                self.play(old.source(board, stored, "nes.save_game"), "-O0")
                body = ("".join(f"FillChar({v.name}, SizeOf({v.name}), 85);" for v in new.top.fields)
                        + f"nes.load_game; writeln(nes.load_status); nes.save_game;\n{checks}")
                self.assertEqual(self.play(new.source(board, initial, body), level), status + "\n")
        self.assertEqual(len(outcomes), 2)
