"""What the generator knows of types, variables and routines."""
from dataclasses import dataclass, field

from tree import Node


@dataclass(eq=False)
class Type:
    # integer, subrange, boolean, char, enum, set, string, array, open (array), record or pointer
    kind: str
    name: str
    size: int
    low: int = 0  # The bounds of an ordinal's values, an array's indexes, a set's members or a string's length.
    high: int = 0
    element: "Type" = None
    index: "Type" = None
    fields: dict = field(default_factory=dict)
    parent: "Type" = None  # Of an object.

    def __post_init__(self):
        inner = [self.element] if self.kind in ("array", "open", "pointer") else list(self.fields.values())
        self.reachable = {self}.union(*(part.reachable for part in inner))
        # Every bit pattern is a value, so fillchar may write it.
        self.is_plain = self.kind == "integer" or (self.kind in ("array", "record") and all(t.is_plain for t in inner))

    @property
    def count(self):
        return self.high - self.low + 1

    def holds(self, low, high):
        return self.low <= low and high <= self.high

    def spell(self, value):
        if self.kind == "enum":
            return f"{chr(65 + value)}{self.name}"
        if self.kind == "char":
            return f"'{chr(value)}'" if chr(value).isalnum() and value < 128 else f"#{value}"
        return ("false", "true")[value] if self.kind == "boolean" else str(value)


BYTE = Type("integer", "byte", 1, 0, 255)
SHORTINT = Type("integer", "shortint", 1, -128, 127)
WORD = Type("integer", "word", 2, 0, 65535)
SMALLINT = Type("integer", "smallint", 2, -32768, 32767)
LONGWORD = Type("integer", "longword", 4, 0, 2**32 - 1)
LONGINT = Type("integer", "longint", 4, -2**31, 2**31 - 1)
BOOLEAN = Type("boolean", "boolean", 1, 0, 1)
CHAR = Type("char", "char", 1, 0, 255)
INTEGERS = (BYTE, SHORTINT, WORD, SMALLINT, LONGWORD, LONGINT)
NUMBERS = ("integer", "subrange")
ORDINALS = (*NUMBERS, "boolean", "char", "enum")


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    level: int = 0  # 0 is global. A pointer takes only addresses that live as long as it does.
    is_mutable: bool = True
    is_private: bool = False  # Writing it changes nothing outside the routine at its level.
    bounds: tuple = None  # Of a loop counter, which nothing else assigns.
    walks: "Variable" = None  # The open array of which this counter is always an index.


@dataclass(eq=False)
class Parameter:
    mode: str  # "", "var ", "const " or "out "
    type: Type
    default: str = None


@dataclass(eq=False)
class Signature:
    parameters: list
    result: Type
    is_pure: bool  # It changes nothing but its own variables, so the order of calls cannot be seen.
    is_recursive: bool = False  # It has a leading parameter that counts the levels left.


@dataclass(eq=False)
class Callee:
    name: str
    signature: Signature
    cost: int = 0  # About how many statements a call runs.
    table_size: int = 0  # Not 0 for a table of routines.
    targets: list = None  # What a procedure variable may hold.
    receiver: Type = None  # The record whose method it is.


@dataclass
class Scope:
    """The routine being written, at the statement being written."""
    level: int
    variables: list
    callees: list
    budget: int
    is_pure: bool = False
    is_recursive: bool = False
    result: Type = None
    cost: int = 0
    repeats: int = 1
    jumps: list = field(default_factory=list)
    declarations: list = field(default_factory=list)
    free_counters: list = field(default_factory=list)


class Value(Node):
    """An expression. A number knows its bounds, and its type when the language's rules leave no doubt of it."""

    def __init__(self, *parts, low=0, high=0, type=None, is_constant=False, operands=()):
        super().__init__(*parts)
        self.low, self.high, self.type, self.is_constant = low, high, type, is_constant
        self.simpler = [operand for operand in operands
                        if low <= operand.low and operand.high <= high and type in (None, operand.type)]
