"""The errors that authors and readers are shown."""


class BookError(Exception):
    """A fault in a page, and the line of its Markdown where the fault lies, once that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message, self.line = message, line

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class Refusal(Exception):
    """A command that will not go on. The message is for its user."""
