"""The nine alignments."""

from models.core.names import choose, words

ALIGNMENTS = (
    "lawful good", "neutral good", "chaotic good", "lawful neutral", "neutral", "chaotic neutral", "lawful evil",
    "neutral evil", "chaotic evil",
)  # fmt: skip
_SHORT = {"".join(word[0] for word in name.split()): name for name in ALIGNMENTS}
UNALIGNED = "unaligned"
DEITY = "deity"  # the key of the choice that settles an alignment, where a house rule offers one
_OTHER_NAMES = _SHORT | {"true neutral": "neutral", "tn": "neutral", "": ""}
_OTHER_NAMES |= {"good": "neutral good", "evil": "neutral evil", UNALIGNED: "neutral"}


def alignment_words(alignment: str) -> list[str]:
    """What conditions can ask of it."""
    return [UNALIGNED, "neutral"] if alignment == UNALIGNED else words(alignment)


def read_alignment(text: str) -> str:
    """From its name or its initials. It may be left unsaid."""
    short = _OTHER_NAMES.get(" ".join(text.lower().split()))
    return choose("alignment", text, ALIGNMENTS) if short is None else short
