"""Games in which main and the NMI run the same routines, and then share variables. They check themselves.

Main never waits, so NMIs fall all over its code.
"""
from model import NUMBERS
from tree import Node, statement

CALLING_NMIS, ALL_NMIS = 12, 100
# Each has a type, its value with the byte N in every place, and a test that all its bytes are the same.
SHAPES = (("word", "{n} * $101", "hi({x}) = lo({x})"),
          ("longword", "{n} * $1010101", "(hi({x}) = lo({x})) and (byte({x}) = {x} shr 24)"),
          ("fixed", "({n} and 127) * 257 + ({n} and 127) / 256", "trunc({x} * 256) mod 65793 = 0"),
          ("TTrio", "Trio({n})", "({x}.A = {x}.B) and ({x}.A = {x}.C)"),
          ("TText", "Twice(chr({n}))", "{x}[1] = {x}[length({x})]"))
SUPPORT = {
    "Ticks": "var Ticks, Turn, Delay: byte; WrongInMain, WrongInNmi: boolean; PpuControl: byte absolute $2000; "
             "PpuStatus: byte absolute $2002;\n",
    "TTrio": "type TTrio = record A, B, C: word end;\n",
    "Trio": "function Trio(N: byte): TTrio; begin Result.A := N; Result.B := N; Result.C := N end;\n",
    "TText": "type TText = string[7];\n",
    "Twice": "function Twice(C: char): TText; begin Result := C + C + C + C end;\n",
    "Spell": "function Spell(N: longint): byte; var S: string[11]; C: char; "
             "begin str(N, S); Result := 0; for C in S do Result := Result * 3 + ord(C) end;\n",
    "Five": "var Rolls: byte;\nfunction Five: byte; noinline; begin inc(Rolls); Result := 5 end;\n",
}


class Game:
    def __init__(self, generator):
        self.generator, self.pick, self.chance = generator, generator.pick, generator.chance
        self.declarations, self.setup, self.in_nmi, self.in_main, self.ending = [], [], [], [], []

    def declare(self, type):
        """Returns a name to depend on, and ways to reach the variable."""
        name, shape = self.generator.new_name("S"), self.pick(("plain", "plain", "field", "element", "pointer"))
        if shape == "pointer" and type == "TText":
            shape = "plain"
        text, places = {
            "plain": (type, [name]),
            "field": (f"record Before: byte; It: {type} end", [f"{name}.It"]),
            "element": (f"array[0..3] of {type}; {name}_At: byte = 2", [f"{name}[2]", f"{name}[{name}_At]"]),
            "pointer": (f"{type}; {name}_At: ^{type} = @{name}", [name, f"{name}_At^"])}[shape]
        self.declarations.append(Node(f"var {name}: {text};\n", needed_by=name))
        return name, lambda: self.pick(places)

    def share_value(self):
        """One side or both store it, and the other must always find it whole."""
        type, value, is_whole = self.pick(SHAPES)
        name, place = self.declare(type)
        copy = f"{name}_Copy"
        self.declarations.append(Node(f"var {copy}: {type};\n", needed_by=name))
        self.setup.append(Node(f"{place()} := {value.format(n='Ticks')};\n", needed_by=name))
        writers = self.pick(("main", "nmi", "main nmi"))
        if "main" in writers:
            self.in_nmi.append(statement(f"if not ({is_whole.format(x=place())}) then WrongInNmi := true"))
            self.in_main.append(statement(f"inc(Turn); {place()} := {value.format(n='Turn')}"))
        if "nmi" in writers:
            self.in_nmi.append(statement(f"{place()} := {value.format(n='Delay')}"))
            self.in_main.append(statement(f"{copy} := {place()}; ",
                                          f"if not ({is_whole.format(x=copy)}) then WrongInMain := true"))

    def share_count(self):
        """Main adds what it takes away again, so all that is left is the NMI's."""
        type = self.pick(("byte", "byte", "word", "longint", "fixed"))
        name, place = self.declare(type)
        step, amount = self.pick((1, 3, 100)), self.pick(("1", "5", "Five", "Turn"))
        self.declarations.append(Node(f"var {name}_Nmi: {type};\n", needed_by=name))
        self.in_nmi.append(statement(f"inc({place()}, {step}); inc({name}_Nmi, {step})"))
        self.in_main.append(statement("; ".join(
            self.pick((f"{word}({place()}, {amount})", f"{place()} {sign}= {amount}",
                       f"{place()} := {place()} {sign} {amount}"))
            for word, sign in (("inc", "+"), ("dec", "-")))))
        self.ending.append(Node(f"if {place()} <> {name}_Nmi then writeln('{name} lost an update');\n", needed_by=name))

    def share_calls(self):
        """Returns statements for main and for the NMI that call what changes nothing, and compare with the setup."""
        generator, sides = self.generator, ([], [])
        for _ in range(3):
            generator.scope.cost = 0
            call = generator.function_call(lambda type: type.kind in NUMBERS, 2) or generator.integer(2)
            value, name = Node(self.pick(("longint(", "Spell(longint(")), call), generator.new_name("E")
            value = Node(value, ")" * value.parts[0].count("("))
            self.declarations.append(Node(f"var {name}: longint;\n", needed_by=name))
            self.setup.append(Node(name, " := ", value, ";\n", needed_by=name))
            for side, flag in zip(sides, ("WrongInMain", "WrongInNmi")):
                side.append(statement("if ", value, f" <> {name} then {flag} := true"))
        return sides

    def parts(self, declarations, setup):
        main_calls, nmi_calls = self.share_calls()
        for _ in range(self.generator.between(1, 3)):
            self.pick((self.share_value, self.share_count))()
        # The calls may take longer than a frame, so the NMI is off meanwhile, and ends early in a VBlank.
        tick = Node(f"procedure Tick;\nbegin\nif Ticks = {ALL_NMIS} then exit;\ninc(Ticks);\nDelay := Delay * 5 + 1;\n",
                    f"if Ticks < {CALLING_NMIS} then begin\nPpuControl := 0;\n", *nmi_calls,
                    "if PpuStatus = 0 then;\nrepeat until PpuStatus >= $80;\nend;\n", *self.in_nmi,
                    "asm lda Delay; and #31; tax; Again: dex; bpl Again end;\nend;\n")
        return ([*(Node(text, needed_by=name) for name, text in SUPPORT.items()), *declarations, *self.declarations,
                 tick],
                [*setup, *self.setup, "nes.on_vblank(Tick);\nnes.run;\nrepeat\n", *main_calls,
                 f"until Ticks >= {CALLING_NMIS};\nrepeat\n", *self.in_main, f"until Ticks = {ALL_NMIS};\n",
                 *self.ending,
                 "if WrongInMain then writeln('wrong in main');\nif WrongInNmi then writeln('wrong in the NMI');\n",
                 "writeln('done');\nhalt;\n"])


def game_program(generator):
    generator.makes_only_pure_routines = True
    generator.declare_everything()
    declarations, statements = Game(generator).parts(generator.globals, generator.setup)
    return Node("{ It checks itself, as a game. }{$warnings off}\n", generator.whole(declarations, statements, "mmc3"))
