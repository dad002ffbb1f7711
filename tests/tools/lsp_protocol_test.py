"""The language server as the protocol's specification describes one: framing, life cycle, positions and URIs."""
import subprocess

from support.lsp import Editor, Refusal, covered, frame
from support.product import NESPAS, ProductTest

HELLO = "program Game;\nvar Lives: byte;\nbegin\n  Li‸ves := 3; writeln(Lives);\nend.\n"


class ProtocolTest(ProductTest):
    def start(self, **options):
        editor = Editor(self.folder, **options)
        self.addCleanup(editor.end)
        return editor

    def assert_refused(self, code, editor, method, params=None):
        with self.assertRaises(Refusal) as caught:
            editor.request(method, params)
        self.assertEqual(caught.exception.args[0], code)

    def test_life_cycle(self):
        editor = self.start(initializes=False)
        self.assert_refused(-32002, editor, "shutdown")
        editor.type(HELLO)
        self.assertEqual(editor.request("initialize", {"capabilities": {}})["serverInfo"]["name"], "nespas")
        self.assertIsNone(editor.ask("hover"), "a notification before 'initialize' is dropped")
        self.assert_refused(-32600, editor, "initialize", {"capabilities": {}})
        self.assert_refused(-32601, editor, "$/unheardOf")
        self.assert_refused(-32602, editor, "textDocument/hover", {})
        self.assertIsNone(editor.request("shutdown"))
        self.assert_refused(-32600, editor, "textDocument/hover")
        editor.notify("exit")
        self.assertEqual(editor.process.wait(timeout=100), 0)

    def test_an_end_without_shutdown_fails(self):
        editor = self.start()
        editor.notify("exit")
        self.assertEqual(editor.process.wait(timeout=100), 1)
        self.assertEqual(self.start().end(), 1)

    def test_faulty_messages_and_odd_framing(self):
        editor = self.start().type(HELLO)
        for content, code in ((b"{", -32700), (b'"\xff"', -32700), (b"[]", -32600), (b"null", -32600),
                              (b'{"id": {}, "method": "shutdown"}', -32600)):
            editor.write(frame(content))
            reply = editor.reply()
            self.assertEqual((reply["id"], reply["error"]["code"]), (None, code))
        self.assert_refused(-32602, editor, "textDocument/hover", {
            "textDocument": {"uri": editor.uri("game.pas")}, "position": {"line": -1, "character": 0}})
        editor.notify("$/unheardOf")
        editor.write(frame({"id": 7, "result": None}))
        for byte in b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\n" + frame(
                {"id": "naïve", "method": "shutdown"}).replace(b"Content-Length", b"content-length"):
            editor.write(bytes([byte]))
        self.assertEqual(editor.reply(), {"jsonrpc": "2.0", "id": "naïve", "result": None})

    def test_a_faulty_header_ends_the_server(self):
        for data in (b"hello\n\n", b"Content-Length: 99999999999\r\n\r\n", b"Content-Length: -1\r\n\r\n", b"x" * 9000):
            result = subprocess.run([NESPAS, "lsp"], input=data, capture_output=True, timeout=100)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertIn(b"Content-Length", result.stderr)

    def test_cancellation(self):
        editor = self.start().type(HELLO)
        hover = {"method": "textDocument/hover",
                 "params": {"textDocument": {"uri": editor.uri("game.pas")}, "position": {"line": 3, "character": 3}}}
        editor.write(b"".join(map(frame, [{"id": 50, **hover}, {"id": "50", **hover},
                                          {"method": "$/cancelRequest", "params": {"id": 50}},
                                          {"method": "$/cancelRequest", "params": {"id": 1}}])))
        self.assertEqual(editor.reply()["error"]["code"], -32800)
        self.assertIn("Lives", editor.reply()["result"]["contents"]["value"])

    def test_columns_are_utf_16_after_any_line_ending(self):
        editor = self.start()
        for start, ending in (("", "\n"), ("", "\r\n"), ("", "\r"), ("\ufeff", " ")):
            text = start + ending.join(["program Game; var Größe: byte;", "begin",
                                        "{ 𐐀é😀 } Grö‸ße := 1; writeln('😀', Größe, Typo)", "end."])
            [fault] = editor.type(text).faults()
            text = editor.texts["game.pas"]
            self.assertEqual(covered(text, fault["range"]), "Typo")
            self.assertEqual([covered(text, use["range"]) for use in editor.ask("documentHighlight")], ["Größe"] * 3)
            self.assertEqual(covered(text, editor.ask("hover")["range"]), "Größe")

    def test_a_position_past_the_end_is_the_end(self):
        editor = self.start().type("program Game; var A: byte; begin A := A\nend.")
        self.assertIn("var A", editor.ask("hover", position={"line": 0, "character": 999})["contents"]["value"])
        self.assertIsNone(editor.ask("hover", position={"line": 999, "character": 0}))

    def test_uris(self):
        folder = self.folder / "my gämes #1 100%"
        folder.mkdir()
        (folder / "part é.inc").write_bytes(b"const Lives = 3; { caf\xe9 }")
        editor = self.start().type("program Game; {$I 'part é.inc'} begin writeln(Liv‸es) end.",
                                   f"{folder.name}/game.pas")
        self.assertEqual(editor.faults(), [])
        self.assertEqual(editor.ask("definition")["uri"], (folder / "part é.inc").as_uri())
        self.assertIn("caf?", editor.ask("hover")["contents"]["value"])
        for uri in ("untitled:Untitled-1", f"file://localhost{self.folder}/%c3%a4%20b.pas",
                    f"file:{self.folder}/c.pas"):
            editor.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1,
                                                                    "text": "begin writeln(Typo) end."}})
            while uri not in editor.diagnostics:
                editor.receive()
            self.assertEqual(editor.diagnostics[uri]["diagnostics"][0]["code"], "E3005")

    def test_an_editor_that_offers_nothing(self):
        editor = self.start(abilities={}).type("program G; procedure P(A, B: byte); begin end; begin P‸(1, 2) end.")
        self.assertIs(editor.capabilities["renameProvider"], True)
        self.assertEqual(editor.ask("hover")["contents"]["kind"], "plaintext")
        self.assertIn("location", editor.ask("documentSymbol")[0])
        editor.cursor += 1
        self.assertEqual(editor.ask("signatureHelp")["signatures"][0]["parameters"],
                         [{"label": "A"}, {"label": "B: byte"}])
