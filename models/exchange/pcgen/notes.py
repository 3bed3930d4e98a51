"""The biography and notes, which all go to the character's notes."""

from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.syntax import tidy

_FACTS = {
    "GENDER": "Gender: {}", "AGE": "Age: {}", "HEIGHT": "Height: {} in.", "WEIGHT": "Weight: {} lb.",
    "HANDED": "Hand: {}", "SKINCOLOR": "Skin: {}", "EYECOLOR": "Eyes: {}", "HAIRCOLOR": "Hair: {}",
    "HAIRSTYLE": "Hair style: {}", "LOCATION": "Location: {}", "CITY": "Home: {}", "BIRTHDAY": "Birthday: {}",
    "BIRTHPLACE": "Birthplace: {}", "PERSONALITYTRAIT1": "Trait: {}", "PERSONALITYTRAIT2": "Trait: {}",
    "SPEECHPATTERN": "Speech: {}", "PHOBIAS": "Phobias: {}", "INTERESTS": "Interests: {}",
    "CATCHPHRASE": "Catchphrase: {}", "REGION": "Region: {}", "PORTRAIT": "Portrait: {}",
    "PLAYERNAME": "Player: {}",
}  # fmt: skip
_PASSAGES = {
    "CHARACTERBIO": "Biography", "CHARACTERDESC": "Description", "CHARACTERCOMP": "Companions",
    "CHARACTERASSET": "Other assets", "CHARACTERMAGIC": "Magic items", "CHARACTERDMNOTES": "GM's notes",
}  # fmt: skip
_UNSET = ("", "0", "none")
TAGS = frozenset((*_FACTS, *_PASSAGES, "DEITY", "LANGUAGE", "NOTE", "CHRONICLEENTRY"))


def read_notes(draft: Draft) -> str:
    document = draft.document
    facts = [form.format(text) for tag, form in _FACTS.items() if (text := document.text(tag)).lower() not in _UNSET]
    if deity := document.first("DEITY").name("DEITY"):
        facts.append(f"Deity: {deity}")
    if languages := [tidy(name) for line in document.lines("LANGUAGE") for name in line.all("LANGUAGE") if name]:
        facts.append(f"Languages: {', '.join(languages)}")
    passages = [(title, document.text(tag)) for tag, title in _PASSAGES.items()]
    passages += [(line.head, line.text("VALUE")) for line in document.lines("NOTE")]
    for line in document.lines("CHRONICLEENTRY"):
        told = (f"{tag.title()}: {value}" for tag, value in line.values[1:] if value)
        passages.append(("Campaign history", "\n".join(told)))
    passages.append(("From PCGen", "\n".join(dict.fromkeys(draft.asides))))
    parts = ("\n".join(facts), *(f"{title}\n{text}" for title, text in passages if text))
    return "\n\n".join(filter(None, parts)).replace("\r\n", "\n")
