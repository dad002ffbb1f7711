"""nespas.exe, taken from its zip and run by Wine on a virtual display. `make test-windows` runs this."""
import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

from support.lsp import Editor
from support.product import ROOT, ProductTest
from support.programs import buildable_programs

PATIENCE_SECONDS = 120
ECHO = """program Echo;
begin
  nes.run;
  writeln('first');
  repeat
    nes.wait_frame;
    if nes.controller_pressed(1, nes.button_a) then writeln('pressed');
    nes.hold_note(nes.pulse1, 69 * 256);
  until false;
end.
"""


class WindowsTest(ProductTest):
    @classmethod
    def setUpClass(cls):
        archive, = (ROOT / "build/windows").glob("nespas-*-windows.zip")
        unpacked = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with zipfile.ZipFile(archive) as files:
            files.extractall(unpacked)
        cls.program, = unpacked.rglob("nespas.exe")
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x700x24"]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        cls.addClassCleanup(server.terminate)
        # Without the overrides, a new prefix offers to download Mono and Gecko.
        cls.environment = dict(os.environ, DISPLAY=":" + server.stdout.readline().decode().strip(), LC_ALL="C.UTF-8",
                               WINEPREFIX=str(ROOT / "build/windows/wine"), WINEDEBUG="-all",
                               WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=", SDL_RENDER_DRIVER="software")
        cls.environment.pop("NO_COLOR", None)
        Path(cls.environment["WINEPREFIX"]).mkdir(exist_ok=True)
        # Wine's services would otherwise start with the first program, and hold its pipes open.
        quiet = dict(env=cls.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=600)
        subprocess.run(["wineserver", "--persistent"], **quiet)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
        subprocess.run(["wineboot"], check=True, **quiet)

    def windows(self, *words, status=0, cwd=None):
        result = subprocess.run(["wine", self.program, *map(str, words)], env=self.environment, cwd=cwd or self.folder,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(result.returncode, status, result.stderr.decode())
        return (result.stdout + result.stderr).decode()

    def on_drive(self, path):
        return "Z:" + str(path).replace("/", "\\")

    def start(self, *words, **options):
        self.game = self.enterContext(subprocess.Popen(
            ["wine", self.program, *words], cwd=self.folder, bufsize=0,
            **{"env": self.environment, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}))
        self.addCleanup(self.game.kill)

    def await_output(self, wanted, stream=None):
        stream, seen, deadline = stream or self.game.stdout, b"", time.monotonic() + PATIENCE_SECONDS
        while wanted not in seen:
            ready = select.select([stream], [], [], max(0, deadline - time.monotonic()))[0]
            byte = stream.read(1) if ready else b""
            self.assertTrue(byte, f"waited for {wanted}, and saw {seen}")
            seen += byte
        return seen

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.environment, check=True, capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS).stdout

    def test_it_needs_only_what_windows_has(self):
        listing = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", self.program], capture_output=True, text=True)
        needed = {line.split()[-1].lower() for line in listing.stdout.splitlines() if "DLL Name" in line}
        self.assertIn("kernel32.dll", needed)
        system = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version winmm"
        self.assertEqual(needed - {f"{name}.dll" for name in system.split()}, set())

    def test_the_roms_are_those_of_linux(self):
        for source, flags in buildable_programs():
            with self.subTest(str(source.relative_to(ROOT))):
                self.succeed("build", source, *flags, "-o", self.folder / "linux.nes")
                self.windows("build", self.on_drive(source), *flags, "-o", "windows.nes")
                self.assertTrue((self.folder / "linux.nes").read_bytes() == (self.folder / "windows.nes").read_bytes())

    def test_every_command_in_a_folder_with_an_odd_name(self):
        folder = self.folder / "José's ゲーム" / "étoile"
        self.assertIn('"', self.windows("new", self.on_drive(folder) + "\\"))
        source = "José's ゲーム\\étoile\\étoile.pas"
        self.assertIn("1 passed", self.windows("test", "José's ゲーム"))
        self.windows("build", source, "--emit", "html,asm,dbg", "-o", "out\\deep\\ロム.nes")
        self.assertIn("../../José's ゲーム/étoile/étoile.pas", (self.folder / "out/deep/ロム.dbg").read_text())
        self.assertIn("<title>étoile</title>", (self.folder / "out/deep/ロム.html").read_text())
        for words in (["run", "--frames", 30, "--screenshot", "shot.png", "--gif", "film.gif", "--wav", "NUL"],
                      ["doctor", "--frames", 30], ["profile", "--frames", 30], ["inspect", "-o", "inside.png"]):
            self.windows(*words, source)
        self.succeed("run", folder / "étoile.pas", "--frames", 30, "--screenshot", self.folder / "linux.png")
        self.assertEqual((self.folder / "shot.png").read_bytes(), (self.folder / "linux.png").read_bytes())
        self.windows("art", "background", "art\\sky.png", "-o", "sky", cwd=folder)
        self.windows("color", "palette", "-o", "nes.pal")
        self.assertIn("Wrong", self.windows("explain", "E3005"))

    def test_outputs_are_replaced_whole_and_inputs_never(self):
        (self.folder / "game.pas").write_text("begin writeln(6 * 7) end.")
        (self.folder / "game.nes").write_text("old")
        (self.folder / "game.map").mkdir()
        self.assertIn("game.map", self.windows("build", "game.pas", "--emit", "map", status=2))
        self.assertEqual((self.folder / "game.nes").read_text(), "old")
        self.assertIn("replace one of", self.windows("build", "game.pas", "-o", ".\\GAME.PAS", status=2))
        self.windows("build", "game.pas")
        self.assertEqual(self.windows("run", "game.nes"), "42\n")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["game.map", "game.nes", "game.pas"])

    def test_deep_nesting_has_its_stack(self):
        (self.folder / "deep.pas").write_text(f"var A: byte = 0; begin writeln({'(A + ' * 1000}1{')' * 1000}) end.")
        self.assertEqual(self.windows("run", "deep.pas"), "1\n")

    def test_errors_have_colour_only_on_a_terminal(self):
        (self.folder / "wrong.pas").write_text("begin Unknown end.")
        self.assertNotIn("\x1b", self.windows("check", "wrong.pas", status=1))
        ours, its = pty.openpty()
        self.start("check", "wrong.pas", stdin=its, stdout=its, stderr=its)
        with open(ours, "rb", buffering=0) as terminal:
            # Wine's console hides the cursor around each write.
            self.assertIn(b"31merror", re.sub(rb"\x1b\[\?25[lh]", b"", self.await_output(b"^", terminal)))
        os.close(its)

    def test_the_window_answers_a_key_with_sound_and_follows_a_save(self):
        source, heard = self.folder / "écho.pas", self.folder / "heard.raw"
        source.write_text(ECHO)
        speaker = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": self.on_drive(heard)}
        self.start("run", source.name, "--watch", env={**self.environment, **speaker})
        self.await_output(b"first")
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "cho.pas - nespas").split()[0]
        self.xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "50", "50", "click", "1")
        self.xdotool("keydown", "x")
        self.await_output(b"pressed")
        self.xdotool("keyup", "x")
        source.write_text(ECHO.replace("first", "second").replace("'pressed'", "'again'"))
        self.await_output(b"rebuilt")
        self.xdotool("keydown", "x")
        self.await_output(b"again")
        self.xdotool("keyup", "x", "key", "Escape")
        self.assertEqual(self.game.wait(PATIENCE_SECONDS), 0)
        self.assertGreater(len(set(heard.read_bytes())), 20)

    def test_the_language_server_checks_and_builds(self):
        folder = shutil.copytree(ROOT / "template", self.folder / "jeu é")
        (folder / "Extra.pas").write_text("unit Extra; interface implementation end.")
        editor = Editor(folder, command=["wine", self.program, "lsp"], environment=self.environment)
        self.addCleanup(editor.process.kill)
        # As VS Code spells them.
        main, unit = (folder.as_uri().replace("///", "///z%3A/") + name for name in ("/game.pas", "/Extra.pas"))

        def codes_after_opening(uri, text):
            editor.diagnostics.pop(uri, None)
            editor.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": text}})
            while not editor.diagnostics.get(uri, {}).get("diagnostics"):
                editor.receive()
            return [diagnostic["code"] for diagnostic in editor.diagnostics[uri]["diagnostics"]]

        # Only a whole build finds that the variable does not fit.
        too_large = "uses EXTRA; var A: array[0..3000] of byte; begin nes.run; A[nes.random(9)] := A[Size] end."
        self.assertEqual(codes_after_opening(main, too_large), ["E3005"])
        editor.diagnostics.pop(main)
        editor.notify("textDocument/didOpen", {"textDocument": {
            "uri": unit, "version": 1, "text": "unit Extra; interface var Size: word; implementation end."}})
        while "E5003" not in [each["code"] for each in editor.diagnostics.get(main, {}).get("diagnostics", [])]:
            editor.receive()
        place = editor.request("textDocument/definition", {
            "textDocument": {"uri": main}, "position": {"line": 0, "character": too_large.index("run")}})
        self.assertRegex(place["uri"], r"^file:///C:/.*\.pas$")
        editor.request("shutdown")
        editor.notify("exit")
        self.assertEqual(editor.process.wait(PATIENCE_SECONDS), 0)
