"""Reading "4 wolves" in a search for creatures."""


def number_and_words(typed: str) -> tuple[int | None, list[str]]:
    parts = typed.lower().split()
    return int(parts.pop(0)) if parts and parts[0].isdecimal() and len(parts[0]) < 7 else None, parts


def singulars(word: str) -> tuple[str, ...]:
    """What it might be the plural of."""
    endings = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"))
    return tuple(word.removesuffix(many) + one for many, one in endings if word.endswith(many) and len(word) > 3)
