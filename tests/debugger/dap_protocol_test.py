"""A session's beginning and end, and clients that misbehave."""
import json
import subprocess

from support.dap import Client, DebuggerTest, Refused
from support.product import NESPAS

COUNTER = "var N: byte;\nbegin\nN := 1;\n{ é😀 } N := 2; {@two}\nwriteln(N)\nend."
SAVER = """{$board unrom512} var Level: byte; [saved];
    begin nes.load_game;
      inc(Level); {@loaded}
      nes.save_game; writeln(Level);
      halt {@saved}
    end."""


class SessionTest(DebuggerTest):
    def test_breakpoints_may_come_before_the_launch(self):
        with Client(linesStartAt1=False, columnsStartAt1=False, pathFormat="uri") as client:
            path = self.write(COUNTER, "my game.pas")
            self.assertEqual(client.break_at(3, path=path.as_uri())[0]["reason"], "pending")
            client.ask("configurationDone")
            client.launch(path)
            self.assertTrue(client.event("breakpoint")["breakpoint"]["verified"])
            client.event("stopped")
            frame = client.frames()[0]
            self.assertEqual((frame["source"]["path"], frame["line"], frame["column"]), (path.as_uri(), 3, 8))
            self.assertEqual(client.ask("breakpointLocations", source=frame["source"], line=3)["breakpoints"],
                             [{"line": 3, "column": 8}])

    def test_a_unit_starts_its_program(self):
        self.write("uses Rules; begin Score end.")
        with Client() as client:
            client.launch(self.write("unit Rules; interface procedure Score; implementation var Hidden: byte = 5;\n"
                                     "procedure Score; begin inc(Hidden) end; end.", "rules.pas"))
            client.break_at(2)
            client.ask("configurationDone")
            client.event("stopped")
            self.assertEqual([frame["source"]["name"] for frame in client.frames()], ["rules.pas", "game.pas"])
            self.assertEqual(client.value("Rules.Hidden", depth=1), "5")

    def test_a_restart_builds_again_and_keeps_the_old_game_if_that_fails(self):
        client = self.start(COUNTER, "two")
        self.write(COUNTER.replace("N := 1", "N := Seven"))
        with self.assertRaisesRegex(Refused, "Seven"):
            client.ask("restart")
        self.assertEqual(client.value("N"), "1")
        self.assertIn("game.pas:3:6", client.output)
        self.write(COUNTER.replace("N := 1", "N := 7"))
        client.go("restart")
        self.assertEqual(client.value("N"), "7")

    def test_without_debugging_nothing_stops(self):
        with Client() as client:
            client.launch(self.write(COUNTER), noDebug=True, stopOnEntry=True)
            self.assertEqual((client.event("stopped", "terminated")["event"], client.output), ("terminated", "2\n"))

    def test_real_timing_has_stops_only_where_the_breakpoints_are(self):
        client = self.start("""var N: byte;
            procedure Other; begin inc(N) end; {@other}
            procedure Wanted(K: byte); begin Other;
              N := N + K; {@wanted}
            end;
            begin Other; Wanted(5); writeln(N) end.""", "wanted", realTiming=True)
        self.assertEqual((client.value("K"), client.value("N")), ("5", "2"))
        self.assertIn("has no stops", client.break_at(self.lines["other"])[0]["message"])

    def test_a_rom_is_stepped_by_instructions(self):
        self.succeed("build", self.write("var N: byte absolute $300; begin repeat inc(N) until false end."))
        with Client() as client:
            client.launch(self.folder / "game.nes", stopOnEntry=True)
            client.go("configurationDone")
            client.watch("Mem[$300]", condition="Mem[$300] = 9")
            self.assertEqual(client.go()["reason"], "data breakpoint")
            client.go("stepBack")
            self.assertEqual(client.value("Mem[$300]"), "8")

    def test_a_save_is_read_and_never_written(self):
        self.succeed("run", self.write(SAVER), "--save", self.folder / "game.sav")
        save = (self.folder / "game.sav").read_bytes()
        client = self.start(SAVER, "loaded", "saved")
        self.assertEqual(client.value("Level"), "1")
        client.go(), client.go()
        client.ask("disconnect")
        client.process.wait()
        self.assertEqual((self.folder / "game.sav").read_bytes(), save)


class MisuseTest(DebuggerTest):
    def test_requests_out_of_turn_are_refused(self):
        with Client() as client:
            for command, arguments, message in (
                    ("initialize", {}, "only once"), ("next", {}, "no game"), ("attach", {}, "no request"),
                    ("launch", {}, "'program'"), ("launch", {"program": str(self.folder / "none.pas")}, "none.pas"),
                    ("launch", {"program": str(self.write(COUNTER)), "args": ["--what"]}, "'args'")):
                with self.assertRaisesRegex(Refused, message):
                    client.ask(command, **arguments)
            client.launch(self.write("begin repeat until false end."))
            client.ask("configurationDone")
            with self.assertRaisesRegex(Refused, "notStopped"):
                client.frames()

    def test_malformed_messages_get_an_error(self):
        client = self.start(COUNTER, "two")
        old = client.scope("Globals")
        client.go("next")
        requests = [{"seq": 1, "type": "request", "command": command, "arguments": given} for command, given in (
            ("scopes", []), ("scopes", {"frameId": "x"}), ("variables", {"variablesReference": old}), ("evaluate", {}),
            ("setBreakpoints", {"source": {}, "breakpoints": 3}), ("readMemory", {"memoryReference": "pc"}))]
        for content in b"{", b"[]", b"\xff", b'{"type": "request"}':
            client.send(content)
        for request in {"seq": 1, "type": "request"}, *requests:
            client.send(json.dumps(request).encode())
            self.assertFalse(client.response()["success"], request)
        self.assertEqual(client.output.count("not a request"), 4)
        self.assertEqual(client.value("N"), "2")

    def test_a_client_may_go_away_at_any_time(self):
        client = self.start("begin repeat writeln('more') until false end.")
        client.ask("continue", threadId=1)
        client.process.stdout.close()
        self.assertEqual(client.process.wait(), 0)
        for text, status in (b"", 0), (b"Content-Length: 99\r\n\r\n{", 0), (b"hello\r\n\r\n", 1):
            self.assertEqual(subprocess.run([NESPAS, "dap"], input=text, capture_output=True).returncode, status)
