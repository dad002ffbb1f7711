"""What the language server tells an editor."""
import os
import random
import re
import shutil
import time
from pathlib import Path
from urllib.parse import unquote

from support.lsp import CURSOR, Editor, Refusal, covered, edited
from support.pictures import write_colors, write_png
from support.product import ROOT, SANITIZED, ProductTest
from support.worlds import COIN, SHEET, TILESET, layer, tmx

GAME = """program Game;
const Sky = $21; // The backdrop.
type
  TKind = (Walker, Flyer);
  PEnemy = ^TEnemy;
  { Whatever moves. }
  TEnemy = record
    X, Y: byte;
    Box: nes_rect;
    Next: PEnemy;
  end;
var
  Enemies: array[0..3, 0..1] of TEnemy;
  Score: word;

{ Adds to the score,
  up to <9999>. }
procedure Reward(Points: byte; Twice: boolean = false);
var Sum: word;
begin
  Sum := Score + Points;
  if Twice then Sum := Sum + Points;
  Score := Sum;
  {ROUTINE}
end;

function First: PEnemy;
begin
  First := @Enemies[0, 0];
end;

begin
  nes.set_background_color(Sky);
  nes.run;
  {MAIN}
  Reward(First^.X);
end.
"""
UNIT = """unit Dice;
interface
{ A number from 1 to Sides. }
function Roll(Sides: byte): byte;
implementation
{$I seed.inc}
function Roll(Sides: byte): byte;
begin
  inc(Seed);
  Roll := Seed mod Sides + 1;
end;
end.
"""


def in_main(code):
    return GAME.replace("{MAIN}", code)


def in_routine(code):
    return GAME.replace("{ROUTINE}", code)


def at(text, word, number=0):
    start = [match.start() for match in re.finditer(rf"(?<!\w){re.escape(word)}\b", text)][number]
    return text[:start] + CURSOR + text[start:]


class LspTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.editor = Editor(self.folder)
        self.addCleanup(lambda: self.assertEqual(self.editor.quit(), 0))

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)

    def labels(self, text, name="game.pas"):
        items = (self.editor.type(text, name).ask("completion") or {"items": []})["items"]
        return [item["label"] for item in sorted(items, key=lambda item: item["sortText"])]

    def hover(self, text):
        return self.editor.type(text).ask("hover")["contents"]["value"]

    def test_errors_come_and_go(self):
        editor = self.editor
        [fault] = editor.type(in_main("Scor := 1;")).faults()
        self.assertEqual((fault["code"], fault["severity"]), ("E3007", 1))
        self.assertIn("did you mean 'Score'?", fault["message"])
        [fault] = editor.type(in_main("Reward;")).faults()
        self.assertEqual(covered(editor.texts["game.pas"], fault["relatedInformation"][0]["location"]["range"]),
                         "Reward")
        [fault] = editor.type(GAME.replace("Score: word;", "Score, Spare: word;")).faults()
        self.assertEqual((fault["code"], fault["severity"], fault["tags"]), ("W1003", 2, [1]))
        editor.close("game.pas")
        editor.await_codes("game.pas", [])

    def test_the_build_adds_what_only_it_can_find(self):
        self.editor.type("var A: array[0..20000] of byte;\nbegin A[random(20000)] := 1; writeln(A[random(20000)]) end.")
        self.editor.await_codes("game.pas", ["E5003"])

    def test_completion_of_directives(self):
        self.assertLessEqual({"board", "mirroring", "ifdef"}, set(self.labels(in_main("{$‸"))))
        self.assertLessEqual({"nrom", "cnrom", "gtrom"}, set(self.labels(in_main("{$Board  g‸}"))))
        self.assertEqual(self.labels(in_main("{$mirroring ‸}")), ["horizontal", "vertical"])
        self.assertEqual(self.labels(in_main("{$define ‸}")), [])
        self.assertIn("Score", self.labels(in_main("{$R+} Sc‸")))

    def test_completion(self):
        for code, first in (("Enemies[Score, 1].‸", ["X", "Y", "Box", "Next"]), ("First^.Next.B‸", ["X", "Y"]),
                            ("if First.Box.‸ > 1 then", ["X", "Y", "Width", "Height"]),
                            ("TKind.‸", ["Walker", "Flyer"]),
                            ("writeln(PEnemy(nil)^.‸", ["X"]), ("nes.‸", ["run"]), ("nes.set‸", ["run"]),
                            ("with Enemies[0][0], Box do ‸", ["X", "Y", "Width", "Height", "Box", "Next", "Sky"]),
                            ("with First^ do begin X := 1 end; ‸", ["Sky"]), ("{ open\n for‸", ["Sky"])):
            with self.subTest(code):
                self.assertEqual(self.labels(in_main(code))[:len(first)], first)
        labels = self.labels(in_routine("if ‸"))
        self.assertEqual(labels[:3], ["Points", "Twice", "Sum"])
        self.assertLessEqual({"Score", "Flyer", "nes", "inc", "random", "then"}, set(labels))
        self.assertNotIn("Sum", self.labels(in_main("‸")))
        self.assertNotIn("PowerOn", self.labels(in_main("nes.‸")))
        labels = self.labels(GAME.replace("Sum: word", "Sum: ‸"))
        self.assertEqual((labels[0], "byte" in labels, "Score" in labels), ("TKind", True, False))
        for code in ("{ Sc‸ }", "// nes.‸", "writeln('Sc‸')", "Score := $‸", "Score := 1‸", "Score.‸"):
            self.assertEqual(self.labels(in_main(code)), [], code)

    def test_all_of_the_library_is_documented(self):
        items = self.editor.type(in_main("nes.‸")).ask("completion")["items"]
        items += [item for item in self.editor.type("begin ‸ end.").ask("completion")["items"]
                  if item["kind"] == 3]
        self.assertGreater(len(items), 100)
        self.assertEqual([item["label"] for item in items if "documentation" not in item], [])

    def test_hover(self):
        for word, number, parts in (
                ("Reward", 1, ["procedure Reward(Points: byte; Twice: boolean = false)",
                               "Adds to the score, up to \\<9999>."]),
                ("Sky", 1, ["const Sky = $21 { 33 }", "The backdrop.", "Colour $21: light azure."]),
                ("Enemies", 1, ["var Enemies: array[0..3, 0..1] of TEnemy", "64 bytes"]),
                ("TEnemy", 2, ["  Box: nes_rect;\n", "Whatever moves.", "8 bytes"]),
                ("Flyer", 0, ["const Flyer: TKind = 1"]), ("First", 1, ["function First: PEnemy"]),
                ("run", 0, ["procedure nes.run", "Turns the picture"]), ("$21", 0, ["33 = $21 = %00100001"])):
            text = self.hover(at(GAME, word, number))
            for part in parts:
                self.assertIn(part, text)
        self.assertIn("Adds to a variable", self.hover(in_main("i‸nc(Score, ")))
        self.assertIn("Width: byte", self.hover(in_main("if Enemies[0, 0].Box.Wi‸dth >")))
        self.assertIn("const Text: string", self.hover(in_main("writeln(upc‸ase('ab'));")))

    def test_costs(self):
        text = """program Game; var Total: byte;
            procedure Step; noinline; begin Total := Total + 1 end;
            procedure Twice; inline; begin Total := Total shl 1 end;
            begin nes.run; repeat Step; Twice; nes.wait_frame until false end."""
        self.editor.type(at(text, "Game"))
        deadline = time.monotonic() + 100
        while "ROM" not in (whole := self.editor.ask("hover")["contents"]["value"]) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertRegex(whole, r"\n\d+ bytes of ROM.* VBlank: at most \d+ of \d+ cycles")
        # INC of zero page takes 2 bytes and 5 cycles, as ASL does, and RTS 1 and 6.
        self.assertIn("As last built: 3 bytes of ROM; at most 11 cycles a call.", self.hover(at(text, "Step")))
        self.assertIn("Inlined in 1 place: 2 bytes of ROM; up to about 5 cycles", self.hover(at(text, "Twice")))
        self.assertRegex(self.hover(at(text, "Total")), r"1 byte of zero page at \$00")

    def test_signatures(self):
        for code, active in (("Reward(‸", "Points: byte"), ("Reward(hi(Score) + (1), ‸)", "Twice: boolean = false"),
                             ("Reward(Enemies[0, ‸", "Points: byte"), ("Reward(byte(‸", "Points: byte"),
                             ("nes.set_background_palette(0, $0F,\n ‸", "Color1"),
                             ("inc(Score, ‸", "Amount: integer = 1"),
                             ("writeln(1, ',', ‸", "Values...")):
            result = self.editor.type(in_main(code)).ask("signatureHelp")
            signature = result["signatures"][result["activeSignature"]]
            start, end = signature["parameters"][result["activeParameter"]]["label"]
            self.assertEqual(signature["label"][start:end], active)
        self.assertEqual(len(self.editor.type(in_main("upcase(‸")).ask("signatureHelp")["signatures"]), 2)
        self.assertIsNone(self.editor.type(in_main("Reward(1)‸;")).ask("signatureHelp"))

    def test_definition_in_the_library(self):
        place = self.editor.type(at(GAME, "run")).ask("definition")
        path = Path(unquote(place["uri"].removeprefix("file://")))
        self.assertEqual(path.read_text(), (ROOT / "lib/nes/core/frames.pas").read_text())
        self.assertEqual(covered(path.read_text(), place["range"]), "run")
        self.editor.type(at(path.read_text(), "wait_frame"), path.relative_to(self.folder))
        self.assertEqual(self.editor.faults(), [])
        body = self.editor.ask("definition")["range"]["start"]["line"]
        self.assertEqual(path.read_text().splitlines()[body], "procedure wait_frame; inline;")

    def test_outline(self):
        def names(symbols):
            return [[each["name"], *names(each["children"])] if each["children"] else each["name"] for each in symbols]
        symbols = self.editor.type(in_routine("if Score > (")).ask("documentSymbol")
        self.assertEqual(names(symbols), ["Sky", ["TKind", "Walker", "Flyer"], "PEnemy",
                                          ["TEnemy", "X", "Y", "Box", "Next"], "Enemies", "Score", ["Reward", "Sum"],
                                          "First", "main block"])
        self.assertRegex(covered(self.editor.texts["game.pas"], symbols[7]["range"]), r"(?s)^function First.*end;$")

    def renamed(self, text, name):
        changes = self.editor.type(text).ask("rename", newName=name)["changes"]
        return edited(self.editor.texts["game.pas"], changes[self.editor.uri("game.pas")])

    def test_rename(self):
        text = in_main("with First^ do X := Box.X; asm ldx #0\n lda Score,x\n end; { X }")
        self.assertEqual(self.renamed(at(text, "X"), "Left"), text.replace("X, Y", "Left, Y").replace(
            "X :=", "Left :=").replace("^.X", "^.Left"))
        for old in ("First", "Score", "Sum", "TEnemy", "Flyer"):
            self.assertEqual(self.renamed(at(text, old), "Новое"), re.sub(rf"\b{old}\b", "Новое", text))
        text = in_routine("Reward(SUM +")
        self.assertEqual(self.renamed(at(text, "Sum"), "Total"), re.sub("(?i)sum", "Total", text))

    def test_a_rename_that_would_do_harm_is_refused(self):
        for old, new, reason in (("Score", "Points", "would mean something else"), ("Score", "sky", "declared twice"),
                                 ("Score", "begin", "reserved"), ("Score", "a b", "letters"), ("Score", "", "letters"),
                                 ("run", "go", "library"), ("begin", "go", "no name")):
            with self.subTest(new=new), self.assertRaisesRegex(Refusal, reason):
                self.editor.type(at(GAME, old)).ask("rename", newName=new)

    def test_units_and_includes(self):
        game = "program Game; uses Dice; begin writeln(Roll(6)) end."
        self.write({"game.pas": game, "other.pas": "uses dice; begin writeln(dice.ROLL(2)) end.", "dice.pas": UNIT,
                    "seed.inc": "var Seed: byte;"})
        editor = self.editor
        editor.type("var Se‸ed: byte;", "seed.inc")
        self.assertEqual(editor.faults(), [])
        self.assertEqual([place["uri"] for place in editor.ask("references", context={"includeDeclaration": False})],
                         [editor.uri("dice.pas")] * 2)
        editor.type("var Sead: byte;", "seed.inc")
        editor.await_codes("dice.pas", ["E3005"])
        editor.close("seed.inc")
        editor.await_codes("dice.pas", [])

        self.assertIn("A number from 1 to Sides.", self.hover(at(game, "Roll")))
        self.assertEqual(editor.ask("definition")["range"]["start"], {"line": 6, "character": 9})
        changes = editor.ask("rename", newName="Throw")["changes"]
        for name in ("game.pas", "other.pas", "dice.pas"):
            text = (self.folder / name).read_text()
            self.assertEqual(edited(text, changes[editor.uri(name)]), re.sub("(?i)roll", "Throw", text))
        self.assertEqual(len(editor.type(at(UNIT, "Sides", -1), "dice.pas").ask("documentHighlight")), 3)
        self.assertEqual(self.labels(game.replace("Roll", "Dice.‸")), ["Roll"])
        self.assertLessEqual({"dice", "math"}, set(self.labels(game.replace("Dice", "‸"))))

    def test_an_include_in_a_routine_and_another_folder(self):
        self.write({"game.pas": in_routine("{$I parts/../parts/more.inc}"), "parts/more.inc": ""})
        self.assertEqual(self.labels("Score := ‸", "parts/more.inc")[:3], ["Points", "Twice", "Sum"])

    def test_a_pipe_is_not_read(self):
        os.mkfifo(self.folder / "pipe.inc")
        self.assertEqual([fault["code"] for fault in self.editor.type("{$I pipe.inc} begin end.").faults()], ["E1007"])

    def test_assets_are_read_again_when_they_change(self):
        text = "const Hero = nes.sprites('hero.png', 8, 8);\nbegin nes.run; nes.draw_sprite(Hero[1], 0, 0) end."
        [fault] = self.editor.type(text).faults()
        self.assertEqual(covered(text, fault["range"]), "nes.sprites('hero.png', 8, 8)")
        self.assertIn("hero.png: ", fault["message"])
        [fault] = self.editor.type("\n" + text).faults()
        self.assertEqual(fault["range"]["start"]["line"], 1)
        for width, codes in ((8, ["E4012"]), (16, [])):
            write_png(self.folder / "hero.png", [[(255, 0, 0, 255 * (x % 8 > 0)) for x in range(width)]] * 8, 6)
            self.editor.await_codes("game.pas", codes)

    def test_the_members_of_assets(self):
        shutil.copy(ROOT / "examples" / "breakout" / "audio.txt", self.folder)
        write_colors(self.folder / "sheet.png", SHEET)
        properties = {"Hp": "int", "Pace": "float", "Sign": "string", "Door": "file", "Foe": "object",
                      "Awake": "bool", "Tint": "color"}
        bat = "<objectgroup><object><properties>%s</properties></object></objectgroup>" % "".join(
            f'<property name="{name}" type="{kind}" value=""/>' for name, kind in properties.items())
        self.write({"world.tmx": tmx(16, 15, TILESET + layer([[COIN + 1] * 16] * 15) + bat)})
        text = "const Music = nes.audio('audio.txt'); World = nes.map('world.tmx');\nbegin nes.run; %s end."
        self.assertEqual(self.labels(text % "nes.play_music(Music.‸")[:2], ["Title", "Game"])
        self.assertLessEqual({"Width", "Objects", "Coin"}, set(self.labels(text % "if World.‸")))
        for start in "", "if World.Objects[0].Hp > 0 then":
            fields = self.labels(text % f"{start} if World.Objects[0].‸")
            self.assertEqual([fields.count(name) for name in ("X", *properties)], [1] * 7 + [0])
        faults = self.editor.type(text % "nes.play_music(Music.Gaem); writeln(World.Coni)").faults()
        self.assertEqual([fault["code"] for fault in faults], ["E4020", "E4020"])
        (self.folder / "audio.txt").write_text("# FamiTracker text export 0.4.2\nTRACK many\n")
        for start in ("", "\n"):
            fault = self.editor.type(start + text % "").faults()[0]
            self.assertEqual(covered(start + text, fault["range"]), "nes.audio('audio.txt')")
            self.assertIn("audio.txt:2: ", fault["message"])

    def test_the_flags_of_an_old_program(self):
        shutil.copytree(ROOT / "examples" / "snake", self.folder, dirs_exist_ok=True)
        (self.folder / "snake.chr").rename(self.folder / "my tiles.chr")
        (self.folder / "flags").write_text('--chr="my tiles.chr"\r\n--nametable\u00a0snake.nam')
        self.assertNotIn(1, [fault["severity"] for fault in self.editor.type(
            (self.folder / "snake.nsp").read_text(), "snake.nsp").faults()])
        (self.folder / "flags").unlink()
        self.assertIn("'flags'", self.editor.await_codes("snake.nsp", ["E6009"])[0]["message"])

    def test_swatches(self):
        text = """const Sky = $21; Night: nes_color = $0F; Width = $20; Raw: array[0..1] of byte = ($01, Sky);
              Theme: record Ink: nes_color; Size: byte; Row: array[0..1] of byte end =
                (Ink: $16; Size: $17; Row: ($18, $19));
            var C: nes_color;
            begin
              C := Night; if C = $11 then C := nes_color(18); nes.set_scroll(Width, $13);
              nes.load_palettes(0, Raw); nes.load_palettes($04, [$14, $15]); nes.set_color(Theme.Size, Sky);
              nes.load_palettes(8, Theme.Row); nes.run; %s
            end."""
        found = ["$21", "$0F", "$01", "Sky", "$16", "$18", "$19", "Night", "$11", "18", "$14", "$15", "Sky"]
        for code, more in (("", []), ("nes.set_sprite_palette($01, $2A, $2B,", ["$2A", "$2B"])):
            swatches = self.editor.type(text % code).ask("documentColor")
            self.assertEqual([covered(text % code, swatch["range"]) for swatch in swatches], found + more)
        self.assertEqual(swatches[1]["color"], {"red": 0, "green": 0, "blue": 0, "alpha": 1})

    def test_the_picker_keeps_to_the_console_s_colours(self):
        self.succeed("color", "palette", "-o", self.folder / "nes.pal")
        master = (self.folder / "nes.pal").read_bytes()
        swatches = self.editor.type(in_main("".join(f"nes.set_color(1, ${n:02X});" for n in range(64)))).ask(
            "documentColor")[2:]
        self.assertEqual(bytes(round(255 * swatch["color"][part]) for swatch in swatches
                               for part in ("red", "green", "blue")), master[:192])
        for number, swatch in enumerate(swatches):
            self.assertEqual(self.editor.ask("colorPresentation", **swatch)[0]["label"], f"${number:02X}")
        for rgb, label in (((0, 0, 0), "$0F"), ((0.75, 0.2, 0.15), "$16")):
            choice = self.editor.ask("colorPresentation", range=swatches[1]["range"],
                                     color=dict(zip(("red", "green", "blue"), rgb)))[0]
            self.assertEqual(choice["textEdit"], {"range": swatches[1]["range"], "newText": label})
        labels = self.labels(in_main("nes.set_color(1, $‸"))
        self.assertEqual(("$21" in labels, "$0D" in labels), (True, False))

    def test_every_request_is_answered_in_mangled_code(self):
        chance = random.Random(9)
        for _ in range(int(os.environ.get("ROUNDS", 4 if SANITIZED else 20))):
            start = chance.randrange(len(GAME))
            text = GAME[:start] + chance.choice(["", ".", "(", "'", "{", "begin ", "end ", "[", "^", "$"]) + CURSOR
            self.editor.type(text + GAME[start + chance.choice([0, 1, 9, 60, 9999]):])
            for method in ("completion", "hover", "signatureHelp", "definition", "references", "documentColor"):
                self.editor.ask(method)
            for symbol in self.editor.ask("documentSymbol"):
                if symbol["name"] != "main block":
                    self.assertEqual(covered(self.editor.texts["game.pas"], symbol["selectionRange"]), symbol["name"])
