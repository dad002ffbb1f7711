"""Nestopia with junk in RAM at power-on, and its registers in view."""
import collections
import ctypes
import re
import struct

from support import retro

START_LIMIT_FRAMES = 600
Frame = collections.namedtuple("Frame", "picture sprites ram mask")


def chunk(state, path):
    """Where a chunk's body starts in a saved state. A chunk is a tag, a length and a body, which may hold chunks."""
    at = 8
    for tag in path.split():
        while state[at:at + 3] != tag.encode():
            at += 8 + struct.unpack_from("<I", state, at + 4)[0]
        at += 8
    return at


class Machine(retro.Console):
    def __init__(self, rom):
        super().__init__(str(rom))
        self.lib.retro_serialize_size.restype = ctypes.c_size_t
        state = bytearray(self.state())
        junk = bytes((index * 89 + 0xA7) % 255 + 1 for index in range(2048))
        for path, fill in (("PPU NMT", junk), ("PPU OAM", junk[:256]), ("CPU RAM", junk)):
            at = chunk(state, path) + 1  # After a byte that says "not compressed".
            state[at:at + len(fill)] = fill
        self.lib.retro_unserialize(bytes(state), ctypes.c_size_t(len(state)))
        assert self.ram() == junk

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def state(self):
        size = self.lib.retro_serialize_size()
        buffer = ctypes.create_string_buffer(size)
        self.lib.retro_serialize(buffer, ctypes.c_size_t(size))
        return buffer.raw

    def mask(self):
        state = self.state()
        return state[chunk(state, "PPU REG") + 1]

    def palette(self):
        state = self.state()
        at = chunk(state, "PPU PAL") + 1
        return state[at:at + 32]

    def start(self):
        """Runs to the end of frame 0, the one in which nes.run returns."""
        for _ in range(START_LIMIT_FRAMES):
            self.step()
            if self.mask() & 0x18:
                return
        raise AssertionError("the picture never came on")

    def frame(self):
        state = self.state()
        at, mask = chunk(state, "PPU OAM") + 1, state[chunk(state, "PPU REG") + 1]
        oam = struct.iter_unpack("4B", state[at:at + 256] if mask & 0x10 else b"")
        sprites = b"".join(bytes((y, tile, flags & 0xE3, x)) for y, tile, flags, x in oam if y < 0xEF)
        return Frame(self.colors(), sprites, self.ram(), mask)


def read_labels(path):
    """Name -> address, from an .mlb file."""
    rows = re.findall(r"^NesInternalRam:(\w+)(?:-\w+)?:([^:\s]+)", path.read_text("utf-8"), re.M)
    return {name: int(address, 16) for address, name in reversed(rows)}
