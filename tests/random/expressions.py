"""Places, calls, and values of every type but the integers."""
from arithmetic import number, signed
from model import BOOLEAN, BYTE, CHAR, NUMBERS, ORDINALS, Value
from tree import Node, joined

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")


def of_type(type, *parts):
    return Value(*parts, low=type.low, high=type.high, type=type if type.kind != "subrange" else None)


class Expressions:
    def read(self, variable):
        value = of_type(variable.type, variable.name)
        if variable.bounds:
            value.low, value.high = variable.bounds
        return value

    def may_write(self, variable):
        if self.scope.is_pure:
            return variable.is_private and variable.level == self.scope.level and variable.type.kind != "pointer"
        return variable.is_mutable

    def place(self, wanted, depth, allowed=lambda variable: True):
        """A variable, or a part of one, whose type is wanted. None if there is none."""
        variables = [variable for variable in self.scope.variables
                     if allowed(variable) and any(map(wanted, variable.type.reachable))]
        if not variables:
            return None
        # Favour what is near, and what was just used: that is where values flow.
        recent = [variable for variable in self.recent[-4:] if variable in variables]
        near = variables[-6:] if self.chance(0.4) else variables
        variable = self.pick(recent if recent and self.chance(0.35) else near)
        self.recent.append(variable)
        parts, type = [variable.name], variable.type
        while not wanted(type):
            if type.kind == "record":
                name = self.pick([name for name, inner in type.fields.items() if any(map(wanted, inner.reachable))])
                parts.append("." + name)
                type = type.fields[name]
                continue
            if type.kind == "pointer":
                parts.append("^")
            else:
                index = self.open_index(variable, depth) if type.kind == "open" else self.index(type, depth)
                parts[-1:] = [", ", index, "]"] if parts[-1] == "]" else [parts[-1], "[", index, "]"]
            type = type.element
        value = self.read(variable) if len(parts) == 1 else of_type(type, *parts)
        value.declared, value.variable = type, variable
        return value

    def place_of(self, type, depth, allowed=lambda variable: True):
        return self.place(lambda other: other is type, depth, allowed)

    def index(self, array, depth):
        # Free Pascal reads a byte as signed if it indexes an array whose first index is negative.
        index = self.plain_index(array, depth)
        return Node("{int64}(", index, ")") if array.low < 0 else index

    def plain_index(self, array, depth):
        if array.index.kind not in NUMBERS:
            return self.value(array.index, depth - 1)
        counters = [variable for variable in self.scope.variables if variable.bounds and variable.type.kind in NUMBERS
                    and variable.bounds[1] - variable.bounds[0] < array.count]
        if counters and self.chance(0.85):
            return self.affine_index(self.read(self.pick(counters)), array)
        if depth < 0 or self.chance(0.25):
            return number(self.pick_value(array.low, array.high))
        return self.fit(self.integer(depth - 1), array.low, array.high)

    def affine_index(self, counter, array):
        if array.holds(counter.low, counter.high) and self.chance(0.7):
            return counter
        scale = self.pick((1, 1, 1, -1, 2, 3, 4))
        if (counter.high - counter.low) * scale >= array.count:
            scale = 1
        low, high = sorted((counter.low * scale, counter.high * scale))
        offset = number(self.between(array.low - low, array.high - high))
        if scale == -1:
            return Node(offset, " - ", counter)
        return Node(counter, f" * {scale}" * (scale > 1), " + ", offset)

    def open_index(self, array, depth):
        for variable in self.scope.variables:
            if variable.walks is array:
                return variable.name
        if depth < 0 or self.chance(0.3):
            return self.pick(("0", f"high({array.name})"))
        return Node(self.fit(self.integer(depth - 1), 0, 255), f" mod length({array.name})")

    def function_call(self, wanted, depth):
        callees = [callee for callee in self.affordable_callees() if callee.signature.result
                   and wanted(callee.signature.result) and (callee.signature.is_pure or self.allows_effects)]
        if not callees:
            return None
        callee = self.pick(callees)
        return of_type(callee.signature.result, self.call(callee, depth - 1))

    def affordable_callees(self):
        scope = self.scope
        return [callee for callee in scope.callees if (callee.signature.is_pure or not scope.is_pure)
                and scope.cost + callee.cost * scope.repeats <= scope.budget]

    def call(self, callee, depth, levels=None):
        self.spend(callee.cost)
        arguments = [levels or self.fit(self.operand(0), 0, 3)] if callee.signature.is_recursive else []
        for parameter in callee.signature.parameters:
            if not (parameter.default and self.chance(0.5)):
                arguments.append(self.argument(parameter, depth))
        index = Node("[", self.fit(self.integer(0), 0, callee.table_size - 1), "]") if callee.table_size else ""
        return Node(self.receiver(callee, depth) if callee.receiver else "", callee.name, index,
                    "(", joined(", ", arguments), ")")

    def argument(self, parameter, depth):
        type = parameter.type
        allowed = self.may_write if parameter.mode in ("var ", "out ") else lambda variable: True
        if type.kind == "open":
            return self.place(lambda other: other.kind == "array" and other.element is type.element
                              and other.count <= type.count, depth, allowed)
        if parameter.mode in ("var ", "out "):
            return self.place_of(type, depth, allowed)
        return self.value(type, depth)

    def value(self, type, depth):
        """An expression that may be assigned to the type."""
        if type.kind in NUMBERS:
            value = self.literal(type) if self.chance(0.12) else self.integer(depth)
            exact = type.kind == "subrange" or value.is_constant
            return self.fit(value, type.low, type.high) if exact else value
        if type.kind == "boolean":
            return self.condition(depth)
        if type.kind == "pointer":
            return self.address(type, self.scope.level)
        if depth > 0 and self.chance(0.3) and (call := self.function_call(lambda other: other is type, depth)):
            return call
        if (type.kind in ("array", "record") or self.chance(0.4)) and (place := self.place_of(type, depth - 1)):
            return place
        if depth <= 0 or self.chance(0.2):
            return self.constant(type)
        if type.kind == "set":
            return self.set_value(type, depth - 1)
        if type.kind == "string":
            return self.string_value(type, depth - 1)
        if type is CHAR and self.chance(0.3):
            return Node("upcase(", self.value(CHAR, depth - 1), ")")
        return Node("chr" if type is CHAR else type.name, "(", self.fit(self.integer(depth - 1), 0, type.high), ")")

    def address(self, pointer, level):
        def allowed(variable):
            return variable.is_mutable and variable.level <= level

        if self.chance(0.2) and (other := self.place_of(pointer, 0, allowed)):
            return other
        return Node("@", self.place_of(pointer.element, 1, allowed))

    def constant(self, type):
        if type.kind in ORDINALS:
            return type.spell(self.pick_value(type.low, type.high))
        if type.kind == "string":
            return "'" + "".join(self.pick("abAB z0") for _ in range(self.between(0, min(type.high, 6)))) + "'"
        if type.kind == "array":
            return "(" + ", ".join(self.constant(type.element) for _ in range(type.count)) + ")"
        if type.kind == "record":
            return "(" + "; ".join(f"{name}: {self.constant(inner)}" for name, inner in type.fields.items()) + ")"
        return "[" + ", ".join(self.labels(type.element, type.low, type.high, self.between(0, 4))) + "]"

    def labels(self, type, low, high, count):
        """Values and ranges that do not overlap."""
        if self.chance(0.5):
            start = self.pick_value(low, high)
            values = [value for value in range(start, min(start + count, high + 1)) if self.chance(0.9)]
        else:
            values = sorted({self.pick_value(low, high) for _ in range(count)})
        labels = []
        for value, following in zip(values, [*values[1:], high + 1]):
            last = self.between(value, min(following - 1, value + 40)) if self.chance(0.3) else value
            labels.append(type.spell(value) + (".." + type.spell(last) if last > value else ""))
        return labels

    def member(self, type, depth):
        if type.element.kind in NUMBERS:
            return self.fit(self.integer(depth), type.low, type.high)
        return self.value(type.element, depth)

    def set_value(self, type, depth):
        if self.chance(0.3):
            first, second = self.member(type, depth), self.member(type, depth)
            # Free Pascal refuses a constant that is listed twice.
            is_varying = hasattr(first, "variable")
            return Node("[", first, ", " if is_varying else "..", second, "]")
        self.spend(type.size)
        left, right = self.place_of(type, depth), self.value(type, depth)
        return Node("(", left, self.pick((" + ", " - ", " * ")), right, ")", simpler=[left, right])

    def string_value(self, type, depth):
        self.spend(10)
        left = self.place_of(self.pick(self.types_of("string")), depth)
        if self.chance(0.3):
            start, count = self.fit(self.operand(0), 1, 8), self.fit(self.operand(0), 0, 7)
            return Node("copy(", left, ", ", start, ", ", count, ")", simpler=[left])
        right = self.value(self.pick((type, CHAR)), 0)
        return Node("(", joined(" + ", self.pick(((left, right), (right, left)))), ")", simpler=[left])

    def condition(self, depth):
        choice = self.random.random()
        if depth > 0 and choice < 0.25:
            left, right = self.condition(depth - 1), self.condition(depth - 1)
            return Node("(", left, self.pick((" and ", " or ") * 3 + (" xor ", " = ", " <> ")), right, ")",
                        simpler=[left, right])
        if depth > 0 and choice < 0.3:
            return Node("(not ", operand := self.condition(depth - 1), ")", simpler=[operand])
        if choice < 0.4 and (flag := (depth > 0 and self.function_call(lambda type: type is BOOLEAN, depth))
                             or self.place_of(BOOLEAN, depth - 1)):
            return flag
        if depth > 0 and choice < 0.5:
            return self.other_test(depth - 1)
        left = self.integer(depth - 1)
        if choice < 0.55:
            return Node("odd(", left, ")", simpler=["true", "false"])
        right = self.integer(depth - 1) if self.chance(0.5) else number(self.pick_value(left.low, left.high))
        if min(left.low, right.low) < 0:
            left, right = signed(left), signed(right)
        return Node("(", left, f" {self.pick(COMPARISONS)} ", right, ")", simpler=["true", "false"])

    def other_test(self, depth):
        type = self.pick([BYTE, CHAR, *self.types_of("enum", "set", "string", "pointer")])
        operators = {"set": ("=", "<>", "<=", ">="), "pointer": ("=", "<>")}.get(type.kind, COMPARISONS)
        left = self.place_of(type, depth)
        if type is BYTE or not left:
            members = self.labels(BYTE, 0, 255, 4) or ["7"]
            parts = (self.fit(self.integer(depth), 0, 65535), " in [", ", ".join(members), "]")
        elif type.kind == "set" and self.chance(0.6):
            parts = (self.member(type, depth), " in ", left)
        else:
            parts = (left, f" {self.pick(operators)} ", self.value(type, depth))
        return Node("(", *parts, ")", simpler=["true", "false"])
