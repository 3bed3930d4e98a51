"""An import's remarks in words, for a terminal and for the preview."""

from collections.abc import Iterable

from models.exchange.importing.imported import Remark

# What most needs looking at comes first.
KIND_NAMES = {"differs": "Differs", "unknown": "Not understood", "assumed": "Assumed", "understood": "Understood"}


def in_order(remarks: Iterable[Remark]) -> list[Remark]:
    return sorted(remarks, key=lambda remark: list(KIND_NAMES).index(remark.kind))


def remark_text(remark: Remark) -> str:
    return f"{f'line {remark.line}: ' if remark.line else ''}{KIND_NAMES[remark.kind].lower()}: {remark.text}"
