import io

from dial2msa.io.progress import busy, show_progress, track


class Terminal(io.StringIO):
    def isatty(self):
        return True


def work():
    with show_progress(), busy("Preparing"):
        return list(track("ab", "Counting"))


def test_bars_are_drawn_on_a_terminal_only(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    for stream, is_drawn in ((Terminal(), True), (io.StringIO(), False)):
        monkeypatch.setattr("sys.stderr", stream)
        assert work() == ["a", "b"]
        assert ("Preparing" in stream.getvalue()) == is_drawn
