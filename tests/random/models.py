"""Programs of what Free Pascal cannot judge: fixed-point numbers, and the library's routines on any 32-bit number.

Each statement sets its own operands and compares its result with what Python's integers give, so any can be dropped.
"""
from math import isqrt

from arithmetic import quotient
from model import INTEGERS
from tree import Node, statement

FIXED_BITS = {"fixed": 24, "shortfixed": 16}
SUPPORT = {
    "Hide": "var Hidden: longint absolute $7FF0;\n"
            "function Hide(Value: longint): longint; noinline; begin Hidden := Value; Result := Hidden end;\n",
    "Cells": "var Cells: array[0..3] of record Tag: byte; fixed_: fixed; shortfixed_: shortfixed end;\n",
    "Text": "var Text: string[30];\n",
    "Same": "function Same(Value: fixed): fixed; noinline; begin Result := Value end;\n",
    "Put": "procedure Put(var Target: fixed; Value: fixed); noinline; begin Target := Value end;\n",
}


class Overflow(Exception):
    """The language promises nothing of such an expression."""


def wrapped(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def decimal(count, decimals=8):
    """A half is rounded away from zero."""
    whole, part = divmod((abs(count) * 10**decimals + 128) // 256, 10**decimals)
    return f"{'-' * (count < 0)}{whole}" + f".{part:0{decimals}}" * (decimals > 0)


def in_32_bits(count):
    if abs(count) >= 2**31 - 256:
        raise Overflow
    return count


def combined(operator, a, b):
    if operator in ("/", "mod") and not b:
        raise Overflow
    if operator == "mod":
        return a - quotient(a, b) * b
    return {"+": lambda: a + b, "-": lambda: a - b, "*": lambda: quotient(a * b, 256),
            "/": lambda: quotient(a * 256, b)}[operator]()


class Model:
    def __init__(self, generator):
        self.pick, self.chance, self.between = generator.pick, generator.chance, generator.between
        self.pick_value, self.new_name, self.longwords = generator.pick_value, generator.new_name, set()
        self.declarations, self.setup = [], []
        self.claims = [self.library, self.lent_string]
        if self.chance(0.8):
            self.claims += [self.stored, self.stored, self.stored, self.updated, self.rounded, self.divided,
                            self.compared, self.written, self.read_back]

    def variable(self, type):
        name = self.new_name("G")
        self.declarations.append(Node(f"var {name}: {type};\n", needed_by=name))
        return name

    def place(self, type):
        if self.chance(0.75) or (name := f"Cells[Hide({self.between(0, 3)})].{type}_") in "".join(self.setup):
            return self.variable(type)
        return name

    def integer(self, most=2**32):
        type = self.pick(INTEGERS)
        name, value = self.variable(type.name), self.pick_value(max(type.low, -most), min(type.high, most))
        self.setup.append(f"{name} := {type.name}(Hide({wrapped(value, 32)})); ")
        if type.high == 2**32 - 1:
            self.longwords.add(name)
        return name, value

    def count(self, bits):
        limit = 1 << self.pick((8, 10, 12, bits - 1, bits - 1))
        return self.pick((-limit, limit - 1, 128, -384)) if self.chance(0.15) else self.between(-limit, limit - 1)

    def fixed(self, depth):
        """Its text and its count of 256ths. It is never a constant."""
        if depth <= 0 or self.chance(0.2):
            type = self.pick(list(FIXED_BITS))
            name, count = self.place(type), self.count(FIXED_BITS[type])
            value = f"Hide({count}) / 256" if self.chance(0.8) else decimal(count)
            self.setup.append(f"{name} := {value}; ")
            return name, count
        text, count = self.fixed(depth - 1)
        if self.chance(0.3):
            name, result = self.pick((("-", -count), ("abs", abs(count)), ("sqr", count * count >> 8),
                                      ("int", quotient(count, 256) * 256), ("frac", combined("mod", count, 256)),
                                      ("sqrt", isqrt(max(count, 0) * 256)), ("Same", wrapped(count, 24)),
                                      ("shortfixed", wrapped(count, 16))))
            return f"({name}({text}))", in_32_bits(result)
        (a, x), (b, y) = self.pick((lambda *both: both, lambda *both: both[::-1]))((text, count),
                                                                                   self.operand(depth - 1))
        operator = self.pick(("+", "-", "*", "*", "/", "/", "mod"))
        return f"({a} {operator} {b})", in_32_bits(combined(operator, x, y))

    def operand(self, depth):
        choice = self.between(0, 4)
        if choice == 0:
            count = self.count(16)
            return f"({decimal(count)})", count
        if choice == 1:
            name, value = self.integer(70000) if self.chance(0.6) else (f"({(number := self.between(-9, 40))})", number)
            return name, value * 256
        return self.fixed(depth)

    def stored(self):
        text, count = self.fixed(3)
        type = self.pick(list(FIXED_BITS))
        target = self.place(type)
        store = f"Put({target}, {text})" if type == "fixed" and self.chance(0.3) else f"{target} := {text}"
        self.setup.append(store + "; ")
        return f"{target} = {decimal(wrapped(count, FIXED_BITS[type]))}"

    def updated(self):
        (target, old), (text, count) = self.fixed(0), self.operand(1)
        operator = self.pick("+-*/")
        result = in_32_bits(combined(operator, old, count))
        self.setup.append(f"{target} {operator}= {text}; ")
        return f"({target} = {decimal(wrapped(result, 24))}) and (sizeof({target}) = 3) or " \
               f"({target} = {decimal(wrapped(result, 16))}) and (sizeof({target}) = 2)"

    def rounded(self):
        text, count = self.fixed(2)
        name, whole = self.pick((("floor", count >> 8), ("ceil", -(-count >> 8)), ("trunc", quotient(count, 256)),
                                 ("round", round(count / 256))))
        return f"{name}({text}) = {whole}"

    def divided(self):
        (a, x), (b, y) = self.integer(2**31 - 1), self.integer(2**31 - 1)
        in_32_bits(combined("/", x, y))
        name, whole = self.pick((("floor", x // y), ("ceil", -(-x // y)), ("trunc", quotient(x, y)),
                                 ("round", round(x / y))))
        return f"{name}({a} / {b}) = {whole}"

    def compared(self):
        (a, x), (b, y) = self.fixed(1), self.operand(1)
        if self.chance(0.3):
            b, y = self.integer()
            y *= 256
        operator, truth = self.pick((("<", x < y), ("<=", x <= y), (">", x > y), (">=", x >= y), ("=", x == y)))
        return f"({a} {operator} {b}) = {truth}"

    def written(self):
        (text, count), width, decimals = self.fixed(1), self.between(0, 12), self.between(0, 10)
        self.setup.append(f"str({text}:{width}:{decimals}, Text); ")
        return f"Text = '{decimal(count, decimals):>{width}}'"

    def read_back(self):
        (name, count), copy, fault = self.fixed(0), self.variable("fixed"), self.variable("byte")
        self.setup.append(f"str({name}, Text); val(Text, {copy}, {fault}); ")
        return f"({copy} = {decimal(count)}) and ({fault} = 0)"

    def library(self):
        (a, x), (b, y), (c, z) = (self.integer() for _ in range(3))
        if self.chance(0.5):
            a, x = f"{a} - {c}", x - z
        if abs(x) >= 2**32 or (abs(x) >= 2**31 and "-" in a and not self.longwords & set(a.split())):
            raise Overflow
        prefix = self.pick(("", "nes."))
        return self.pick((f"IntToStr({prefix}max({a}, {b})) = '{max(x, y)}'",
                          f"IntToStr({prefix}min({a}, {b})) = '{min(x, y)}'",
                          f"{prefix}sign({a}) = {(x > 0) - (x < 0)}", f"InRange({a}, {b}, {c}) = {y <= x <= z}",
                          f"(IntToStr({a}) = '{x}') and (({a} in [0..9]) = {0 <= x <= 9})",
                          f"length(space({a})) = {min(max(x, 0), 255)}",
                          f"copy('abcdef', 2, {a}) = '{'bcdef'[:max(x, 0)]}'"))

    def lent_string(self):
        short, long = self.between(1, 6), self.between(1, 25)
        text = "".join(self.pick("abc") for _ in range(self.between(0, long)))
        name, routine = self.variable(f"string[{long}]"), self.new_name("R")
        join, result = self.pick((("S + '!'", text + "!"), ("'<' + S + S", "<" + text * 2),
                                  ("copy(S, 2) + '.'", text[1:] + ".")))
        self.declarations.append(Node(f"type T{routine} = string[{short}];\n"
                                      f"function {routine}(var S: T{routine}): boolean; "
                                      f"begin Result := {join} = '{result}' end;\n", needed_by=routine))
        self.setup.append(f"{name} := '{text}'; ")
        return f"{routine}({name})"

    def check(self, number):
        while True:
            self.setup = []
            try:
                claim = self.pick(self.claims)()
            except Overflow:
                continue
            return statement(*self.setup, f"if not ({claim}) then writeln('wrong {number}')")


def model_program(generator):
    model = Model(generator)
    checks = [model.check(number) for number in range(16)]
    return Node("{ It checks itself. }\n", f"program Seed{generator.seed};\nuses Math, SysUtils;{{$warnings off}}\n",
                *(Node(text, needed_by=name) for name, text in SUPPORT.items()), *model.declarations,
                "begin\n", *checks, "writeln('done');\nend.\n")
