"""A large value parameter whose argument changes during the call. The callee must go on seeing the old value."""
from hardware import only_here
from model import Scope
from tree import Node, statement


class Aliases:
    def part_of(self, place, type):
        """A field or an element, with a constant index."""
        if type.kind == "record":
            name = self.pick(list(type.fields))
            return f"{place}.{name}", type.fields[name]
        return f"{place}[{type.index.spell(self.between(type.low, type.high))}]", type.element

    def aliased_call(self):
        """Declares routines, and returns the main block's call of them."""
        whole = self.pick([variable for variable in self.scope.variables
                           if variable.is_mutable and variable.type.kind in ("array", "record")])
        argument, type = whole.name, whole.type
        while (inner := self.part_of(argument, type))[1].kind in ("array", "record") and self.chance(0.5):
            argument, type = inner
        changed, changed_type = inner
        while changed_type.kind in ("array", "record") and self.chance(0.7):
            changed, changed_type = self.part_of(changed, changed_type)

        taker, helper, value, part, handle = (self.new_name(prefix) for prefix in "RRAAG")
        way = self.pick(("name", "callee", "var", "forwarded", "nested", "handle"))
        outer, self.scope = self.scope, Scope(1, [], [], budget=0)
        change = self.each_leaf(changed if way in ("name", "callee") else part, changed_type, self.set_to_noise)
        look = self.each_leaf(value, type, self.mix_leaf)
        counters, self.scope = Node(*self.scope.declarations), outer

        by_value, by_name = f"{value}: {type.name}", f"var {part}: {changed_type.name}"
        both = f"{by_value}; {by_name}"

        def procedure(name, parameters, *body, declarations=counters):
            return Node(f"procedure {name}({parameters});\n", declarations, "begin\n", *body, "end;\n", needed_by=name)

        if way == "name":
            routines, call = [procedure(taker, by_value, change, look)], f"{taker}({argument})"
        elif way == "callee":
            routines = [procedure(helper, "", change), procedure(taker, by_value, f"{helper};\n", look)]
            call = f"{taker}({argument})"
        elif way == "nested":
            routines = [procedure(helper, by_name, f"{taker}({argument});\n",
                                  declarations=procedure(taker, by_value, change, look))]
            call = f"{helper}({changed})"
        else:
            routines, call = [procedure(taker, both, change, look)], f"{taker}({argument}, {changed})"
        if way == "forwarded":
            routines.append(procedure(helper, by_name, f"{taker}({argument}, {part});\n", declarations=""))
            call = f"{helper}({changed})"
        if way == "handle":
            routines.append(Node(f"var {handle}: procedure({both});\n", needed_by=handle))
            call = f"{handle} := @{taker};\n{handle}({argument}, {changed})"
        self.globals += routines
        return statement(call)

    def ordered_call(self):
        """The second argument changes the first. Free Pascal, which promises no order, is told it."""
        whole = self.pick([variable for variable in self.scope.variables
                           if variable.is_mutable and variable.type.kind in ("array", "record", "string", "set")])
        type, (taker, changer, value, copy) = whole.type, (self.new_name(prefix) for prefix in "RRAG")
        outer, self.scope = self.scope, Scope(1, [], [], budget=0)
        change, look = self.each_leaf(whole.name, type, self.set_to_noise), self.each_leaf(value, type, self.mix_leaf)
        counters, self.scope = Node(*self.scope.declarations), outer
        self.globals += [Node(f"var {copy}: {type.name};\n", needed_by=copy),
                         Node(f"function {changer}: byte;\n", counters, "begin\n", change, "Result := 0;\nend;\n",
                              needed_by=changer),
                         Node(f"procedure {taker}({self.pick(('', 'const '))}{value}: {type.name}; Later: byte);\n",
                              counters, "begin\n", look, "end;\n", needed_by=taker)]
        return statement(only_here(f"{taker}({whole.name}, {changer})",
                                   f"{copy} := {whole.name}; {taker}({copy}, {changer})"))
