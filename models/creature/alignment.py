"""The nine alignments."""

from models.core.names import choose

ALIGNMENTS = (
    "lawful good", "neutral good", "chaotic good", "lawful neutral", "neutral", "chaotic neutral", "lawful evil",
    "neutral evil", "chaotic evil",
)  # fmt: skip
_SHORT = {"".join(word[0] for word in name.split()): name for name in ALIGNMENTS}
_OTHER_NAMES = _SHORT | {"true neutral": "neutral", "tn": "neutral", "": ""}


def read_alignment(text: str) -> str:
    """From its name or its initials. It may be left unsaid."""
    short = _OTHER_NAMES.get(" ".join(text.lower().split()))
    return choose("alignment", text, ALIGNMENTS) if short is None else short
