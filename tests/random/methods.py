"""Records and objects with methods. A method is written as any routine is, with its record's fields in sight."""
from model import Callee, Type, Variable
from tree import Node


class Methods:
    def add_record_with_methods(self, parent=None):
        name, is_object = self.new_name("T"), bool(parent) or self.chance(0.5)
        own = {self.new_name("F"): self.any_type(12, 0.75) for _ in range(self.between(1, 3))}
        fields = {**(parent.fields if parent else {}), **own}
        type = Type("record", name, sum(inner.size for inner in fields.values()), fields=fields, parent=parent)
        headings = Node()
        opening = "record" if not is_object else f"object({parent.name})" if parent else "object"
        self.globals.append(Node(f"type {name} = {opening} ",
                                 *(f"{field}: {inner.name}; " for field, inner in own.items()),
                                 headings, "end;\n", needed_by=name))
        self.types.append(type)
        self.add_global(type)
        headings.parts = [self.add_method(type) for _ in range(self.between(1, 3))]
        if is_object and not parent and self.chance(0.5):
            self.add_record_with_methods(type)

    def add_method(self, type):
        """Returns its heading, for the type."""
        signature = self.new_signature(self.chance(0.4), self.chance(0.15))
        callee = Callee(self.new_name("M"), signature, receiver=type)
        names = [self.new_name("A") for _ in range(len(signature.parameters) + 1)]
        keyword, heading = "function" if signature.result else "procedure", self.heading(signature, names)
        members = [Variable(name, inner, 1) for name, inner in [*type.fields.items(), ("Self", type)]]
        with self.seeing(*members):
            body, cost = self.routine_body(signature, names, [callee])
        callee.cost = cost * (15 if signature.is_recursive else 1)
        self.scope.callees.append(callee)
        self.globals.append(Node(f"{keyword} {type.name}.{callee.name}{heading};\n", body, needed_by=callee.name))
        return Node(f"{keyword} {callee.name}{heading}; ", needed_by=callee.name)

    def receiver(self, callee, depth):
        """What stands before a method's name. Only one that changes nothing is called on a constant."""
        record = self.place(lambda type: callee.receiver in (type, type.parent), depth,
                            lambda variable: callee.signature.is_pure or self.may_write(variable))
        return "" if record.parts == ("Self",) and self.chance(0.7) else Node(record, ".")
