"""The files that the examples of `nespas explain` name but do not show. FILES maps a name to what writes it."""
from support.pictures import write_colors
from support.worlds import many_cells


def zeros(size):
    return lambda path: path.write_bytes(bytes(size))


FILES = {
    "200-cells.png": lambda path: write_colors(path, many_cells(200)),
    "300-cells.png": lambda path: write_colors(path, many_cells(300)),
    "tiles.chr": zeros(8192),
    "large.bin": zeros(40000),
}
