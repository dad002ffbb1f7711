"""Each mapper selects the same banks as Nestopia's, under seeded random writes; or as its specification says."""
import random
import subprocess

from support import retro
from support.product import ProductTest
from support.roms import ROMS

NOTHING, NOTE_BANKS = 0, 0x80
RECORDS, FRAMES, RESET, VALUES = 60, 20, 0xE101, 1


def to_rom(value, start=0x8000):
    return start + VALUES + value, value


def serial(start, value):
    return [to_rom(value >> bit & 1, start) for bit in range(5)]


def latch(bits):
    return lambda chance: [to_rom(chance.randrange(256) & bits, chance.randrange(0x8000, 0x10000, 0x2000))]


def mmc1(chance):
    interrupted = serial(0xE000, 31)[:chance.randrange(5)] + [to_rom(0x80)] if chance.random() < 0.2 else []
    return interrupted + serial(chance.randrange(0x8000, 0x10000, 0x2000), chance.randrange(32))


def mmc3(chance):
    return [(0x8000, chance.randrange(256)), (0x8001, chance.randrange(256)), (0xA000, chance.randrange(2))]


class MappersTest(ProductTest):
    def build(self, mapper, prg_kib, chr_kib, writes, submapper=0, flags=1):
        """`writes` are (address, value, action); an action from 1 to 15 numbers video RAM."""
        (self.folder / "writes.inc").write_text("".join(".word %d\n.byte %d, %d\n" % write for write in writes))
        subprocess.run(["ca65", "-I", self.folder, ROMS / "banks.s", "-o", "banks.o"], cwd=self.folder, check=True)
        subprocess.run(["ld65", "-t", "none", "banks.o", "-o", "banks.bin"], cwd=self.folder, check=True)
        bank = (self.folder / "banks.bin").read_bytes()[1:].ljust(0x1FF9, b"\0") + RESET.to_bytes(2, "little") * 3
        header = bytes([prg_kib // 16, chr_kib // 8, mapper % 16 << 4 | flags, mapper & 0xF0 | 8 * bool(submapper),
                        submapper << 4])
        rom = self.folder / "banks.nes"
        rom.write_bytes((b"NES\x1a" + header).ljust(16, b"\0") +
                        b"".join(bytes([number]) + bank for number in range(prg_kib // 8)) +
                        b"".join(bytes([number]) * 1024 for number in range(chr_kib)))
        return rom

    def records(self, ram, count):
        self.assertEqual(ram[6], 1, "the program did not finish")
        return [list(ram[at:at + 16]) for at in range(0x400, 0x400 + 16 * count, 16)]

    def ours(self, rom, count):
        self.succeed("run", rom, "--frames", FRAMES, "--dump", "ram", self.folder / "ram")
        return self.records((self.folder / "ram").read_bytes(), count)

    def compare(self, mapper, prg_kib, chr_kib, group, first=(), marks=([(0x4015, 0)],), **header):
        """`first` sets every register, and `marks` are groups of writes that between them show all of video RAM."""
        chance = random.Random(mapper)
        groups = [(first, NOTHING)] + [(writes, number + 1) for number, writes in enumerate(marks)]
        groups += [(group(chance), NOTE_BANKS) for _ in range(RECORDS)]
        writes = [(*write, action * (i == len(some) - 1)) for some, action in groups for i, write in enumerate(some)]
        rom = self.build(mapper, prg_kib, chr_kib, writes, **header)
        peer = retro.Console(str(rom))
        self.addCleanup(peer.close)
        for _ in range(FRAMES):
            peer.step()
        ours = self.ours(rom, RECORDS)
        self.assertEqual(ours, self.records(peer.ram(), RECORDS))
        self.assertGreater(len(set(map(tuple, ours))), 3)

    def test_mmc1(self):
        self.compare(1, 256, 128, mmc1, [write for start in (0xA000, 0xC000, 0xE000) for write in serial(start, 0)],
                     [serial(0x8000, 0x0E)])

    def test_mmc1_with_512_kib(self):
        def both_halves(chance):
            half = chance.choice((0, 16))
            return serial(0xA000, half) + serial(0xC000, half + 1) + serial(0x8000, chance.randrange(32)) + serial(
                0xE000, chance.randrange(16))
        self.compare(1, 512, 0, both_halves, marks=[serial(0x8000, 0x0E)])

    def test_uxrom(self):
        self.compare(2, 256, 0, latch(0x0F))

    def test_cnrom(self):
        self.compare(3, 32, 128, latch(0x0F))

    def test_mmc3(self):
        self.compare(4, 512, 256, mmc3, [write for index in range(8) for write in ((0x8000, index), (0x8001, 0))])

    def test_axrom(self):
        self.compare(7, 256, 0, latch(0xFF), marks=[[to_rom(0)], [to_rom(0x10)]])

    def test_color_dreams(self):
        self.compare(11, 128, 128, latch(0xFF))

    def test_action_53(self):
        def group(chance):
            return [(0x5000, chance.choice((0, 1, 0x80, 0x81))), to_rom(chance.randrange(256))]
        self.compare(28, 512, 0, group, [(0x5000, 0x80), to_rom(2), (0x5000, 0x81), to_rom(0), (0x5000, 1), to_rom(0)],
                     [[(0x5000, 0), to_rom(bank)] for bank in range(4)])

    def test_bnrom(self):
        self.compare(34, 256, 0, latch(0x07))

    def test_nina_001(self):
        self.compare(34, 64, 64, lambda chance: [(chance.randrange(0x7FFD, 0x8000), chance.randrange(16))],
                     [(0x7FFE, 0), (0x7FFF, 0)])

    def test_gxrom(self):
        self.compare(66, 128, 32, latch(0xFF))

    def test_gtrom(self):
        """Nestopia 1.52 lacks it. The numbers that were marked show two separate banks of tiles and of nametables."""
        values = random.Random(111).sample(range(256), RECORDS)
        writes = [(0x5000, 0, 1), (0x5000, 0x30, 2)]
        writes += [((0x5000, 0x5FFF, 0x7000)[value % 3], value, NOTE_BANKS) for value in values]
        wanted = [[value % 16 * 4 + window for window in range(4)] +
                  [(32 if value & (0x10 if window < 8 else 0x20) else 16) + window for window in range(12)]
                  for value in values]
        self.assertEqual(self.ours(self.build(111, 512, 0, writes, flags=9), RECORDS), wanted)

    def test_hes(self):
        self.compare(113, 256, 128, lambda chance: [(chance.choice((0x4100, 0x4120, 0x5F00)), chance.randrange(256))],
                     marks=[[(0x4100, 0x80)]])

    def test_bus_conflicts_follow_the_submapper(self):
        over_a_one = [(to_rom(1)[0], 3, NOTE_BANKS)]
        for submapper, first_tile_bank in ((0, 24), (1, 24), (2, 8)):
            self.assertEqual(self.ours(self.build(3, 32, 32, over_a_one, submapper), 1)[0][4], first_tile_bank)
