"""Integer expressions, with bounds.

Free Pascal computes in 64 bits and nespas in 32, so a step that may not fit in 32 is cast at once. A program in
`nsp` mode is not compared with Free Pascal, and there such a step may wrap unchecked.
"""
from model import BOOLEAN, BYTE, CHAR, INTEGERS, LONGINT, LONGWORD, NUMBERS, SHORTINT, SMALLINT, WORD, Value

EDGES = (0, 1, 2, 3, 7, 8, 10, 15, 16, 100, 127, 128, 129, 254, 255, 256, 257, 1000, 32767, 32768, 65535, 65536,
         2**24, 2**31 - 1, 2**31, 2**32 - 1, -1, -2, -127, -128, -129, -256, -32768, -2**31 + 1)
FACTORS = (*range(2, 11), 12, 15, 16, 24, 30, 32, 33, 40, 60, 64, 100, 128, 255, 256, 257, 1000, -1, -2, -7)
MASKS = (1, 3, 7, 15, 31, 63, 127, 128, 240, 252, 255, 511, 0xFF00, 0x8000, 0xFFFF)


def number(value, text=None):
    return Value(text or (f"({value})" if value < 0 else str(value)), low=value, high=value, is_constant=True)


def fits_32_bits(low, high):
    return LONGINT.holds(low, high) or LONGWORD.holds(low, high)


def cast(type, operand):
    low, high = (operand.low, operand.high) if type.holds(operand.low, operand.high) else (type.low, type.high)
    return Value(type.name, "(", operand, ")", low=low, high=high, type=type, is_constant=operand.is_constant,
                 operands=[operand])


def signed(value):
    """Free Pascal gives `byte + byte` an unsigned 64-bit type, which is wrong once it meets a negative number. The
    comment that this adds is a cast in the text that Free Pascal gets."""
    if value.type or value.low == value.high and value.is_constant or value.low < 0:
        return value
    return Value("{int64}(", value, ")", low=value.low, high=value.high, is_constant=value.is_constant)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def bounds(operator, a, b):
    if operator == "+":
        return a.low + b.low, a.high + b.high
    if operator == "-":
        return a.low - b.high, a.high - b.low
    if operator == "mod":
        most = max(-b.low, b.high) - 1
        return max(min(a.low, 0), -most), min(max(a.high, 0), most)
    if operator in ("and", "or", "xor"):
        if operator == "and" and max(a.low, b.low) >= 0:
            return 0, min(side.high for side in (a, b) if side.low >= 0)
        limit = 1 << max((~n if n < 0 else n).bit_length() for n in (a.low, a.high, b.low, b.high))
        return -limit if min(a.low, b.low) < 0 else 0, limit - 1
    rights = (b.low, b.high, 1, -1) if operator == "div" and b.low <= 0 <= b.high else (b.low, b.high)
    apply = {"*": int.__mul__, "div": quotient, "shl": int.__lshift__, "shr": int.__rshift__}[operator]
    corners = [apply(x, y) for x in (a.low, a.high) for y in rights if y or operator != "div"]
    return min(corners), max(corners)


class Arithmetic:
    def pick_value(self, low, high):
        choice = self.random.random()
        edges = [edge for edge in EDGES if low <= edge <= high]
        if choice < 0.35 and edges:
            return self.pick(edges)
        if choice < 0.75 and low <= 20 and high >= 0:
            return self.between(max(low, -20), min(high, 20))
        return self.between(low, high)

    def literal(self, type=None):
        type = type or self.integer_type()
        value = self.pick_value(max(type.low, -2**31 + 1), type.high)
        is_hex = 0 <= value < 2**31 and self.chance(0.5 if self.is_nsp else 0.1)
        return number(value, f"${value:02X}" if is_hex else None)

    def integer_type(self):
        return self.random.choices(INTEGERS, self.integer_weights)[0]

    def binary(self, operator, a, b):
        low, high = bounds(operator, a, b)
        if self.is_nsp and operator in "+-" and not BYTE.holds(low, high):
            low, high = min(low, 0), max(high, 255)
        if min(low, a.low, b.low) < 0:
            a, b = signed(a), signed(b)
        # Free Pascal makes `X mod 1` a zero of X's type, and then refuses it if that is a subrange without 0.
        left = Value("{int64}(", a, ")") if operator == "mod" and b.is_constant and b.low <= 1 and not a.type else a
        value = Value("(", left, f" {operator} ", b, ")", low=low, high=high, operands=[a, b],
                      is_constant=a.is_constant and b.is_constant)
        # Free Pascal shifts in 32 or 64 bits, signed or not, by the operand's type.
        if fits_32_bits(low, high) and (operator != "shl" or (low >= 0 and high < 2**31)):
            return value
        value.low, value.high = LONGINT.low, LONGWORD.high
        if self.is_nsp and self.chance(0.5):
            return value
        return cast(self.pick((LONGINT, LONGWORD, self.integer_type())), value)

    def fit(self, value, low, high):
        """An expression that depends on `value` and lies within the bounds."""
        if low <= value.low and value.high <= high:
            return value
        count = high - low + 1
        if value.low < 0 or value.high >= count:
            if value.low >= 0 and self.chance(0.3) and count > 1:
                value = self.binary("mod", value, number(count))
            else:
                value = self.binary("and", value, number((1 << count.bit_length() - 1) - 1))
        if low <= value.low and value.high <= high:
            return value
        return Value("(", signed(value) if low < 0 else value, " + ", number(low), ")", low=value.low + low,
                     high=value.high + low, is_constant=value.is_constant)

    def integer(self, depth):
        if depth <= 0 or self.chance(0.15):
            return self.integer_leaf(depth)
        value = self.choose(self.integer_forms)(depth - 1)
        sample = min(max(1, value.low), value.high)
        value.simpler.append(cast(value.type, number(sample)) if value.type else number(sample))
        return value

    def integer_leaf(self, depth):
        counters = [variable for variable in self.scope.variables if variable.bounds and variable.type.kind in NUMBERS]
        if counters and self.chance(0.25):
            return self.read(self.pick(counters))
        return self.place(lambda type: type.kind in NUMBERS, depth)

    def operand(self, depth):
        return self.literal() if self.chance(0.3) else self.integer(depth)

    def typed(self, depth, types=INTEGERS):
        value = self.integer(depth)
        return value if value.type in types else cast(self.pick(types), signed(value))

    def integer_sum(self, depth):
        operands = [self.integer(depth), self.operand(depth)]
        return self.binary(self.pick("+-"), *(operands if self.chance(0.8) else reversed(operands)))

    def integer_bits(self, depth):
        right = number(self.pick(MASKS)) if self.chance(0.4) else self.operand(depth)
        return self.binary(self.pick(("and", "or", "xor")), self.integer(depth), right)

    def integer_product(self, depth):
        right = number(self.pick(FACTORS)) if self.chance(0.5) else self.operand(depth)
        self.spend(2)
        return self.binary("*", self.integer(depth), right)

    def integer_division(self, depth):
        left, right = self.integer(depth), number(self.pick(FACTORS)) if self.chance(0.5) else self.operand(depth)
        if right.low <= 0 <= right.high:
            right = self.binary("or", right, number(1))
            right.simpler = []
            right.low = right.low or 1
        if right.low < 0 and not -2**31 < left.low <= left.high < 2**31:
            left = self.binary("div", cast(LONGINT, left), number(2))
        if left.low < 0 and right.high >= 2**31:
            left = cast(LONGWORD, left)
        self.spend(6)
        return self.binary(self.pick(("div", "mod")), left, right)

    def integer_shift(self, depth):
        left, most = self.integer(depth), self.pick((3, 7, 8, 15, 31))
        count = number(self.between(0, most)) if self.chance(0.75) else self.fit(self.integer(depth), 0, most)
        if self.chance(0.5):
            return self.binary("shl", left, count)
        if left.low >= 0:
            return self.binary("shr", left, count)
        if count.low == 0:
            return self.binary("shr", cast(LONGWORD, left), count)
        return Value("(", left if left.type else cast(LONGINT, left), " shr ", count, ")",
                     high=LONGWORD.high >> count.low, is_constant=left.is_constant)

    def integer_cast(self, depth):
        return cast(self.integer_type(), self.integer(depth))

    def integer_unary(self, depth):
        name = self.pick(("not", "-", "abs", "sqr", "hi", "lo", "swap", "sar"))
        if name == "not":
            operand = self.typed(depth)
            parts, type = ("(not ", operand, ")"), operand.type
        elif name in ("hi", "lo"):
            operand = self.typed(depth, (WORD, WORD, SMALLINT, LONGWORD, LONGINT))
            parts, type = (name, "(", operand, ")"), BYTE if operand.type.size == 2 else WORD
        elif name == "swap":
            operand = self.typed(depth, (WORD, SMALLINT, LONGWORD))
            parts, type = ("swap(", operand, ")"), operand.type
        elif name == "sar":
            operand = self.typed(depth, (SHORTINT, SMALLINT))
            type = operand.type
            count = self.fit(self.operand(0), 0, type.size * 8 - 1)
            parts = ("sar", type.name, "(", operand, ", ", count, ")")
        else:
            return self.magnitude(name, self.integer(depth))
        return Value(*parts, low=type.low, high=type.high, type=type, is_constant=operand.is_constant)

    def magnitude(self, name, operand):
        if max(-operand.low, operand.high) > (46340 if name == "sqr" else 2**31 - 1):
            operand = cast(SMALLINT, operand)
        most = max(-operand.low, operand.high)
        if name == "-":
            return Value("(-", operand, ")", low=min(-operand.high, 0), high=max(-operand.low, 255 * self.is_nsp),
                         is_constant=operand.is_constant)
        return Value(name, "(", signed(operand), ")", high=most * most if name == "sqr" else most,
                     operands=[operand], is_constant=operand.is_constant)

    def integer_ordinal(self, depth):
        type = self.pick([BOOLEAN, BOOLEAN, CHAR, *self.types_of("enum", "string")])
        if type.kind == "string":
            return Value("length(", self.place_of(type, depth), ")", high=type.high)
        return Value("ord(", self.value(type, depth), ")", high=type.high, is_constant=True)

    def integer_call(self, depth):
        return self.function_call(lambda type: type.kind in NUMBERS, depth) or self.integer(depth)
