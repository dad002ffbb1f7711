"""The files that the examples of `nespas explain` name but do not show. FILES maps a name to what writes it."""


def zeros(size):
    return lambda path: path.write_bytes(bytes(size))


FILES = {
    "tiles.chr": zeros(8192),
    "large.bin": zeros(40000),
}
