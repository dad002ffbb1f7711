"""Statements other than loops. Any of them can be dropped and the program stays valid."""
from contextlib import contextmanager

from model import BOOLEAN, BYTE, CHAR, NUMBERS, ORDINALS, SHORTINT, SMALLINT, WORD, Value, Variable
from tree import Node, joined, statement


class Statements:
    def block(self, depth, most=3):
        return Node(*[self.any_statement(depth) for _ in range(self.between(1, most))])

    def any_statement(self, depth):
        self.spend(1)
        while True:
            forms = self.compound_forms if depth > 0 and self.chance(0.45) else self.simple_forms
            if made := self.choose(forms)(depth - 1):
                return made

    @contextmanager
    def effects(self):
        """Where `nsp` mode, which fixes the order of evaluation, may call routines that have effects."""
        self.allows_effects = self.is_nsp
        yield
        self.allows_effects = False

    @contextmanager
    def seeing(self, *variables):
        self.scope.variables += variables
        yield
        del self.scope.variables[-len(variables):]

    def target(self, *kinds):
        return self.place(lambda type: type.kind in kinds, 1, self.may_write)

    def assign_number(self, depth):
        with self.effects():
            target = self.target(*NUMBERS)
            return statement(target, " := ", self.value(target.declared, self.between(0, self.expression_depth)))

    def assign_other(self, depth):
        target = self.target(self.pick(("boolean", "char", "enum", "set", "string", "array", "record")))
        if not target:
            return None
        self.spend(target.declared.size // 4)
        return statement(target, " := ", self.value(target.declared, 2))

    def assign_pointer(self, depth):
        if target := self.target("pointer"):
            return statement(target, " := ", self.address(target.declared, target.variable.level))
        return None

    def assign_routine(self, depth):
        variables = [callee for callee in self.scope.callees if callee.targets]
        if self.scope.is_pure or not variables:
            return None
        variable = self.pick(variables)
        return statement(variable.name, " := @", self.pick(variable.targets))

    def update(self, depth):
        target = self.target("integer")
        amount = self.integer(1) if self.chance(0.6) else self.literal()
        if amount.is_constant:
            amount = self.fit(amount, 0, target.declared.high)
        choice = self.random.random()
        if choice < 0.25:
            return statement(self.pick(("inc(", "dec(")), target, ")")
        if choice < 0.45:
            return statement(self.pick(("inc(", "dec(")), target, ", ", amount, ")")
        if choice < 0.55:
            return statement(target, self.pick((" += ", " -= ", " *= ")), amount)
        if choice < 0.7 and target.low == 0:
            return statement(target, " := ", target, self.pick((" shl ", " shr ")), self.between(1, 3))
        return statement(target, " := ", target, self.pick((" + ", " - ", " xor ", " or ", " and ")), amount)

    def clamp(self, depth):
        target = self.target("integer")
        limit = self.literal(target.declared) if self.chance(0.7) else self.place_of(target.declared, 0)
        action = self.pick((Node(target, " := ", limit), Node("dec(", target, ", ", limit, ")"), Node(target, " := 0")))
        return statement("if ", target, self.pick((" > ", " >= ", " < ", " = ")), limit, " then ", action)

    def exchange(self, depth):
        first = self.target(*ORDINALS, "record")
        second, third = (self.place_of(first.declared, 1, self.may_write) for _ in range(2))
        return Node(*(statement(a, " := ", b) for a, b in ((third, first), (first, second), (second, third))))

    def guarded_index(self, depth):
        array = self.target("array")
        index = self.place(lambda type: type.kind == "integer", -1)
        if not array or array.declared.index.kind not in NUMBERS:
            return None
        type = array.declared
        return statement("if (", index, f" >= {type.low}) and (", index, f" <= {type.high}) then ",
                         array, "[{int64}(", index, ")] := ", self.value(type.element, 1))

    def wrapped_index(self, depth):
        """An index that is right only after it has wrapped."""
        array = self.place(lambda type: type.kind == "array" and type.count > 256, -1, self.may_write)
        array = array if array and self.chance(0.7) else self.target("array")
        operand = self.place(lambda type: type.kind == "integer" and type.size > 1, -1, self.may_write)
        if not array or not operand or array.declared.index.kind not in NUMBERS:
            return None
        type, narrow = array.declared, self.pick((WORD, WORD, SMALLINT, SMALLINT, BYTE, SHORTINT))
        low, high = max(type.low, narrow.low), min(type.high, narrow.high)
        if low > high:
            return None
        factor, addend = self.pick((1, 1, 3, 5, 75, 257)), self.pick((1, 7, 74, 1000, 40000, 65530, -5, -300, -32000))
        modulus = 256**narrow.size
        start = (self.between(low, high) - addend) * pow(factor, -1, modulus)
        start = (start - narrow.low) % modulus + narrow.low
        index = Node("{int64}(", narrow.name, "({int64}(", operand, f") * {factor} + ({addend})))")
        use = Node(array, "[", index, "] := ", self.value(type.element, 1))
        if type.element.kind == "integer" and not self.scope.is_pure and self.chance(0.6):
            use = Node("Mix(word(", array, "[", index, "]))")
        hidden = self.fit(self.operand(0), 0, 1)
        return Node(statement(operand, f" := {operand.declared.name}({start} + {{int64}}(", hidden, "))"),
                    statement("if (", index, f" >= {low}) and (", index, f" <= {high}) then ", use))

    def change_collection(self, depth):
        target = self.target("set", "string", "enum")
        if not target:
            return None
        type = target.declared
        if type.kind == "set":
            return statement(self.pick(("include(", "exclude(")), target, ", ", self.member(type, 1), ")")
        if type.kind == "enum":
            end, step = self.pick((("high", "succ"), ("low", "pred")))
            return statement("if ", target, f" <> {end}({type.name}) then ", target, f" := {step}(", target, ")")
        if self.chance(0.25) and type.high >= 11:
            self.spend(40)
            return statement("str(", self.integer(1), ", ", target, ")")
        index = self.fit(self.integer(0), 1, 4)
        return statement("if length(", target, ") >= ", 4, " then ", target, "[", index, "] := ", self.value(CHAR, 1))

    def fill_or_move(self, depth):
        target = self.place(lambda type: type.is_plain and type.kind != "integer", 1, self.may_write)
        if not target:
            return None
        type = target.declared
        self.spend(type.size // 4)
        if type.kind == "record" or type.index.kind not in NUMBERS or self.chance(0.4):
            return statement("fillchar(", target, ", sizeof(", type.name, "), ", self.fit(self.operand(1), 0, 255), ")")
        most = self.between(1, type.count)
        count = most if self.chance(0.6) else self.fit(self.integer(0), 0, most)
        start, end = (self.between(type.low, type.high - most + 1) for _ in range(2))
        return statement("move(", self.place_of(type, 0), f"[{start}], ", target, f"[{end}], ", count,
                         f" * sizeof({type.element.name}))")

    def call_statement(self, depth, callee=None, levels=None):
        if not callee:
            if not (callees := self.affordable_callees()):
                return None
            callee = self.pick(callees[-3:] if self.chance(0.5) else callees)
        result, call = callee.signature.result, self.call(callee, 1, levels)
        if result is BOOLEAN and self.chance(0.7):
            return statement("if ", self.condition(0), self.pick((" and ", " or ")), call, " then begin\n",
                             self.block(0), "end")
        # Free Pascal may find the target's address before the call or after it, so it must not move.
        targets = [variable.name for variable in self.scope.variables if self.may_write(variable) and result
                   and (variable.type is result or (variable.type.kind == "integer" and result.kind in NUMBERS))]
        if not targets:
            return statement(call)
        target = self.pick(targets)
        if callee.signature.is_pure and result.kind == "integer":
            return statement(target, " := ", call, self.pick((" + ", " - ", " xor ")), self.integer(1))
        return statement(target, " := ", call)

    def observe(self, depth):
        if self.scope.is_pure:
            return None
        self.spend(2)
        if self.scope.repeats == 1 and self.chance(0.15):
            shown = self.place(lambda type: type.kind in (*NUMBERS, "boolean"), 1)
            return statement("writeln(", shown, self.pick(("", ":7")), ")")
        return self.mix(self.integer(2))

    def mix(self, value):
        if value.high - value.low > 65535:
            return statement("MixLong(longword(", value, "))")
        return statement("Mix(word(", value, "))")

    def jump(self, depth):
        jumps = list(self.scope.jumps)
        if self.scope.level:
            jumps.append(Node("exit(", self.value(self.scope.result, 1), ")") if self.scope.result else "exit")
        return statement("if ", self.condition(1), " then ", self.pick(jumps)) if jumps else None

    def if_statement(self, depth):
        with self.effects():
            condition = self.condition(2)
        blocks = [self.block(depth) for _ in range(self.between(1, 2))]
        return statement("if ", condition, " then begin\n", joined("end else begin\n", blocks), "end", simpler=blocks)

    def case_statement(self, depth):
        type = self.pick([None, None, CHAR, *self.types_of("enum")])
        selector = type and self.place_of(type, 1)
        if not selector:
            type, selector = self.integer_type(), self.integer(1)
            if self.chance(0.7) or selector.is_constant or not type.holds(selector.low, selector.high):
                start = self.pick((0, 0, 0, 1, -4, 250))
                selector = self.fit(selector, start, start + self.pick((3, 7, 15)))
                # Free Pascal types a constant by its value, and would wrap a label that lies beyond that type.
                if selector.is_constant:
                    selector = Value("{int64}(", selector, ")", low=selector.low, high=selector.high, is_constant=True)
        labels = self.labels(type, selector.low, selector.high, self.between(2, 12))
        self.random.shuffle(labels)
        # Arms that only pick a constant can become a table.
        target = self.target("integer") if self.chance(0.3) else None

        def body():
            return statement(target, " := ", self.literal(target.declared)) if target else self.block(depth - 1, 2)

        arms = []
        while labels:
            taken = [labels.pop() for _ in range(min(len(labels), self.pick((1, 1, 1, 2, 3))))]
            arms.append(statement(", ".join(taken), ": begin\n", body(), "end"))
        otherwise = Node("else\n", body(), simpler=[""]) if self.chance(0.6) else ""
        return statement("case ", selector, " of\n", *arms, otherwise, "end") if arms else None

    def with_statement(self, depth):
        record = self.place(lambda type: type.kind == "record", 1)
        if not record or any(variable.name in record.declared.fields for variable in self.scope.variables):
            return None
        owner = record.variable
        is_private = owner.is_private and owner.type.kind != "pointer"
        with self.seeing(*(Variable(name, type, owner.level, owner.is_mutable, is_private)
                           for name, type in record.declared.fields.items())):
            return statement("with ", record, " do begin\n", self.block(depth, 4), "end")

    def labelled_block(self, depth):
        label = self.new_label()
        self.scope.jumps.append("goto " + label)
        body = Node(self.block(depth), self.jump(depth), self.block(depth))
        self.scope.jumps.pop()
        return Node(body, Node(label, ": ;\n", needed_by=label), simpler=[""])

    def new_label(self):
        label = self.new_name("L")
        self.scope.declarations.append(Node("label ", label, ";\n", needed_by=label))
        return label
