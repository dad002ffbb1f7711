"""The installed program, its man page and its completions."""
import re
import subprocess
from pathlib import Path

from support.product import NESPAS, SANITIZED, ProductTest


class InstallTest(ProductTest):
    def commands(self):
        return re.findall(r"(?m)^  (\w+(?: \w+)?) +[A-Z]", self.succeed("--help").stdout)

    def complete(self, line):
        script = (self.succeed("completions", "bash").stdout
                  + 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _nespas; echo "${COMPREPLY[@]}"')
        return subprocess.check_output(["bash", "-c", script, "-", *line.split(" ")], text=True).split()

    def test_the_installed_program_needs_nothing_else(self):
        if SANITIZED:
            self.skipTest("it tests the installation, not the code")
        prefix = self.folder / "a prefix"
        subprocess.run(["cmake", "--install", Path(NESPAS).parent, "--prefix", prefix], check=True, capture_output=True)
        for path in "man/man1/nespas.1", "bash-completion/completions/nespas", "doc/nespas/docs/language.md":
            self.assertTrue((prefix / "share" / path).read_text())
        for line in "new hello", "run hello/hello.pas --frames 120 --screenshot hello.png", "test hello":
            subprocess.run([prefix / "bin/nespas", *line.split()], cwd=self.folder, check=True, capture_output=True)
        self.assertEqual((self.folder / "hello.png").read_bytes()[1:4], b"PNG")

    def test_help_takes_a_command(self):
        for words in ["run"], ["art"], ["art", "sprites"]:
            text = self.succeed("help", *words).stdout
            self.assertEqual(text, self.succeed(*words, "--help").stdout)
            self.assertIn(f"Example:\n  nespas {' '.join(words)} ", text)

    def test_the_version(self):
        self.assertRegex(self.succeed("--version").stdout, r"^nespas \d+\.\d+\.\d+\n$")

    def test_every_command_and_option_is_in_the_man_page_and_the_completions(self):
        page = self.succeed("manual").stdout.replace("\\&", "").replace("\\-", "-")
        zsh, fish = (self.succeed("completions", shell).stdout for shell in ("zsh", "fish"))
        self.assertGreater(len(self.commands()), 15)
        for command in self.commands()[::8 if SANITIZED else 1]:
            with self.subTest(command):
                options = re.findall(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", self.succeed(*command.split(), "-h").stdout)
                self.assertEqual(self.complete(f"nespas {command} --"), options)
                section = page.split(f".SS\nnespas {command} ")[1].split(".SS")[0]
                for option in options[:-1]:
                    self.assertIn(option, section)
                    self.assertIn(f"'*{option}[", zsh.split(f"'{command} '*)")[1].split(";;")[0])
                    self.assertIn(f"\"{command} *\"' -l {option[2:]} ", fish)

    def test_bash_completes_commands_and_choices(self):
        self.assertEqual(self.complete("nespas bu"), ["build"])
        self.assertEqual(self.complete("nespas art s"), ["sprites"])
        self.assertEqual(self.complete("nespas run game.pas --region "), ["ntsc", "pal"])
        self.assertEqual(self.complete("nespas run ga"), [])
