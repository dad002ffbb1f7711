"""Program text as a tree, in which each node knows what could stand in its place without making the program invalid."""
import re

NAME = re.compile(r"[A-Za-z]+\d*")


class Node:
    def __init__(self, *parts, simpler=(), needed_by=None):
        self.parts = parts
        self.simpler = list(simpler)
        # A declaration or an initialisation is written only while other text uses this name.
        self.needed_by = needed_by


def statement(*parts, simpler=()):
    return Node(*parts, ";\n", simpler=["", *simpler])


def joined(separator, items):
    return Node(*[part for item in items for part in (separator, item)][1:])


def flatten(node, pieces):
    """Appends the strings under a node, and leaves whole the nodes that depend on a name."""
    for part in node.parts:
        if not isinstance(part, Node):
            pieces.append(str(part))
        elif part.needed_by:
            pieces.append(part)
        else:
            flatten(part, pieces)
    return pieces


def live_pieces(root):
    """Maps the root, and every dependent node whose name is in use, to its pieces."""
    live, used, waiting, work = {}, set(), {}, [root]
    while work:
        node = work.pop()
        live[node] = pieces = flatten(node, [])
        for name in set(NAME.findall("".join(piece for piece in pieces if isinstance(piece, str)))) - used:
            used.add(name)
            work += waiting.pop(name, [])
        for piece in pieces:
            if isinstance(piece, Node):
                (work if piece.needed_by in used else waiting.setdefault(piece.needed_by, [])).append(piece)
    return live


def render(root):
    live = live_pieces(root)

    def text(node):
        return "".join(piece if isinstance(piece, str) else text(piece) for piece in live.get(node, ()))

    lines, depth = [], 0
    for line in text(root).splitlines():
        depth -= line.startswith(("end", "until"))
        lines.append("  " * depth + line)
        depth += line.endswith(("begin", "repeat", " of"))
    return "\n".join(lines) + "\n"
