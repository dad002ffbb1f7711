"""Writes WAV files in the encodings that sound editors offer."""
import math
import struct

ENCODINGS = {
    "16": (1, 2, lambda value: struct.pack("<h", value)),
    "8": (1, 1, lambda value: bytes([(value >> 8) + 128])),
    "24": (1, 3, lambda value: struct.pack("<i", value << 16)[1:]),
    "float": (3, 4, lambda value: struct.pack("<f", value / 32768)),
}


def sine(hertz, seconds, rate=44100):
    """Its values are multiples of 256, which every encoding holds exactly."""
    return [256 * round(40 * math.sin(2 * math.pi * hertz * at / rate)) for at in range(int(seconds * rate))]


def wave_file(values, rate=44100, encoding="16", channels=1, extra=b""):
    kind, size, pack = ENCODINGS[encoding]
    data = b"".join(pack(value) * channels for value in values)
    form = struct.pack("<HHIIHH", kind, channels, rate, rate * size * channels, size * channels, 8 * size)
    body = b"WAVEfmt " + struct.pack("<I", len(form)) + form + extra + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body
