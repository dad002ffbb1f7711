"""Loops. Each has a counter that only the loop assigns, so it ends, and the counter's bounds are known."""
from contextlib import contextmanager

from arithmetic import number
from model import BYTE, INTEGERS, NUMBERS, SMALLINT, Variable
from tree import Node, statement


class Loops:
    @contextmanager
    def counter(self, type, low, high, trips, jumps=(), is_for=False):
        scope = self.scope
        free = [variable for variable in scope.free_counters if variable.type is type]
        # Main and the NMI can share a global only if it does nothing but count `for` loops.
        is_shared = self.makes_only_pure_routines and not scope.is_recursive and is_for and self.chance(0.25)
        if free and not is_shared:
            counter = free[-1]
            scope.free_counters.remove(counter)
        else:
            counter = Variable(self.new_name("I"), type, scope.level, is_mutable=False)
            # Programs of NES Pascal 0.5 count in globals.
            is_global = is_shared or not (scope.is_recursive or self.makes_only_pure_routines) and self.chance(0.25)
            self.declare(counter, self.globals if is_global else scope.declarations)
        counter.bounds, counter.walks = (low, high), None
        outer = scope.repeats, scope.jumps
        scope.repeats *= max(trips, 1)
        scope.jumps = [*(jump for jump in scope.jumps if jump.startswith("goto")), *jumps]
        with self.seeing(counter):
            yield counter
        scope.repeats, scope.jumps = outer
        if not is_shared:
            scope.free_counters.append(counter)

    def counter_type(self, low, high):
        types = [type for type in INTEGERS if type.holds(low, high)]
        return types[0] if self.chance(0.6) else self.pick(types)

    def most_trips(self):
        return max(2, (self.scope.budget - self.scope.cost) // (self.scope.repeats * 4))

    def loop_range(self):
        arrays = [type for type in self.types_of("array") if type.index.kind in NUMBERS]
        if arrays and self.chance(0.7):
            array = self.pick(arrays)
            low, high = array.low + self.chance(0.2), array.high - self.chance(0.2)
        else:
            count = self.pick((1, 2, 3, 4, 5, 8, 8, 16, 30, 128, 255, 256, 257, 300))
            low = self.pick((0, 0, 0, 1, 1, -3, 120, 250, 256 - count, 128 - count, -128, 65536 - count))
            high = low + count - 1
        return low, max(low, min(high, low + self.most_trips() - 1))

    def limit(self, usual, low, high):
        return self.fit(self.integer(1), low, high) if self.chance(0.2) else number(usual)

    def for_loop(self, depth, body=None, span=None):
        low, high = span or self.loop_range()
        first, last = self.limit(low, low, high), self.limit(high, low, high)
        heading = Node(first, " to ", last) if self.chance(0.7) else Node(last, " downto ", first)
        type = self.counter_type(low, high)
        with self.counter(type, low, high, high - low + 1, ("break", "continue"), is_for=True) as counter:
            inside = body(counter) if body else self.block(depth)
        loop = statement("for ", counter.name, " := ", heading, " do begin\n", inside, "end")
        if self.is_nsp and not self.scope.is_pure and self.chance(0.3):
            loop.simpler = []
            return Node(loop, statement("Mix(word(", counter.name, "))"), simpler=[""])
        return loop

    def array_loop(self, depth):
        """Fills, copies, sums and shifts: the loops that an optimiser knows best."""
        array = self.place(lambda type: type.kind == "array" and type.index.kind in NUMBERS
                           and 2 <= type.count <= 3 * self.most_trips(), -1, self.may_write)
        if not array:
            return None
        type, shift = array.declared, self.pick((0, 0, 1, -1))
        source = self.place_of(type, -1)

        def body(counter):
            self.spend(1)
            target, element = Node(array, f"[{counter.name}]"), Node(source, f"[{counter.name} + ", number(shift), "]")
            forms = [Node(target, " := ", element), Node(target, " := ", self.value(type.element, 0))]
            if type.element.kind == "integer":
                total = self.target("integer")
                forms += [Node(target, " := ", self.literal(type.element)), Node(total, " := ", total, " + ", element),
                          Node("if ", element, " > ", total, " then ", total, " := ", element),
                          Node(target, " := ", element, " xor ", self.integer(1))]
            return Node(statement(self.pick(forms)), self.any_statement(0) if self.chance(0.3) else "")

        return self.for_loop(depth, body, (type.low + (shift < 0), type.high - (shift > 0)))

    def stepped_loop(self, depth):
        low, high = self.loop_range()
        step, is_up, form = self.pick((1, 1, 1, 2, 3, 4, 7)), self.chance(0.6), self.pick(("while", "repeat", "goto"))
        start = self.limit(low if is_up else high, low, high)
        type = self.counter_type(low - step * (not is_up), high + step * is_up)
        if self.chance(0.2):
            step = self.fit(self.integer(0), 1, step)
        extra = Node(" and ", self.condition(1), simpler=[""]) if self.chance(0.3) else ""
        jumps = () if form == "goto" else ("break",)
        with self.counter(type, low, high, high - low + 1, jumps) as counter:
            body = Node(self.block(depth), "inc(" if is_up else "dec(", counter.name, ", ", step, ");\n")
        test = self.pick((f"<= {high}", f"< {high + 1}") if is_up else (f">= {low}", f"> {low - 1}"))
        going = Node(f"({counter.name} {test})", extra)
        if form == "while":
            loop = Node("while ", going, " do begin\n", body, "end")
        elif form == "repeat":
            loop = Node("repeat\n", body, "until not (", going, ")")
        else:
            label = self.new_label()
            loop = Node(label, ":\n", body, "if ", going, " then goto ", label)
        after = "" if self.scope.is_pure or self.chance(0.6) else statement("Mix(word(", counter.name, "))")
        return Node(counter.name, " := ", start, ";\n", loop, ";\n", after, simpler=[""])

    def wrapping_loop(self, depth):
        """A byte that counts to a value it may reach only by wrapping."""
        trips = min(self.pick((3, 8, 20, 256)), self.most_trips())
        step, last = self.pick((1, -1)), self.pick((0, 0, 255, 128, 5))
        with self.counter(BYTE, 0, 255, trips, ("break",)) as counter:
            body = self.block(depth)
        return statement(f"{counter.name} := {(last - step * trips) % 256};\nrepeat\n", body,
                         "inc(" if step > 0 else "dec(", f"{counter.name});\nuntil {counter.name} = {last}")

    def collection_loop(self, depth):
        def fits(type):
            is_walkable = type.kind in ("open", "enum", "set", "string") or (
                type.kind == "array" and type.element.kind in NUMBERS)
            return is_walkable and type.count <= self.most_trips()

        # Whether `for ... in` sees the changes of its own body is not defined, so it walks what cannot change.
        place = self.place(fits, 0, lambda variable: variable.type.kind == "open" or not self.may_write(variable))
        if not place:
            return None
        type, jumps = place.declared, ("break", "continue")
        if type.kind == "open":
            with self.counter(SMALLINT, 0, type.high, type.count, jumps) as counter:
                counter.walks = place.variable
                heading = self.pick(("0 to high({})", "length({}) - 1 downto 0")).format(place.variable.name)
                return statement(f"for {counter.name} := {heading} do begin\n", self.block(depth), "end")
        element = type if type.kind == "enum" else type.element
        with self.counter(element, element.low, element.high, type.count, jumps) as counter:
            heading = Node(f" := low({type.name}) to ", place) if type.kind == "enum" else Node(" in ", place)
            return statement("for ", counter.name, heading, " do begin\n", self.block(depth), "end")

    def pointer_loop(self, depth):
        pointer = self.pick(self.types_of("pointer") or [None])
        array = pointer and not self.scope.is_pure and self.place(
            lambda type: type.kind == "array" and type.element is pointer.element and type.index.kind in NUMBERS
            and type.count <= self.most_trips(), 0, self.may_write)
        if not array:
            return None
        type, walker = array.declared, Variable(self.new_name("P"), pointer)
        self.declare(walker, self.scope.declarations)
        start, step = self.pick(((type.low, "inc"), (type.high, "dec")))
        with self.counter(self.counter_type(1, type.count), 1, type.count, type.count, ("break",)) as counter:
            with self.seeing(Variable(walker.name + "^", pointer.element, self.scope.level)):
                body = self.block(depth)
        return statement(walker.name, " := @", array, f"[{start}];\nfor {counter.name} := 1 to {type.count} do begin\n",
                         body, f"{step}({walker.name});\nend")
