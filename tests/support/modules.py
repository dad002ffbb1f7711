"""Writes a FamiTracker text export as the file that a tracker of some age would have saved."""
import collections
import shlex
import struct

Format = collections.namedtuple("Format", "signature version params header instruments sequences patterns")
FORMATS = {
    "0.3.0.ftm": Format(b"", 0x300, 3, 3, 2, 4, 3),
    "0.3.5.ftm": Format(b"", 0x420, 4, 3, 2, 5, 4),
    "0.4.6.ftm": Format(b"", 0x440, 6, 3, 6, 6, 5),
    "0.5.ftm": Format(b"", 0x450, 8, 4, 7, 6, 6),
    "0.3.15.0cc": Format(b"", 0x440, 6, 3, 6, 6, 5),
    "0.5.dnm": Format(b"Dn-", 0x450, 6, 3, 6, 6, 5),
}
EFFECTS = ".FBDCE3.HI047PGZ12VYQRASXM..JW...LOT......=KN"
BETA_EFFECTS = ".FBDCE3.HI047PGZ12VYQRASXM..JW......LOT...=KN"
NOTES = "C- C# D- D# E- F- F# G- G# A- A# B-".split()


def longs(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def octets(*numbers):
    return bytes(number & 255 for number in numbers)


class Module:
    def __init__(self, text):
        self.lines, self.tracks, self.samples = collections.defaultdict(list), [], {}
        for line in text.splitlines():
            keyword, *words = line.split() or ["#"]
            if keyword == "TRACK":
                self.tracks.append((shlex.split(line)[1:], [], collections.defaultdict(list)))
            elif keyword == "ORDER":
                self.tracks[-1][1].append(bytes.fromhex("".join(words[2:])))
            elif keyword == "PATTERN":
                pattern = int(words[0], 16)
            elif keyword == "ROW":
                for column, cell in enumerate(line.split(" : ")[1:]):
                    self.tracks[-1][2][column, pattern].append((int(words[0], 16), cell.split()))
            elif keyword == "DPCMDEF":
                sample = self.samples[int(words[0])] = bytearray()
            elif keyword == "DPCM":
                sample += bytes.fromhex("".join(words[1:]))
            else:
                self.lines[keyword].append([int(word) for word in words if word.lstrip("-").isdigit()])
        self.columns = len(self.tracks[0][1][0])

    def setting(self, keyword, default=0):
        return self.lines[keyword][0][0] if self.lines[keyword] else default

    def params(self, version):
        data = octets(self.setting("EXPANSION")) + longs(self.columns, self.setting("MACHINE"))
        data += longs(0, 16639) if version >= 7 else longs(self.setting("FRAMERATE"))
        data += longs(self.setting("VIBRATO", 1)) + longs(4, 16) * (4 <= version <= 6)
        return data + longs(self.setting("SPLIT", 32)) * (version >= 6) + bytes(2) * (version == 8)

    def header(self, version):
        data = octets(len(self.tracks) - 1) + b"".join(track[0][3].encode() + b"\0" for track in self.tracks)
        data += b"".join(octets(column, *[3] * len(self.tracks)) for column in range(self.columns))
        return data + octets(4, 16) * len(self.tracks) * (version >= 4)

    def instruments(self, version):
        data = longs(len(self.lines["INST2A03"]))
        for number, *macros in self.lines["INST2A03"]:
            data += longs(number) + b"\1" + longs(5) + b"".join(octets(m >= 0, max(m, 0)) for m in macros[:5])
            keys = {octave * 12 + note: octets(sample + 1, rate | loops << 7, level)[:3 if version >= 6 else 2]
                    for owner, octave, note, sample, rate, loops, _, level in self.lines["KEYDPCM"] if owner == number}
            if version >= 7:
                data += longs(len(keys)) + b"".join(octets(note) + key for note, key in keys.items())
            else:
                data += b"".join(keys.get(note, b"\0\0\xff"[:3 if version >= 6 else 2]) for note in range(96))
            data += longs(4) + b"name"
        return data

    def sequences(self, version):
        data, releases = longs(len(self.lines["MACRO"])), {}
        for kind, number, loop, release, setting, *steps in self.lines["MACRO"]:
            releases[number, kind] = longs(release, setting)
            data += longs(number, kind) + octets(len(steps)) + longs(loop)
            data += releases[number, kind] * (version == 4) + octets(*steps)
        if version == 5:
            data += b"".join(releases.get(divmod(at, 5), longs(-1, 0)) for at in range(128 * 5))
        return data + b"".join(releases.values()) * (version >= 6)

    def frames(self):
        return b"".join(longs(len(orders), int(speed), int(tempo), int(rows)) + b"".join(orders)
                        for (rows, speed, tempo, _), orders, _ in self.tracks)

    @staticmethod
    def cell(words, column, version):
        note, instrument, volume, *effects = words
        if note in ("...", "===", "---") or note[0] == "^":
            data = octets({"...": 0, "===": 13, "---": 14}.get(note, 15), int(note[2]) if note[0] == "^" else 0)
        else:
            octave, name = divmod(int(note[0], 16), 12) if column == 3 else (int(note[2]), NOTES.index(note[:2]))
            data = octets(name + 1, octave)
        data += octets({"..": 64, "&&": 255}.get(instrument) or int(instrument, 16))
        data += octets(16 if volume == "." else int(volume, 16))
        for effect in (effects + ["..."] * 3)[:4]:
            letters = BETA_EFFECTS if version >= 6 else EFFECTS
            data += bytes(1 + (version < 6)) if effect == "..." else octets(letters.index(effect[0]),
                                                                            int(effect[1:], 16))
        return data

    def patterns(self, version):
        data = b""
        for number, (_, _, patterns) in enumerate(self.tracks):
            for (column, pattern), cells in patterns.items():
                rows = [(octets if version >= 6 else longs)(row) + self.cell(words, column, version)
                        for row, words in cells if "".join(words).strip(".")]
                data += longs(number, column, pattern, len(rows)) + b"".join(rows)
        return data

    def dpcm(self):
        return octets(len(self.samples)) + b"".join(octets(number) + longs(1) + b"s" + longs(len(sample)) + sample
                                                    for number, sample in self.samples.items())

    def grooves(self):
        users = sum(self.lines["USEGROOVE"], [])
        return (octets(len(self.lines["GROOVE"]), *sum(self.lines["GROOVE"], []), len(self.tracks))
                + octets(*(number + 1 in users for number in range(len(self.tracks)))))

    def extra(self):
        return longs(self.setting("LINEARPITCH")) + octets(*(self.lines["TUNING"] or [[0, 0]])[0])


def saved_module(text, name):
    """`name` is one of FORMATS."""
    module, form = Module(text), FORMATS[name]
    blocks = [("PARAMS", form.params, module.params(form.params)), ("INFO", 1, bytes(96)),
              ("HEADER", form.header, module.header(form.header)),
              ("INSTRUMENTS", form.instruments, module.instruments(form.instruments)),
              ("SEQUENCES", form.sequences, module.sequences(form.sequences)), ("FRAMES", 3, module.frames()),
              ("PATTERNS", form.patterns, module.patterns(form.patterns)), ("DPCM SAMPLES", 1, module.dpcm())]
    if module.lines["GROOVE"]:
        blocks.append(("GROOVES", 1, module.grooves()))
    if module.lines["LINEARPITCH"] or module.lines["TUNING"]:
        blocks.append(("PARAMS_EXTRA", 2, module.extra()))
    return (form.signature + b"FamiTracker Module" + longs(form.version)
            + b"".join(name.encode().ljust(16, b"\0") + longs(version, len(data)) + data
                       for name, version, data in blocks) + b"END")
