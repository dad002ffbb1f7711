"""nespas doctor, profile and inspect."""
import json
import re

from support.product import ROOT, ProductTest, nespas
from support.roms import ROMS, assemble, nrom, read_rgb_png

FAULTS = sorted((ROMS / "faults").glob("*/*.s"))
CORRECT = sorted((ROMS / "correct").glob("*.s"))


def expectation(source):
    """A fault's first line is `; expect: SEVERITY RULE`, then `anywhere` if any instruction may be named."""
    return tuple(source.read_text().splitlines()[0].split()[2:])


class DoctorTest(ProductTest):
    def findings(self, rom):
        result = nespas("doctor", rom, "--frames", 60, "--json")
        findings = json.loads(result.stdout)["findings"]
        self.assertEqual(result.returncode, any(finding["severity"] == "error" for finding in findings))
        return [(finding["severity"], finding["rule"], finding["pc"]) for finding in findings]

    def test_each_fault_is_found_and_its_fix_is_clean(self):
        for source in FAULTS:
            with self.subTest(source.stem):
                rom, labels = assemble(source, self.folder)
                severity, rule, *anywhere = expectation(source)
                self.assertIn((severity, rule, labels["fault"])[:3 - len(anywhere)],
                              [finding[:3 - len(anywhere)] for finding in self.findings(rom)])
                self.assertEqual(self.findings(assemble(source, self.folder, "FIXED")[0]), [])

    def test_correct_programs_give_nothing(self):
        self.assertTrue(CORRECT)
        for source in CORRECT:
            with self.subTest(source.stem):
                self.assertEqual(self.findings(assemble(source, self.folder)[0]), [])

    def test_ram_with_a_battery_may_change_the_picture(self):
        rom = assemble(ROMS / "saved-scroll.s", self.folder)[0]
        self.assertEqual([finding[:2] for finding in self.findings(rom)], [("note", "uninitialized-ram")])
        content = bytearray(rom.read_bytes())
        content[6] |= 2
        rom.write_bytes(content)
        self.assertEqual(self.findings(rom), [])

    def screen(self, rom, *words):
        self.succeed("run", rom, "--frames", 30, "--dump", "screen", self.folder / "screen", *words)
        return (self.folder / "screen").read_bytes()

    def test_the_damage_is_the_difference_from_the_mended_program(self):
        for name in ("score", "column-then-tiles", "crooked-sprites"):
            source = ROMS / f"faults/picture/{name}.s"
            rom, mended = assemble(source, self.folder)[0], assemble(source, self.folder, "FIXED")[0]
            finding, = [finding for finding in json.loads(nespas("doctor", rom, "--frames", 30, "--json").stdout)
                        ["findings"] if finding["rule"] == expectation(source)[1]]
            wrong = sum(left != right for left, right in zip(self.screen(rom), self.screen(mended)))
            self.assertEqual((finding["damage"]["pixels"], finding["damage"]["last_frame"]), (wrong, 29), name)

    def test_damage_that_a_player_would_miss_is_a_note(self):
        for defines, region, rule, severity, words in (
                ((), "ntsc", "oam-misaligned", "error", "alone."),
                (("CUT",), "ntsc", "oam-misaligned", "note", "as a scene appears"),
                (("EDGE",), "ntsc", "uninitialized-video", "note", "a television hides"),
                (("EDGE",), "pal", "uninitialized-video", "error", "frames")):
            rom = assemble(ROMS / "glimpse.s", self.folder, *defines)[0]
            report = nespas("doctor", rom, "--frames", 40, "--region", region, "--json").stdout
            finding, = json.loads(report)["findings"]
            self.assertEqual((finding["rule"], finding["severity"]), (rule, severity))
            self.assertIn(words, finding["damage"]["text"])

    def test_a_random_state_shows_the_faults_that_emulators_hide(self):
        for name in ("picture/ground-only", "picture/one-sprite", "picture/stale-sprites", "picture/cold-start",
                     "board/unset-mirroring", "program/warm-start"):
            for defines, differs in (((), True), (("FIXED",), False)):
                rom = assemble(ROMS / f"faults/{name}.s", self.folder, *defines)[0]
                screens = {self.screen(rom), *(self.screen(rom, "--random-state", seed) for seed in range(1, 5))}
                self.assertEqual(len(screens) > 1, differs, (name, defines))

    def test_the_reset_button_turns_rendering_off(self):
        # The first start turns rendering on. The second writes $2007 without touching $2001.
        rom, script = self.folder / "reset.nes", self.folder / "reset.txt"
        rom.write_bytes(nrom("A5 00  D0 0A  E6 00  A9 08  8D 01 20  4C 0B C0  8D 07 20  4C 0E C0"))
        script.write_text("3 - reset")
        findings = json.loads(nespas("doctor", rom, "--frames", 5, "--input", script, "--json").stdout)["findings"]
        self.assertNotIn("vram-during-render", [finding["rule"] for finding in findings])

    def test_a_failed_check_is_reported(self):
        (self.folder / "game.pas").write_text("{$R+} var A: array[1..3] of byte; I: byte;\n"
                                              "begin nes.run; for I := 1 to 4 do A[I] := 1 end.")
        result = nespas("doctor", self.folder / "game.pas", "-O0")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"(?s)E7009.*game.pas:2: index out of range")

    def test_every_rule_has_a_case_and_is_in_the_manual(self):
        rules = set(re.findall(r'^RULE\(\w+, "([\w-]+)"', (ROOT / "src/examine/doctor/rules.def").read_text(), re.M))
        self.assertEqual(rules, {expectation(source)[1] for source in FAULTS})
        self.assertEqual(rules, set(re.findall(r"^\| `([a-z][\w-]+)` \|", (ROOT / "docs/doctor.md").read_text(), re.M)))

    def test_the_report_explains_and_the_picture_marks_the_line(self):
        rom, labels = assemble(ROMS / "faults/picture/split-color.s", self.folder)
        result = nespas("doctor", rom, "--frames", 9, "--screenshot", self.folder / "fault.png")
        self.assertRegex(result.stdout, rf"(?s)error\[vram-during-render\].*\${labels['fault']:04X}  sta \$2007"
                                        r".*scanline 208.*Seen:  Up to \d+ pixels"
                                        r".*Why:.*Fix:.*1 error and 0 notes in 9 frames")
        rows = read_rgb_png(self.folder / "fault.png")
        top = 56 + (21 + 208) * 2
        self.assertEqual([(0xFF, 0x5A, 0x50) in rows[y] for y in (top - 20, top, top + 20)], [False, True, False])


class ProfileTest(ProductTest):
    def test_a_rom_is_reported_by_address(self):
        rom, labels = assemble(ROMS / "busy.s", self.folder)
        profile = json.loads(self.succeed("profile", rom, "--frames", 40, "--json").stdout)
        routines = {row["address"]: row for row in profile["routines"]}
        work = routines[labels["work"]]
        self.assertEqual(work["cycles"], work["calls"] * 1006)
        self.assertEqual(sum(row["cycles"] for row in profile["routines"]), profile["cycles"])
        main, handler = routines[labels["reset"]], routines[labels["nmi"]]
        self.assertEqual(main["total_cycles"] - main["idle_cycles"] + handler["cycles"], sum(profile["frame_cycles"]))
        self.assertEqual(profile["late_frames"], [profile["worst_frame"]["frame"]])
        self.assertAlmostEqual(profile["frame_cycles"][-1], 1006 + 60, delta=15)
        self.assertEqual(profile["vblank"]["worst_cycles"], 7 + 3 + 6 + 6)
        self.assertRegex(self.succeed("profile", rom, "--frames", 40).stdout,
                         rf"(?s)Late frames +1: .*VBlank used +22 of 2273.*Routine\n[^\n]*\${labels['work']:04X}")


class InspectTest(ProductTest):
    def test_the_sheet_shows_the_screen_the_scroll_and_the_writes(self):
        rom = assemble(ROMS / "faults/picture/split-color.s", self.folder, "FIXED")[0]
        self.succeed("inspect", rom, "--frames", 9, "-o", self.folder / "sheet.png")
        self.succeed("run", rom, "--frames", 9, "--screenshot", self.folder / "screen.png")
        sheet = read_rgb_png(self.folder / "sheet.png")
        self.assertTrue([row[24:536:2] for row in sheet[100:580:2]] == read_rgb_png(self.folder / "screen.png"))
        self.assertEqual(set(sheet[100][572:828]), {(0xFF, 0x40, 0xD0)})
        self.assertIn((0xFF, 0xF0, 0x60), sheet[700 + (21 + 209) * 2][52 + 512:52 + 682])
