"""An editor's end of the Language Server Protocol."""
import json
import os
import queue
import subprocess
import threading
from pathlib import Path

from support.product import NESPAS

CURSOR = "‸"
MARKDOWN = ["markdown", "plaintext"]
ABILITIES = {"textDocument": {
    "hover": {"contentFormat": MARKDOWN}, "completion": {"completionItem": {"documentationFormat": MARKDOWN}},
    "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}, "rename": {"prepareSupport": True},
    "publishDiagnostics": {"relatedInformation": True}}}


def frame(message):
    content = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n" % len(content) + content


def position(text, offset):
    lines = text[:offset].replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset(text, place):
    lines = text.splitlines(keepends=True) + [""]
    within = lines[place["line"]].encode("utf-16-le")[:2 * place["character"]].decode("utf-16-le")
    return len("".join(lines[:place["line"]]) + within)


def covered(text, span):
    return text[offset(text, span["start"]):offset(text, span["end"])]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        text = (text[:offset(text, edit["range"]["start"])] + edit["newText"]
                + text[offset(text, edit["range"]["end"]):])
    return text


class Refusal(Exception):
    pass


class Editor:
    def __init__(self, folder, abilities=ABILITIES, initializes=True, command=(NESPAS, "lsp"), environment=None):
        self.folder, self.texts, self.diagnostics, self.count = Path(folder), {}, {}, 0
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        env=environment or {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")})
        self.inbox = queue.Queue()
        threading.Thread(target=self.read_messages, daemon=True).start()
        if initializes:
            self.capabilities = self.request("initialize", {"capabilities": abilities})["capabilities"]
            self.notify("initialized", {})

    def read_messages(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self.inbox.put(json.loads(stream.read(int(header.removeprefix(b"Content-Length: ")))))
        self.inbox.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        message = self.inbox.get(timeout=60)
        assert message, f"the server ended with status {self.process.wait()}"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]
        return message

    def reply(self):
        while "id" not in (message := self.receive()):
            pass
        return message

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params}))

    def request(self, method, params=None):
        self.count += 1
        self.write(frame({"id": self.count, "method": method, "params": params}))
        message = self.reply()
        assert message["id"] == self.count
        if "error" in message:
            raise Refusal(message["error"]["code"], message["error"]["message"])
        return message["result"]

    def end(self):
        self.process.stdin.close()
        return self.process.wait(timeout=60)

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        return self.end()

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, text, name="game.pas"):
        """Opens or changes a document. The next `ask` is about it, at the CURSOR if it has one."""
        self.count += 1
        self.name, self.cursor, text = name, text.find(CURSOR), text.replace(CURSOR, "")
        document = {"uri": self.uri(name), "version": self.count}
        if name in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": {**document, "languageId": "pascal", "text": text}})
        self.texts[name], self.version = text, self.count
        return self

    def close(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def ask(self, method, **more):
        place = {"position": position(self.texts[self.name], self.cursor)} if self.cursor >= 0 else {}
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": self.uri(self.name)}, **place, **more})

    def faults(self):
        """Those of the text that was typed last."""
        while self.diagnostics.get(self.uri(self.name), {}).get("version") != self.version:
            self.receive()
        return self.diagnostics[self.uri(self.name)]["diagnostics"]

    def await_codes(self, name, codes):
        while [fault["code"] for fault in self.diagnostics.get(self.uri(name), {"diagnostics": [{"code": 0}]})[
                "diagnostics"]] != codes:
            self.receive()
        return self.diagnostics[self.uri(name)]["diagnostics"]
