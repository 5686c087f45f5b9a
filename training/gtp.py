"""A client for the Go Text Protocol. Points are numbered row by row from the top, then the pass."""

import subprocess
from pathlib import Path

COLUMNS = "ABCDEFGHJKLMNOPQRST"


class GtpError(Exception):
    """An engine answered a command with an error."""


class Engine:
    """An engine's process, for boards of one size."""

    def __init__(self, command: list[str | Path], size: int) -> None:
        self.name = command[0]
        self.size = size
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.ask(f"boardsize {size}")

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        answer = "".join(iter(self.read_line, "\n"))
        if not answer.startswith("="):
            raise GtpError(f"{command}: {answer.strip()}")
        return answer[1:]

    def read_line(self) -> str:
        assert self.process.stdout
        line: str = self.process.stdout.readline()
        if not line:
            raise EOFError(f"{self.name} stopped; check the paths of the files that it was given")
        return line

    def play(self, color: str, point: int) -> None:
        row, column = divmod(point, self.size)
        vertex = "pass" if row == self.size else f"{COLUMNS[column]}{self.size - row}"
        self.ask(f"play {color} {vertex}")

    def point_of(self, vertex: str) -> int:
        if vertex == "pass":
            return self.size**2
        return (self.size - int(vertex[1:])) * self.size + COLUMNS.index(vertex[0])

    def close(self) -> None:
        self.process.communicate("quit\n")
