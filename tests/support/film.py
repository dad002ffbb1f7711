"""Every frame of a ROM, from our console and from Nestopia, in one form."""
import collections
import struct
import subprocess
from pathlib import Path
from unittest import mock

from support import retro
from support.nestopia import Machine
from support.product import NESPAS

# `emphasis` has a byte for each line. `writes` are (scanline, dot, port, value), and only our console has them.
Frame = collections.namedtuple("Frame", "colors emphasis ram writes")
EMPHASIS = bytes((value * 7 + 127) // 255 for value in range(256))


def film_ours(rom, frames, region="ntsc", script=None):
    words = [Path(NESPAS).parent / "tests" / "film", rom, region, str(frames), *([script] if script else [])]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as tool:
        read = tool.stdout.read
        for _ in range(frames):
            colors, emphasis, ram, (count,) = read(256 * 240), read(240), read(2048), struct.unpack("I", read(4))
            yield Frame(colors, emphasis, ram, list(struct.iter_unpack("4H", read(8 * count))))


def film_nestopia(rom, frames, region="ntsc", script=None):
    with mock.patch.dict(retro.OPTIONS, {b"nestopia_favored_system": region.encode()}), Machine(rom) as nes:
        for _ in retro.play(nes, frames, retro.read_input(script)):
            yield Frame(nes.colors(), nes.pixels[::nes.size[2]].translate(EMPHASIS), nes.ram(), None)
