"""What only nespas has: fixed addresses, assembly and banks. Free Pascal gets plain Pascal of the same meaning."""
from model import BYTE, Variable
from tree import Node, statement

BOARDS = ("mmc3", "unrom", "unrom512")
# Where `absolute` variables may go: zero page, the console's RAM, a mirror of it, and the cartridge's.
AREAS = ((0x10, 0x70), (0x200, 0x480), (0xC80, 0xFF0), (0x6000, 0x6800))
BALLAST_BYTES = 11500


def only_here(here, elsewhere=""):
    return Node("{$ifdef nespas}", here, *(["{$else}", elsewhere] if elsewhere else []), "{$endif}")


class Hardware:
    def fixed_address(self, type):
        """The rest of a variable's declaration, which may be nothing."""
        area = self.pick(range(len(AREAS)))
        address = self.next_addresses.get(area, AREAS[area][0]) + self.pick((0, 0, 1, 37))
        # A set of up to 32 members may take more than the model says.
        end = address + type.size * (2 if any(inner.kind == "set" for inner in type.reachable) else 1)
        if not self.uses_addresses or end > AREAS[area][1] or self.chance(0.5):
            return ""
        self.next_addresses[area] = end
        return only_here(f" absolute ${address:X}")

    def plain_bytes(self, allowed):
        """The bytes that an instruction can name: not a field, and not what a `var` parameter stands for."""
        return [variable.name for variable in self.scope.variables
                if variable.type is BYTE and allowed(variable) and variable.name[0] != "F"
                and (variable.is_private or variable.name[0] == "G")]

    def assembly(self, depth):
        sources, targets = self.plain_bytes(lambda variable: True), self.plain_bytes(self.may_write)
        if not self.uses_assembly or not targets:
            return None
        a, b, target = self.pick(sources), self.pick(sources), self.pick(targets)
        code, meaning = self.pick((
            (f"lda {a}; sta {target}", f"{target} := {a}"),
            (f"inc {target}", f"{target} := byte({target} + 1)"),
            (f"lda {a}; clc; adc {b}; sta {target}", f"{target} := byte({a} + {b})"),
            (f"ldx {a}; ldy {b}; txa; eor {target}; sty {target}; ora {target}; sta {target}",
             f"{target} := {a} xor {target} or {b}"),
            (f"lda {a}; cmp {b}; bcc Less; lda {b}; Less: sta {target}",
             f"if {a} < {b} then {target} := {a} else {target} := {b}")))
        return statement(only_here(f"asm {code} end", meaning))

    def assembly_through_pointer(self, depth):
        target = self.uses_assembly and not self.scope.is_pure and self.place_of(BYTE, 1, self.may_write)
        if not target:
            return None
        if self.chance(0.5) and (names := self.plain_bytes(self.may_write)):
            target = self.pick(names)
        return statement("Aim := @", target, "; Load := Noise; Aim^ := 7; ", self.pick(("Poke", "Peek")),
                         "; Mix(Load); Mix(Aim^); Mix(", target, ")")

    def around_recursion(self, call):
        """A local that assembly names must outlast a recursive call."""
        if not self.uses_assembly or self.scope.is_pure:
            return call
        kept = Variable(self.new_name("V"), BYTE)
        self.declare(kept, self.scope.declarations)
        return Node(statement("Load := Noise; ", only_here(f"asm lda Load; sta {kept.name} end",
                                                           f"{kept.name} := Load"),
                              ";\n", call, f"Mix({kept.name})", simpler=[call]))

    def ballast(self):
        """Constants that bring the program over 32 KiB, and a statement that keeps them."""
        names = [self.new_name("C") for _ in range(3)]
        self.globals.append(f"type TBallast = record First: byte; Rest: array[1..{BALLAST_BYTES}] of byte end;\n")
        self.globals += [f"const {name}: TBallast = (First: {number + 1});\n" for number, name in enumerate(names)]
        self.globals.append(f"const Ballast: array[0..2] of pbyte = ({', '.join('@' + name for name in names)});\n"
                            "var Far: pbyte;\n")
        # A pointer keeps its bank, whatever is done to it as a number.
        ways = ("Far^", f"Far[NoiseWord mod {BALLAST_BYTES}]", "pbyte((ptruint(Far) + ptruint(Far + 1)) div 2)^",
                "pbyte(ptruint(Far) xor (Noise and Zero))^", "ord((Far >= Ballast[1]) and (Far < Ballast[1] + 9))")
        return Node(*(f"Mix(pbyte(@{name})[NoiseWord mod {BALLAST_BYTES}]);\n" for name in names),
                    *(statement(f"Far := Ballast[Noise mod 3]; Mix({self.pick(ways)})") for _ in range(3)))


ASSEMBLY_SUPPORT = {
    "Aim": "var Aim: pbyte;\n",
    "Load": "var Load: byte;\n",
    "Zero": "var Zero: byte;\n",
    "Poke": "procedure Poke; {$ifdef nespas}noinline;{$endif}\nbegin\n"
            "{$ifdef nespas}asm lda Load; ldy Zero; sta (Aim),y end{$else}Aim^ := Load{$endif};\nend;\n",
    "Peek": "procedure Peek;\nbegin\n"
            "{$ifdef nespas}asm ldy Zero; lda (Aim),y; sta Load end{$else}Load := Aim^{$endif};\nend;\n",
}
