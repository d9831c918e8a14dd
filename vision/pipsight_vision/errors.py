"""The error for a picture, video or camera that cannot be used."""


class VisionError(Exception):
    """Carries what `pipsight` needs to raise it again as a translatable `PipsightError`."""

    def __init__(self, code: str, template: str, /, **details: object) -> None:
        super().__init__(code, template)
        self.code, self.template, self.details = code, template, details

    def __str__(self) -> str:
        return self.template.format(**self.details)
