"""Code as a hobbyist's game has it: wide types that hold small numbers, records passed by `var`, grids, lists and text.

It is there for the whole-program passes. Every number has a range, which each statement restores by a clamp, a wrap or
a guard, so that the number can be an index. Some ranges just fit a byte and some just do not.
"""
from dataclasses import dataclass

from tree import Node, statement

RANGES = ((0, 1), (0, 7), (1, 8), (0, 19), (-1, 1), (-4, 4), (0, 127), (0, 128), (0, 255), (0, 256), (-128, 127),
          (-129, 5), (-100, 128), (3, 250), (0, 1000), (-900, 900))


@dataclass(frozen=True)
class Number:
    text: str
    low: int
    high: int


class Scene:
    def __init__(self, generator):
        self.pick, self.chance, self.between = generator.pick, generator.chance, generator.between
        self.name, self.texts, self.holders, self.sets = generator.new_name, None, [], []
        self.declarations, self.setup, self.report, self.calls = [], [], [], []
        self.numbers, self.things, self.counters, self.grids = [], [], [], []

    def declare(self, name, text):
        self.declarations.append(Node(text, needed_by=name))

    def variable(self, type, prefix="G"):
        name = self.name(prefix)
        self.declare(name, f"var {name}: {type};\n")
        return name

    def type_for(self, low, high):
        return self.pick(["smallint"] * 4 + ["longint"] + ["word"] * (low >= 0) + ["byte"] * (low >= 0 and high < 256))

    def new_number(self):
        low, high = self.pick(RANGES)
        return self.name("F"), self.type_for(low, high), low, high

    def add_types(self):
        """A thing, and a larger record that holds one."""
        self.thing, self.holder, self.row = self.name("T"), self.name("T"), self.between(2, 5)
        self.fields = [self.new_number() for _ in range(self.between(1, 4))]
        text = "".join(f"{name}: {type}; " for name, type, _, _ in self.fields)
        self.declare(self.thing, f"type {self.thing} = record {text}end;\n")
        self.declare(self.holder, f"type {self.holder} = record Tag: {self.pick(('byte', 'smallint'))}; "
                                  f"One: {self.thing}; Name: string[{self.pick((2, 8))}]; "
                                  f"Row: array[1..{self.row}] of {self.thing}; end;\n")

    def start_thing(self, place):
        return "".join(f"{place}.{name} := {low} + Noise mod {high - low + 1};\n" for name, _, low, high in self.fields)

    def mix_thing(self, place):
        return "".join(f"Mix(word({place}.{name}));\n" for name, _, _, _ in self.fields)

    def add_things(self):
        low, count = self.pick((0, 0, 1, -2)), self.pick((2, 3, 6, 12, 40))
        shape = self.pick(("one", "array", "array", "holder", "holders", "ones", "grid"))
        type, path, bounds = {
            "one": (self.thing, "", []),
            "array": (f"array[{low}..{low + count - 1}] of {self.thing}", "[{}]", [(low, low + count - 1)]),
            "holder": (self.holder, ".One", []),
            "holders": (f"array[0..2] of {self.holder}", "[{}].Row[{}]", [(0, 2), (1, self.row)]),
            "ones": (f"array[1..{count // 2 + 1}] of {self.holder}", "[{}].One", [(1, count // 2 + 1)]),
            "grid": (f"array[1..4, {low}..{low + 5}] of {self.thing}", "[{}, {}]", [(1, 4), (low, low + 5)]),
        }[shape]
        name = self.variable(type)
        self.things.append((name + path, bounds))
        if shape in ("holder", "holders", "ones"):
            self.holders.append((name + "[{}]" * bool(bounds), bounds[:1]))
            self.for_all(name, *self.holders[-1], lambda place: f"{place}.Tag := Noise;\n",
                         lambda place: f"Mix({place}.Tag);\nwriteln({place}.Name);\n")
        self.for_all(name, name + path, bounds, self.start_thing, self.mix_thing)

    def for_all(self, name, path, bounds, start, mix):
        loops = "".join(f"for {counter} := {low} to {high} do " for counter, (low, high) in zip(self.walkers, bounds))
        place = path.format(*self.walkers)
        self.setup.append(Node(f"{loops}begin\n{start(place)}end;\n", needed_by=name))
        self.report.append(Node(f"{loops}begin\n{mix(place)}end;\n", simpler=[""]))

    def add_number(self):
        _, type, low, high = self.new_number()
        name = self.variable(type)
        self.numbers.append(Number(name, low, high))
        self.setup.append(Node(f"{name} := {self.between(low, high)};\n", needed_by=name))
        self.report.append(statement(f"Mix(word({name}))"))

    def add_grid(self):
        width, height = self.pick(((8, 8), (10, 20), (16, 15), (20, 15), (32, 10), (7, 50), (130, 3)))
        first = self.pick((0, 0, 1, -3))
        _, type, low, high = self.new_number() if width * height < 260 else (0, self.pick(("byte", "word")), 0, 255)
        bounds = [(first, first + height - 1), (first, first + width - 1)]
        name = self.variable(f"array[{first}..{bounds[0][1]}, {first}..{bounds[1][1]}] of {type}")
        self.grids.append((name, bounds, low, high))
        self.for_all(name, name + "[{}, {}]", bounds, lambda place: f"{place} := {low} + Noise mod {high - low + 1};\n",
                     lambda place: f"Mix(word({place}));\n")

    def add_texts(self):
        """Lines of text, and a function that may read or change one."""
        name, speaker = self.variable(f"array[1..3] of string[{self.pick((3, 9, 30, 90))}]"), self.name("R")
        self.texts = name, self.variable(f"string[{self.pick((1, 6, 20))}]"), speaker
        effect = self.pick(("", "", f"Mix(length({name}[2]));\n"))
        self.declare(speaker, f"function {speaker}(N: smallint): shortstring;\nbegin\n{effect}"
                              "if odd(N) then Result := 'st' else str(N, Result);\nend;\n")
        self.report.append(statement(f"writeln({name}[1], {name}[2], {name}[3], {self.texts[1]})"))

    def add_sets(self):
        self.set_high = self.pick((19, 63, 100, 255))
        self.sets = [self.variable(f"set of 0..{self.set_high}") for _ in range(2)]
        self.member = self.variable("byte", "I")
        self.report += [statement(f"for {self.member} in {name} do Mix({self.member})") for name in self.sets]

    def change_set(self):
        if not self.sets:
            return self.change()

        def operand():
            members = self.index(0, self.set_high, 0), self.index(0, self.set_high, 0)
            # Free Pascal refuses a constant that is listed twice.
            forms = "[{}]", "[4, {}]" if members[0] == "3" else "[3, {}]", "[{}..{}]", "[]"
            return self.pick((*self.sets, *(form.format(*members) for form in forms)))

        target = self.pick(self.sets)
        value = f"{self.pick((target, operand()))} {self.pick('++-*')} {operand()} {self.pick('+-')} {operand()}"
        return statement(self.pick((f"{target} := {value}", f"{target} := {target} {self.pick('+-')} {operand()}",
                                    f"Mix(ord({target} {self.pick(('=', '<>', '<=', '>='))} {operand()}))")))

    def write_text(self):
        if not self.texts:
            return self.change()
        lines, word, speaker = self.texts

        def line():
            if self.holders and self.chance(0.4):
                path, bounds = self.pick(self.holders)
                return path.format(*(self.index(*bound, 0) for bound in bounds)) + ".Name"
            return self.pick((word, f"{lines}[{self.index(1, 3, 0)}]", f"{lines}[{self.index(1, 3, 0)}]"))

        def part():
            return self.pick((line(), "' '", "'abc'", f"chr(65 + {self.index(0, 25, 0)})",
                              f"copy({line()}, {self.number().text}, {self.between(0, 5)})"))

        target, number = line(), self.number().text
        return statement(self.pick((
            f"{target} := {target} + {part()} + {part()}", f"{target} := {part()} + {target}", f"{target} := {part()}",
            f"{target} := {part()} + {part()} + {part()}", f"{target} := '<' + {speaker}({number}) + {part()}",
            f"str(longint({number}) * {self.pick((1, 70, 9999, 2000000))}, {target})", f"delete({target}, {number}, 2)",
            f"Mix(pos({part()}, {target}))", f"Mix(ord({target} {self.pick('=<')} {part()}))")))

    def index(self, low, high, depth):
        fitting = [number for number in self.simple_numbers() if number.high - number.low <= high - low]
        if fitting and self.chance(0.8):
            number = self.pick(fitting)
            shift = self.between(low - number.low, high - number.high)
            near = [step for step in (0, 0, 1, -1) if low - number.low <= step <= high - number.high]
            shift = self.pick([shift, *near])
            return f"{number.text} + ({shift})" if shift else number.text
        if depth and self.chance(0.6):
            return f"abs({self.number(depth - 1).text}) mod {high - low + 1} + ({low})"
        return str(self.between(low, high))

    def simple_numbers(self):
        return self.numbers + self.counters * 3

    def any_thing(self, depth=1):
        path, bounds = self.pick(self.things)
        return path.format(*(self.index(low, high, depth) for low, high in bounds))

    def place(self, depth=1):
        kind = self.pick(("number", "field", "field", "cell"))
        if kind == "number":
            return self.pick(self.numbers)
        if kind == "cell" and self.grids:
            name, bounds, low, high = self.pick(self.grids)
            return Number(f"{name}[{', '.join(self.index(*bound, depth) for bound in bounds)}]", low, high)
        name, _, low, high = self.pick(self.fields)
        return Number(f"{self.any_thing(depth)}.{name}", low, high)

    def number(self, depth=1):
        if self.counters and self.chance(0.25):
            return self.pick(self.counters)
        if self.chance(0.2):
            value = self.pick((1, 1, 2, 3, -1, 5, 40))
            return Number(f"({value})", value, value)
        return self.place(depth)

    def sum(self):
        a, b = self.number(), self.number()
        return self.pick((a.text, f"{a.text} + {b.text}", f"{a.text} - {b.text}", f"{a.text} * 2", f"{a.text} div 4",
                          f"{a.text} mod 8", f"abs(longint({a.text} - {b.text}))", f"-{a.text}",
                          f"{a.text} * ({b.text} mod 5)"))

    def condition(self):
        a, b = self.number(), self.between(-2, 20)
        return self.pick((f"longint({self.sum()}) {self.pick(('<', '<=', '=', '<>', '>'))} {self.number().text}",
                          f"({a.text} >= {b}) and ({a.text} <= {b + self.pick((0, 3, 100, 255, 300))})",
                          f"({a.text} < {b}) or ({a.text} > {b + self.pick((1, 9, 127, 256))})",
                          f"abs({a.text}) in [{abs(b)}, {abs(b) + 2}, {abs(b) + 5}..{abs(b) + 7}]"
                          if max(a.high, -a.low) < 256 else f"odd({a.text})"))

    def change(self):
        place, spare = self.place(0), self.spare
        text, low, high = place.text, place.low, place.high
        forms = [f"{spare} := {self.sum()};\nif ({spare} >= {low}) and ({spare} <= {high}) then {text} := {spare}",
                 f"{spare} := {self.sum()};\nif {spare} < {low} then {spare} := {low} "
                 f"else if {spare} > {high} then {spare} := {high};\n{text} := {spare}",
                 f"if {text} < {high} then inc({text})", f"if {text} > {low} then {text} := {text} - 1",
                 f"{text} := abs(longint({self.sum()})) mod {high - low + 1} + ({low})",
                 f"if {text} = {high} then {text} := {low} else inc({text})"]
        if high != 255:
            forms += [f"inc({text});\nif {text} {self.pick((f'= {high + 1}', f'> {high}'))} then {text} := {low}"]
        if low < 0:
            forms += [f"{text} := {text} + {self.number().text};\nif {text} > {high} then {text} := {high};\n"
                      f"if {text} < {low} then {text} := {low}"] * 2
        return statement("begin\n", self.pick(forms), ";\nend")

    def copy(self):
        return statement(self.any_thing(0), " := ", self.any_thing())

    def call(self):
        return statement(self.pick(self.calls)()) if self.calls else self.change()

    def observe(self):
        return statement(f"Mix(word({self.sum()}))")

    def choice(self, depth):
        return statement("if ", self.condition(), " then begin\n", self.block(depth), "end else begin\n",
                         self.block(depth), "end")

    def loop(self, depth, body=None):
        if not self.free_counters:
            return self.change()
        low = self.pick((0, 0, 1, 2, -1))
        counter = Number(self.free_counters.pop(), low, low + self.pick((1, 2, 4, 7)))
        limit = self.index(counter.low, counter.high, 0) if self.chance(0.3) else counter.high
        self.counters.append(counter)
        inside = body() if body else self.block(depth)
        self.free_counters.append(self.counters.pop().text)
        heading = self.pick((f"{low} to {limit}", f"{limit} downto {low}"))
        return statement(f"for {counter.text} := {heading} do begin\n", inside, "end")

    def tally(self, depth):
        """A count that only the loops' trips bound."""
        total, step = self.total, self.pick((1, 1, 9, 31, 32, 60, -17))

        def add():
            again = f" else {total} := {self.between(0, 3)}" if self.chance(0.3) else ""
            return statement("if ", self.condition(), f" then {total} := {total} + ({step}){again}")

        inner = (lambda: self.loop(0, add)) if self.chance(0.4) else add
        return statement(f"begin\n{total} := {self.pick((0, 0, 100))};\n", self.loop(0, inner),
                         f"Mix(word({total}));\nend")

    def probe(self, depth):
        """The neighbours of a cell, behind a guard."""
        if not self.grids:
            return self.change()
        name, ((top, bottom), (left, right)), _, _ = self.pick(self.grids)
        x, y = self.spare, self.total
        reach = [self.pick(((0, 0), (-1, 0), (0, 1), (-1, 1))) for _ in range(2)]
        cells = [f"{name}[{y} + ({self.between(*reach[0])}), {x} + ({self.between(*reach[1])})]" for _ in range(3)]
        return statement(f"begin\n{x} := {self.sum()};\n{y} := {self.pick((self.sum(), self.index(top, bottom, 1)))};\n"
                         f"if ({y} >= {top - reach[0][0]}) and ({y} <= {bottom - reach[0][1]}) and "
                         f"({x} >= {left - reach[1][0]}) and ({x} <= {right - reach[1][1]}) then begin\n"
                         f"Mix(word({cells[0]} + {cells[1]}));\n{cells[2]} := {cells[0]};\nend;\nend")

    def block(self, depth):
        simple = (self.change, self.change, self.change, self.copy, self.call, self.call, self.observe,
                  self.write_text, self.change_set)
        compound = (self.choice, self.loop, self.tally, self.probe)
        return Node(*(self.pick(compound)(depth - 1) if depth and self.chance(0.45) else self.pick(simple)()
                      for _ in range(self.between(1, 3))))

    def locals(self):
        self.spare, self.total, self.free_counters = self.name("V"), self.name("V"), [self.name("I"), self.name("I")]
        return f"var {self.spare}: longint; {self.total}, {', '.join(self.free_counters)}: smallint;\n"

    def add_routine(self):
        """It takes things by `var`, which may be the same one, and a number. It may return a thing."""
        name, first, second, amount, inner = (self.name(prefix) for prefix in "RAAAR")
        low, high = self.pick(RANGES)
        outer = self.things, self.numbers, self.calls
        self.things, self.numbers = [(first, [])] * 3 + [(second, [])] + self.things[:self.pick((0, 9))], list(outer[1])
        self.counters, self.calls = [Number(amount, low, high)], list(self.calls[-2:])
        nested = ""
        if self.chance(0.3):
            nested = Node(f"procedure {inner};\n", self.locals(), "begin\n", self.block(1), "end;\n", needed_by=inner)
            self.calls += [lambda: inner] * 2
        variables, gives, by_name = self.locals(), self.chance(0.3), self.pick(("var ", "var ", ""))
        body = Node(self.block(1), self.block(1), f"Result := {self.any_thing()};\n" * gives)
        self.declarations.append(Node(
            f"{'function' if gives else 'procedure'} {name}(var {first}: {self.thing}; "
            f"{by_name}{second}: {self.thing}; {amount}: smallint){f': {self.thing}' * gives};\n",
            variables, nested, "begin\n", body, "end;\n", needed_by=name))
        self.things, self.numbers, self.calls = outer
        self.counters = []
        kept = self.kept

        def call():
            text = f"{name}({self.any_thing()}, {self.any_thing()}, {self.index(low, high, 1)})"
            return f"begin\n{kept} := {text};\n{self.any_thing(0)} := {kept};\nend" if gives else text

        self.calls.append(call)

    def add_list(self):
        """Nodes from a pool move between two lists."""
        pointer, node, name, count = self.name("T"), self.name("T"), self.name("R"), self.pick((1, 5, 30))
        fields = ["Next: " + pointer, "Item: " + self.thing]
        record = "; ".join(fields[::self.pick((1, -1))])
        self.declare(pointer, f"type {pointer} = ^{node}; {node} = record {record} end;\n")
        pool = self.variable(f"array[1..{count}] of {node}")
        heads, walker = [self.variable(pointer), self.variable(pointer)], self.walkers[0]
        self.setup.append(Node(f"for {walker} := 1 to {count} do begin\n{self.start_thing(f'{pool}[{walker}].Item')}"
                               f"{pool}[{walker}].Next := {heads[0]};\n{heads[0]} := @{pool}[{walker}];\nend;\n",
                               needed_by=name))
        key = self.fields[0][0]
        find = self.pick((f"Link := @Into;\nwhile (Link^ <> nil) and (Link^^.Item.{key} < P^.Item.{key}) do "
                          "Link := @Link^^.Next;\nP^.Next := Link^;\nLink^ := P;\n", "P^.Next := Into;\nInto := P;\n"))
        extra = self.pick(("", f"if P = @{pool}[1] then Mix(1);\n", "if P <> Into then Mix(2);\n",
                           f"Q := @{pool}[{count}];\nwhile Q <> P do begin\nMix(3);\ndec(Q);\nend;\n"))
        self.declare(name, f"procedure {name}(var From, Into: {pointer});\n"
                           f"var P, Q: {pointer}; Link: ^{pointer};\nbegin\n"
                           f"P := From;\nif P = nil then exit;\nFrom := P^.Next;\n{extra}{find}Q := Into;\n"
                           f"while Q <> nil do begin\n{self.mix_thing('Q^.Item')}Q := Q^.Next;\nend;\nend;\n")
        self.calls.append(lambda: "{}({}, {})".format(name, *self.pick((heads, heads, heads[::-1]))))

    def build(self):
        self.walkers = [self.variable("smallint", "I"), self.variable("smallint", "I")]
        self.add_types()
        self.kept = self.variable(self.thing)
        for add, least, most in ((self.add_things, 1, 3), (self.add_number, 1, 4), (self.add_grid, 0, 1),
                                 (self.add_list, 0, 1), (self.add_texts, 0, 1), (self.add_sets, 0, 1),
                                 (self.add_routine, 1, 3)):
            for _ in range(self.between(least, most)):
                add()
        name, variables = self.name("R"), self.locals()
        self.declarations.append(Node(f"procedure {name};\n", variables, "begin\n",
                                      *(statement(call()) for call in self.calls), self.block(2), self.block(2),
                                      "end;\n", needed_by=name))
        return statement(f"for {self.walkers[0]} := 1 to {self.pick((2, 5, 12))} do {name}")


def scene_parts(generator):
    """The declarations, and the statements of the main block."""
    scene = Scene(generator)
    play = scene.build()
    return scene.declarations, [*scene.setup, play, *scene.report]
