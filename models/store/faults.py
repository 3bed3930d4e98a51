"""What can be wrong with a campaign's file. Each kind has its own ways forward."""

from typing import Literal

from models.core.errors import MusterError

Fault = Literal["unwritable", "removed", "replaced", "damaged", "in use"]


class FileFault(MusterError):
    """The file is at fault, and not what the user asked for."""

    def __init__(self, kind: Fault, message: str) -> None:
        super().__init__(message)
        self.kind = kind
