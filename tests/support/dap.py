"""A client of `nespas dap`.

With DAP_SCHEMA=the path of the specification's debugAdapterProtocol.json, every message is checked against it.
"""
import json
import os
import re
import select
import subprocess

from support.product import NESPAS, ProductTest

PATIENCE_SECONDS = 120
SCHEMA = json.load(open(os.environ["DAP_SCHEMA"])) if "DAP_SCHEMA" in os.environ else None


def check_against_schema(message):
    import jsonschema
    name = "Error" if message.get("success") is False else message.get("command") or message["event"]
    name = name[0].upper() + name[1:] + message["type"].title()
    name = name if name in SCHEMA["definitions"] else message["type"].title()
    jsonschema.Draft4Validator({**SCHEMA, "$ref": f"#/definitions/{name}"}).validate(message)


class Refused(Exception):
    pass


class Client:
    def __init__(self, environment=None, nespas=NESPAS, **initialize):
        hidden = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.process = subprocess.Popen([nespas, "dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
                                        env=environment or hidden)
        self.sequence, self.unread, self.events, self.output = 0, b"", [], ""
        self.capabilities = self.ask("initialize", adapterID="nespas", **initialize)
        self.event("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        try:
            status = self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.process.stdout.close()
        assert status == 0, f"the adapter ended with {status}"

    def send(self, content):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n" % len(content) + content)

    def receive(self):
        while True:
            header, found, rest = self.unread.partition(b"\r\n\r\n")
            if found and len(rest) >= (length := int(header.split(b":")[1])):
                self.unread, message = rest[length:], json.loads(rest[:length])
                break
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "no answer"
            more = self.process.stdout.read(1 << 16)
            assert more, "the adapter closed its output"
            self.unread += more
        if SCHEMA:
            check_against_schema(message)
        if message.get("event") == "output":
            self.output += message["body"]["output"]
        elif message["type"] == "event":
            self.events.append(message)
        return message

    def response(self):
        while (message := self.receive())["type"] != "response":
            pass
        return message

    def ask(self, command, /, **arguments):
        self.sequence += 1
        self.send(json.dumps({"seq": self.sequence, "type": "request", "command": command,
                              "arguments": arguments}).encode())
        answer = self.response()
        assert (answer["request_seq"], answer["command"]) == (self.sequence, command), answer
        if not answer["success"]:
            raise Refused(answer["message"])
        return answer.get("body")

    def event(self, *names):
        """Takes the first of those events, and drops any before it."""
        while True:
            while self.events:
                if (event := self.events.pop(0))["event"] in names:
                    return {"event": event["event"], **event.get("body", {})}
            self.receive()

    def launch(self, program, **arguments):
        self.program = str(program)
        self.ask("launch", program=self.program, **arguments)

    def break_at(self, *breakpoints, path=None):
        """Each is a line, or the protocol's object."""
        wanted = [{"line": each} if isinstance(each, int) else each for each in breakpoints]
        return self.ask("setBreakpoints", source={"path": str(path or self.program)}, breakpoints=wanted)["breakpoints"]

    def go(self, command="continue", **arguments):
        """Gives the event that ends the move."""
        self.ask(command, threadId=1, **arguments)
        return self.event("stopped", "exited")

    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    def where(self):
        return [(frame["name"], frame["line"]) for frame in self.frames()]

    def value(self, expression, depth=0, context="watch"):
        frame = self.frames()[depth]["id"]
        return self.ask("evaluate", expression=expression, frameId=frame, context=context)["result"]

    def children(self, reference, **paging):
        return {child["name"]: child
                for child in self.ask("variables", variablesReference=reference, **paging)["variables"]}

    def scope(self, name, depth=0):
        scopes = self.ask("scopes", frameId=self.frames()[depth]["id"])["scopes"]
        return next(scope["variablesReference"] for scope in scopes if scope["name"] == name)

    def shown(self, scope, depth=0):
        return {name: child["value"] for name, child in self.children(self.scope(scope, depth)).items()}

    def watch(self, expression, **options):
        found = self.ask("dataBreakpointInfo", name=expression, frameId=self.frames()[0]["id"])
        return self.ask("setDataBreakpoints", breakpoints=[{"dataId": found["dataId"], **options}])["breakpoints"][0]


class DebuggerTest(ProductTest):
    """A comment such as {@loop} in a program names its line."""

    def write(self, source, name="game.pas"):
        (self.folder / name).write_text(source, encoding="utf-8")
        self.lines = {mark: number for number, line in enumerate(source.splitlines(), 1)
                      for mark in re.findall(r"\{@(\w+)\}", line)}
        return self.folder / name

    def start(self, source, *marks, **arguments):
        """Gives a client that has run to the first of those lines, or with none stands at the first statement."""
        client = self.enterContext(Client())
        client.launch(self.write(source), stopOnEntry=not marks, **arguments)
        for breakpoint in client.break_at(*(self.lines[mark] for mark in marks)):
            self.assertTrue(breakpoint["verified"] or arguments.get("realTiming"), breakpoint)
        client.ask("configurationDone")
        self.assertEqual(client.event("stopped", "exited").get("reason"), "breakpoint" if marks else "entry")
        return client

    def marks(self, client):
        """The call stack, by the marks of its lines. The library's frames are left out."""
        names = {number: mark for mark, number in self.lines.items()}
        return " ".join(names.get(frame["line"], str(frame["line"])) if "source" in frame else frame["name"]
                        for frame in client.frames() if frame.get("presentationHint") != "subtle")

    def walk(self, client, command, count):
        return [(client.go(command), self.marks(client).split()[0])[1] for _ in range(count)]
