"""A random program from a seed: valid, deterministic, and printing a checksum of each of its variables.

Each program draws its own weights for types, operators and statements, so that some are dense in what others lack.
"""
import random

from aliases import Aliases
from arithmetic import Arithmetic
from expressions import Expressions, of_type
from hardware import ASSEMBLY_SUPPORT, BOARDS, Hardware, only_here
from interrupts import game_program
from loops import Loops
from methods import Methods
from model import (BOOLEAN, BYTE, CHAR, INTEGERS, NUMBERS, ORDINALS, WORD, Callee, Parameter, Scope, Signature, Type,
                   Variable)
from models import model_program
from scenes import scene_parts
from statements import Statements
from tree import Node, statement

HEADING = "{{$mode {}}}{{$goto on}}{{$coperators on}}{{$modeswitch advancedrecords}}\nprogram Seed{};\n"
FAR_BOUNDS = (1990, 8190, 21840, 32760, 65000, 65530, 100000, -1000, -32768, -32770, -70000)
# Noise is no constant to the optimiser, since the first thing a program does is to stir it in a long loop.
SUPPORT = {
    "Sum": "var Sum: word;\n",
    "State": "var State: word; Stir: byte;\n",
    "Noise": "function Noise: byte;\nbegin\nState := word(State * 5 + 13849);\nResult := hi(State);\nend;\n",
    "NoiseWord": "function NoiseWord: word;\nbegin\nResult := Noise;\nResult := Result shl 8 or Noise;\nend;\n",
    "NoiseLong": "function NoiseLong: longword;\nbegin\nResult := NoiseWord;\n"
                 "Result := Result shl 16 or NoiseWord;\nend;\n",
    "Mix": "procedure Mix(Value: word);\nbegin\nSum := word((Sum shl 1 or Sum shr 15) + Value + 1);\nend;\n",
    "MixLong": "procedure MixLong(Value: longword);\nbegin\nMix(lo(Value));\nMix(hi(Value));\nend;\n",
    **ASSEMBLY_SUPPORT,
}


class Generator(Aliases, Arithmetic, Expressions, Statements, Loops, Hardware, Methods):
    def __init__(self, seed, is_nsp):
        self.random, self.seed, self.is_nsp = random.Random(seed * 2 + is_nsp), seed, is_nsp
        self.pick = self.random.choice
        self.names, self.types, self.globals, self.recent, self.setup = 0, [], [], [], []
        self.allows_effects, self.variant, self.makes_only_pure_routines = False, None, False
        # The interpreter, which judges `nsp` mode, runs no assembly.
        self.uses_assembly = not is_nsp and self.chance(0.25)
        self.uses_addresses, self.next_addresses = self.chance(0.25), {}
        self.expression_depth = self.pick((1, 2, 2, 3))
        self.integer_weights = self.pick(((1, 0, 0, 0, 0, 0), (6, 0, 3, 0, 0, 0), (6, 2, 3, 2, 0, 0),
                                          (6, 2, 3, 2, 1, 1), (6, 2, 3, 2, 1, 1), (1, 3, 1, 3, 0, 1),
                                          (1, 1, 1, 1, 2, 2)))
        self.integer_forms = self.weigh(integer_sum=8, integer_bits=4, integer_product=2, integer_division=2,
                                        integer_shift=3, integer_cast=2, integer_unary=2, integer_ordinal=1,
                                        integer_call=3)
        self.simple_forms = self.weigh(assign_number=10, update=6, assign_other=4, call_statement=7, observe=2, jump=2,
                                       assign_pointer=1, assign_routine=1, clamp=1, exchange=1, guarded_index=1,
                                       change_collection=2, fill_or_move=1, wrapped_index=4, assembly=8,
                                       assembly_through_pointer=3)
        self.compound_forms = self.weigh(if_statement=6, for_loop=5, array_loop=3, stepped_loop=3, case_statement=2,
                                         with_statement=2, collection_loop=2, pointer_loop=1, wrapping_loop=1,
                                         labelled_block=1)
        self.scope = Scope(0, [], [], budget=3000, declarations=self.globals)

    def weigh(self, **forms):
        """The first form always has some weight, and always succeeds."""
        weights = [weight * self.pick((0, 1, 1, 1, 3) if index else (1, 2))
                   for index, weight in enumerate(forms.values())]
        return [getattr(self, name) for name in forms], weights

    def choose(self, forms):
        return self.random.choices(*forms)[0]

    def chance(self, probability):
        return self.random.random() < probability

    def between(self, low, high):
        return self.random.randint(low, high)

    def spend(self, cost):
        self.scope.cost += cost * self.scope.repeats

    def new_name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def types_of(self, *kinds):
        return [type for type in self.types if type.kind in kinds]

    def declare(self, variable, section, ending=""):
        section.append(Node(f"var {variable.name}: {variable.type.name}", ending, ";\n", needed_by=variable.name))

    def any_type(self, most_bytes, share_of_integers=0.5):
        others = [type for type in [BOOLEAN, *self.types[-8:], *self.types, CHAR]
                  if type.size <= most_bytes and type.kind != "pointer"]
        return self.integer_type() if self.chance(share_of_integers) else self.pick(others)

    def add_type(self, kind):
        name = self.new_name("T")
        type, text = getattr(self, "new_" + kind)(name)
        self.types.append(type)
        # An enumeration's values may be in use where its name is not.
        self.globals.append(Node(f"type {name} = {text};\n", needed_by=None if type.kind == "enum" else name))

    def new_enum(self, name):
        type = Type("enum", name, 1, 0, self.between(1, 8))
        return type, "(" + ", ".join(map(type.spell, range(type.count))) + ")"

    def new_subrange(self, name):
        low = self.pick((0, 0, 1, -5, 200))
        type = Type("subrange", name, 2, low, low + self.pick((3, 9, 31, 100, 1000)))
        return type, f"{type.low}..{type.high}"

    def new_set(self, name):
        element = self.pick([BYTE, BYTE, CHAR, *self.types_of("enum")])
        high = self.pick((7, 15, 31, 70, 255)) if element is BYTE else element.high
        return Type("set", name, high // 8 + 1, 0, high, element), "set of " + (
            f"0..{high}" if element is BYTE else element.name)

    def new_string(self, name):
        length = self.pick((4, 7, 12, 20))
        return Type("string", name, length + 1, 0, length, CHAR), f"string[{length}]"

    def new_record(self, name):
        fields = {self.new_name("F"): self.any_type(12, 0.75) for _ in range(self.between(1, 5))}
        text = "".join(f"{field}: {type.name}; " for field, type in fields.items())
        return Type("record", name, sum(type.size for type in fields.values()), fields=fields), f"record {text}end"

    def new_variant(self, name):
        whole, low, high = (self.new_name("F") for _ in range(3))
        type = Type("record", name, 2, fields={whole: WORD, low: BYTE, high: BYTE})
        self.variant = type
        return type, f"packed record case boolean of false: ({whole}: word); true: ({low}, {high}: byte) end"

    def new_array(self, name):
        element = self.any_type(40, 0.55)
        if self.types_of("enum") and self.chance(0.15):
            index = self.pick(self.types_of("enum"))
            low, high, text = index.low, index.high, index.name
        else:
            count = self.pick([count for count in (2, 3, 4, 5, 8, 8, 10, 16, 16, 32, 40, 64, 130, 256, 300, 520)
                               if count * element.size <= 700])
            index, low = WORD, self.pick(FAR_BOUNDS if self.chance(0.15) else (0, 0, 0, 0, 1, 1, -3, 250))
            high = low + count - 1
            text = f"{low}..{high}"
        type = Type("array", name, (high - low + 1) * element.size, low, high, element, index)
        return type, f"array[{text}] of {element.name}"

    def new_pointer(self, name):
        element = self.pick([type for variable in self.scope.variables if variable.is_mutable
                             for type in [*INTEGERS, *self.types] if type in variable.type.reachable
                             and type.kind != "pointer"])
        return Type("pointer", name, 2, element=element), "^" + element.name

    def each_leaf(self, place, type, action):
        """Applies an action to every part of a variable that is no array or record."""
        if type.kind == "record":
            return Node(*(self.each_leaf(f"{place}.{name}", inner, action) for name, inner in type.fields.items()))
        if type.kind != "array":
            self.spend(1)
            return action(place, type)
        index = type.index if type.index.kind == "enum" else self.counter_type(type.low, type.high)
        with self.counter(index, type.low, type.high, type.count) as counter:
            return Node(f"for {counter.name} := {index.spell(type.low)} to {index.spell(type.high)} do begin\n",
                        self.each_leaf(f"{place}[{counter.name}]", type.element, action), "end;\n")

    def set_to_noise(self, place, type):
        noise = of_type(BYTE, "Noise")
        if type.kind == "integer" and self.chance(0.85):
            value = self.pick((f"{type.name}({ {1: 'Noise', 2: 'NoiseWord', 4: 'NoiseLong'}[type.size]})",) * 3
                              + ("Noise and 7",))
        elif type.kind in ORDINALS and type.kind != "integer":
            value = Node("" if type.kind == "subrange" else type.name, "(", self.fit(noise, type.low, type.high), ")")
        else:
            value = self.constant(type)
        return Node(place, " := ", value, ";\n")

    def mix_leaf(self, place, type):
        if type.kind == "string":
            return statement(f"writeln({place})")
        if type.kind == "set":
            with self.counter(type.element, type.low, type.high, 1) as counter:
                return statement(f"for {counter.name} in {place} do Mix(ord({counter.name}))")
        return self.mix(of_type(type, place if type.kind in NUMBERS else f"ord({place})"))

    def add_global(self, type):
        variable = Variable(self.new_name("G"), type)
        if type.kind == "pointer":
            start = Node(variable.name, " := ", self.address(type, 0), ";\n")
        elif self.is_spellable(type) and type.size < 20 and self.chance(0.15):
            self.globals.append(Node(f"var {variable.name}: {type.name} = {self.constant(type)};\n",
                                     needed_by=variable.name))
            self.scope.variables.append(variable)
            return
        else:
            start = self.each_leaf(variable.name, type, self.set_to_noise)
        self.declare(variable, self.globals, self.fixed_address(type))
        # Without its initialisation a variable is zero, which a pointer or a subrange cannot be.
        may_be_zero = not self.uses_addresses and not any(inner.kind in ("pointer", "subrange")
                                                          for inner in type.reachable)
        self.setup.append(Node(start, needed_by=variable.name, simpler=[""] * may_be_zero))
        self.scope.variables.append(variable)

    def is_spellable(self, type):
        return self.variant not in type.reachable

    def add_table(self):
        type = self.pick(self.types_of("array", "record", "set", "string"))
        if self.is_spellable(type) and type.size <= 300:
            name = self.new_name("C")
            self.globals.append(Node(f"const {name}: {type.name} = {self.constant(type)};\n", needed_by=name))
            self.scope.variables.append(Variable(name, type, is_mutable=False))

    def stored_type(self, most_bytes, share_of_integers=0.65):
        """A type of which some global has a part, so that there is always an argument for it."""
        while True:
            type = self.any_type(most_bytes, share_of_integers)
            if any(type in variable.type.reachable for variable in self.scope.variables
                   if variable.level == 0 and variable.is_mutable):
                return type

    def new_signature(self, is_pure, is_recursive):
        parameters, room = [], 6 if is_recursive else 24
        for _ in range(self.between(0, 4)):
            mode = self.pick(("", "", "", "const ") if is_pure else ("", "", "", "const ", "var ", "var ", "out "))
            type = self.stored_type(700 if mode in ("var ", "const ") else room, 0.4 if mode else 0.7)
            if type.kind == "array" and type.count <= 40 and type.element is not CHAR and self.chance(0.5) and (
                    mode != "out " and (mode or not is_recursive)):
                type = Type("open", "array of " + type.element.name, 4, 0, type.count - 1, type.element)
            elif not mode and self.types_of("pointer") and self.chance(0.15):
                type = self.pick(self.types_of("pointer"))
            # A `const` argument may or may not be a copy, so it must not change during the call.
            if mode == "const " and not is_pure and type.kind not in ORDINALS:
                mode = "var "
            parameters.append(Parameter(mode, type))
        result = self.pick((BOOLEAN, *[self.stored_type(room)] * 4)) if is_pure or self.chance(0.4) else None
        return Signature(parameters, result, is_pure, is_recursive)

    def heading(self, signature, names):
        texts = [f"{parameter.mode}{name}: {parameter.type.name}" + f" = {parameter.default}" * bool(parameter.default)
                 for name, parameter in zip(names, signature.parameters)]
        texts = [f"{names[-1]}: byte"] * signature.is_recursive + texts
        return f"({'; '.join(texts)})" * bool(texts) + (f": {signature.result.name}" if signature.result else "")

    def add_routines(self, section):
        """One routine; or two that call each other; or several that share a procedure variable and a table."""
        shape = self.pick(("plain",) * 4 + ("recursive", "family")) if self.scope.level == 0 else "plain"
        is_pure = self.scope.is_pure or self.makes_only_pure_routines or self.chance(0.35)
        signature = self.new_signature(is_pure, shape == "recursive")
        last = signature.parameters[-1] if signature.parameters else None
        if shape == "plain" and last and not last.mode and last.type.kind == "integer" and self.chance(0.2):
            last.default = self.constant(last.type)
        count = {"plain": 1, "recursive": self.between(1, 2), "family": self.between(2, 3)}[shape]
        group = [Callee(self.new_name("R"), signature) for _ in range(count)]
        names = [self.new_name("A") for _ in range(len(signature.parameters) + 1)]
        keyword, heading = "function" if signature.result else "procedure", self.heading(signature, names)
        if shape == "recursive":
            section += [Node(f"{keyword} {callee.name}{heading}; forward;\n", needed_by=callee.name)
                        for callee in group]
        cost = 0
        for callee in group:
            body, body_cost = self.routine_body(signature, names, group)
            inline = " inline;" * (shape == "plain" and self.chance(0.1))
            section.append(Node(f"{keyword} {callee.name}{heading};{inline}\n", body, needed_by=callee.name))
            cost = max(cost, body_cost * (15 if signature.is_recursive else 1))
        for callee in group:
            callee.cost = cost
        self.scope.callees += group
        if shape == "family":
            self.add_routine_variables(group, keyword + heading)

    def add_routine_variables(self, group, heading):
        type, variable, table = (self.new_name(prefix) for prefix in "TGC")
        targets, signature, cost = [callee.name for callee in group], group[0].signature, group[0].cost
        entries = ", ".join("@" + self.pick(targets) for _ in range(4))
        self.globals += [Node(f"type {type} = {heading};\n", needed_by=type),
                         Node(f"var {variable}: {type};\n", needed_by=variable),
                         Node(f"const {table}: array[0..3] of {type} = ({entries});\n", needed_by=table)]
        self.setup.append(Node(f"{variable} := @{targets[0]};\n", needed_by=variable))
        self.scope.callees += [Callee(variable, signature, cost, targets=targets), Callee(table, signature, cost, 4)]

    def initialise(self, variable):
        if variable.type.kind in ("array", "record") and (variable.type.size > 24 or self.chance(0.5)):
            self.spend(variable.type.size // 4)
            return Node(variable.name, " := ", self.place_of(variable.type, 0), ";\n")
        return self.each_leaf(variable.name, variable.type,
                              lambda place, type: Node(place, " := ", self.value(type, 0), ";\n"))

    def routine_body(self, signature, names, group):
        outer = self.scope
        level = outer.level + 1
        self.scope = scope = Scope(level, [variable for variable in outer.variables if variable.name != "Result"],
                                   list(outer.callees), 25 if signature.is_recursive else self.pick((20, 60, 300, 900)),
                                   signature.is_pure, signature.is_recursive or outer.is_recursive, signature.result)
        start, unset = [], []
        for name, parameter in zip(names, signature.parameters):
            variable = Variable(name, parameter.type, level, parameter.mode != "const ", not parameter.mode)
            (unset if parameter.mode == "out " else scope.variables).append(variable)
        if signature.result:
            unset.append(Variable("Result", signature.result, level, is_private=True))
        for variable in unset:
            # An `out` argument has no value until it is assigned, under whichever name it is read.
            start.append(self.each_leaf(variable.name, variable.type,
                                        lambda place, type: Node(place, " := ", self.constant(type), ";\n")))
        scope.variables += unset
        for index in range(self.between(1, 4)):
            type = self.stored_type(4 if scope.is_recursive else 24) if index else self.integer_type()
            if index and not scope.is_pure and self.types_of("pointer") and self.chance(0.15):
                type = self.pick(self.types_of("pointer"))
            variable = Variable(self.new_name("V"), type, level, is_private=True)
            self.declare(variable, scope.declarations)
            start.append(Node(self.initialise(variable), needed_by=variable.name))
            scope.variables.append(variable)
        nested = []
        if level < 3 and self.chance(0.15):
            self.add_routines(nested)
        body = [self.any_statement(2) for _ in range(self.between(1, 4))]
        for _ in range(self.between(1, 2) * signature.is_recursive):
            call = self.around_recursion(self.call_statement(0, self.pick(group), f"{names[-1]} - 1"))
            body.insert(self.between(0, len(body)), statement(f"if {names[-1]} > 0 then begin\n", call, "end"))
        if signature.result:
            body.append(statement("Result := ", self.value(signature.result, 2)))
        self.scope = outer
        return Node(*scope.declarations, *nested, "begin\n", *start, *body, "end;\n"), scope.cost + 1

    def declare_everything(self):
        for kind, probability in (("enum", 0.4), ("subrange", 0.25), ("set", 0.25), ("string", 0.15), ("variant", 0.1),
                                  ("array", 1), ("record", 0.7), ("array", 0.8), ("record", 0.2), ("array", 0.5)):
            if self.chance(probability):
                self.add_type(kind)
        for type in [*(self.integer_type() for _ in range(self.between(3, 7))), *self.types, self.any_type(700, 0)]:
            self.add_global(type)
        if self.chance(0.3):
            self.add_record_with_methods()
        for _ in range(self.pick((0, 0, 1, 2))):
            self.add_type("pointer")
            self.add_global(self.types[-1])
        for _ in range(self.between(0, 2)):
            self.add_table()
        for _ in range(self.between(0, 4)):
            self.add_routines(self.globals)

    def program(self):
        self.declare_everything()
        board = self.pick(BOARDS) if self.chance(0.12) else None
        self.scope.cost = 0
        body = [self.call_statement(0, callee) for callee in self.scope.callees if self.chance(0.7)]
        body += [self.any_statement(3) for _ in range(self.between(3, 7))]
        if self.chance(0.3):
            body.append(self.aliased_call())
        if self.chance(0.2):
            body.append(self.ordered_call())
        self.random.shuffle(body)
        if self.chance(0.4) and self.scope.cost < 1500:
            self.scope.free_counters = []
            with self.counter(BYTE, 1, 3, 3) as counter:
                body = [statement(f"for {counter.name} := 1 to 3 do begin\n", *body, "end", simpler=[Node(*body)])]
        report = [Node(self.each_leaf(variable.name, variable.type, self.mix_leaf), statement("writeln(Sum)"),
                       simpler=[""])
                  for variable in list(self.scope.variables) if variable.is_mutable and variable.type.kind != "pointer"]
        if board:
            report.append(self.ballast())
        return self.whole(self.globals, [*self.setup, *body, *report], board)

    def whole(self, declarations, statements, board=None):
        stir = Node(f"for Stir := 0 to 200 do State := word(State * 3 + hi(State) + {self.between(1, 9999)});\n",
                    needed_by="State", simpler=[""])
        return Node(HEADING.format("nsp" if self.is_nsp else "objfpc", self.seed),
                    only_here(f"{{$board {board}}}") if board else "",
                    *(Node(text, needed_by=name) for name, text in SUPPORT.items()), *declarations,
                    "begin\n", stir, *statements, statement("writeln(Sum)"), "end.\n")


def generate(seed):
    """Of every 16 programs, four are in `nsp` mode, four are scenes, one is a model and one is a game."""
    generator = Generator(seed, seed % 4 == 3)
    if seed % 16 in (8, 12):
        return (model_program if seed % 16 == 8 else game_program)(generator)
    return generator.whole(*scene_parts(generator)) if seed % 4 == 2 else generator.program()
