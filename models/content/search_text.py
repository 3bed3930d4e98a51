"""Text in the form that is searched."""

from models.core.names import words


def search_text(*texts: str) -> str:
    """Each distinct word after a space, so that `" fire" in text` finds the words that begin so."""
    distinct = set(" ".join(texts).split())
    plain = " ".join(word for word in distinct if word.isascii())  # `words` is far quicker on these
    other = " ".join(word for word in distinct if not word.isascii())
    return " " + " ".join({*words(plain), *words(other)})
