"""The error that every refusal is."""

from pipsight_texts.catalog import ENGLISH, texts


class PipsightError(Exception):
    """A refused input or move. `code` names the refusal, and `details` fill the places in its text.

    That text is `errors.WORDING`, where the `wording` is nearly always the code.
    """

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = self.wording = code
        self.details = details

    def __str__(self) -> str:
        return texts(ENGLISH)[f"errors.{self.wording}"].format(**self.details)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, {str(self)!r})"
