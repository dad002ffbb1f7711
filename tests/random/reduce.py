"""Shrinks a program for as long as it still fails in the same way."""
from tree import Node, live_pieces, render


def candidates(root):
    """The nodes in the text that have something simpler, outermost first."""
    live, found, level = live_pieces(root), [], [root]
    while level:
        found += [node for node in level if node.simpler]
        level = [part for node in level for part in node.parts
                 if isinstance(part, Node) and (not part.needed_by or part in live)]
    return found


def reduce(root, still_fails):
    """Changes the tree in place, and returns its text."""
    best = render(root)

    def attempt(nodes, replacement):
        nonlocal best
        before = [node.parts for node in nodes]
        for node in nodes:
            node.parts = (replacement,)
        text = render(root)
        if len(text) < len(best) and still_fails(text):
            best = text
            for node in nodes:
                node.simpler = [other for other in node.simpler if replacement and other is not replacement]
            return True
        for node, parts in zip(nodes, before):
            node.parts = parts
        return False

    for size in (32, 8):
        statements = [node for node in candidates(root) if node.simpler[0] == ""]
        for start in range(0, len(statements), size):
            attempt(statements[start:start + size], "")
    previous = None
    while previous != best:
        previous, tried = best, set()
        while node := next((node for node in candidates(root) if node not in tried), None):
            tried.add(node)
            any(attempt([node], replacement) for replacement in node.simpler)
    return best
