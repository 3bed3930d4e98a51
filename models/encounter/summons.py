"""What a summoning spell can bring."""

from msgspec import Struct

from models.content.library import Library
from models.content.magic import Spell, Summonable
from models.core.words import capitalized, uncapitalized
from models.creature.creature import Creature
from models.creature.sheet import Sheet

SUMMONED, SENT_BACK = "summoned", "sent-back"
_FROM_LOWER_LISTS = ("1d3", "1d4+1")
_OPPOSED = (("good", "evil"), ("evil", "good"), ("lawful", "chaotic"), ("chaotic", "lawful"))


class Summons(Struct, frozen=True):
    name: str
    line: Summonable
    number: str  # dice

    @property
    def choice(self) -> str:
        """As it is chosen and logged: "1d3 × Celestial dog"."""
        return ("" if self.number == "1" else f"{self.number} × ") + self.name


def summons_name(line: Summonable, library: Library) -> str:
    name = library.creatures[line.creature].name
    return capitalized(f"{library.templates[line.template].name} {uncapitalized(name)}" if line.template else name)


def summons_of(spell: Spell, library: Library) -> list[Summons]:
    """Its own list, and then each lower one."""
    chain = [spell]
    while (lesser := library.spells.by_id.get(chain[-1].lesser)) and lesser not in chain:
        chain.append(lesser)
    found = (
        Summons(summons_name(line, library), line, _FROM_LOWER_LISTS[below > 1] if below else line.number)
        for below, listed in enumerate(chain)
        for line in listed.summons
    )
    first: dict[str, Summons] = {}
    for summons in found:
        first.setdefault(summons.choice, summons)
    return list(first.values())


def objection(caster: Sheet, line: Summonable) -> str:
    """SRD, "Summon Monster I": the spell takes on its creature's alignment, which a cleric or druid must not oppose."""
    if not caster.has("has:aligned-casting"):
        return ""
    own, other = caster.shape.alignment, line.alignment or caster.library.creatures[line.creature].alignment
    if caster.shape.aligned_by and not line.template:  # the rules settle its alignment, as they do the caster's
        other = caster.but(Creature(id="", name="", race=line.creature, alignment=other), (), ()).shape.alignment
    clash = next(((mine, its) for mine, its in _OPPOSED if mine in own.split() and its in other.split()), None)
    return f"{clash[1]}, which a {clash[0]} cleric or druid may not summon" if clash else ""


def summons_options(caster: Sheet, spell: Spell) -> list[tuple[str, str]]:
    """The text and the choice of each, for a form."""
    options = []
    for summons in summons_of(spell, caster.library):
        notes = "; ".join(filter(None, (summons.line.note, objection(caster, summons.line))))
        options.append((summons.choice + f" ({notes})" * bool(notes), summons.choice))
    return options
