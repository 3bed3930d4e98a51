"""Which spells one class gives a creature, at what level, and in which slots."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.content.characters import Domain, Option
from models.content.entry import Feature
from models.content.magic import Spell
from models.content.spell_levels import level_for, table_row
from models.core.cached import cached_property
from models.core.errors import MusterError
from models.core.words import ordinal
from models.creature.metamagic import added_levels, metamagic_feats
from models.creature.prerequisites import unmet
from models.creature.repertoire import Prepared, Repertoire, Slot, SlotKind, Version
from models.creature.sheet import Sheet
from models.creature.sources import reached
from models.creature.spellcasting import Caster

_OPPOSITES = {"good": "evil", "evil": "good", "lawful": "chaotic", "chaotic": "lawful"}


class Access:
    """One class's rules for one creature."""

    def __init__(self, sheet: Sheet, caster: Caster) -> None:
        self.sheet = sheet
        self.caster = caster
        self.library = sheet.library
        self.id = caster.character_class.id
        self.name = caster.character_class.name
        self.method = caster.casting.method
        self._stored = sheet.creature.spells.get(self.id, Repertoire())

    @cached_property
    def repertoire(self) -> Repertoire:
        """As stored, but what no ordinary slot can hold is in the domain or specialty slot, if that can."""
        found = self._stored.unspent() if self.sheet.rulebook.rules.spell_cost else self._stored
        for entry in self._stored.prepared if self.domains else ():
            if not entry.slot.kind and self.level_of(self.library.spells[entry.version.spell]) is None:
                slots = (Slot(level, "domain") for level in self.slots)
                found = next(filter(None, (self._moved(found, entry, slot) for slot in slots)), found)
        for level, room in self.slots.items():
            if sum(entry.slot == Slot(level) for entry in found.prepared) > room:
                found = self.with_room_made(found, level) or found
        return found

    def with_room_made(self, repertoire: Repertoire, level: int) -> Repertoire | None:
        """With a spell moved from an ordinary slot to this level's empty domain or specialty slot, if any can be."""
        entries = (entry for entry in repertoire.prepared if entry.slot == Slot(level))
        extra = self.slots_at(level)[-1]
        return next(filter(None, (self._moved(repertoire, entry, extra) for entry in entries if extra.kind)), None)

    def _moved(self, repertoire: Repertoire, entry: Prepared, slot: Slot) -> Repertoire | None:
        taken = slot in repertoire.spent or any(other.slot == slot for other in repertoire.prepared)
        if taken or not self.capacity(slot) or self.objection(entry.version, slot):
            return None
        return repertoire.replacing(entry, replace(entry, slot=slot))

    # What the class's features and choices say

    @cached_property
    def _features(self) -> list[tuple[Feature, list[Option]]]:
        """The features that the creature has from this class, each with the options picked for it."""
        creature, level = self.sheet.creature, self.sheet.class_levels.get(self.id, 0)
        given_up = {swap.feature for swap in creature.swaps if swap.character_class == self.id}
        found = []
        for feature in self.caster.character_class.features:
            if (times := reached(feature, level)) and feature.name not in given_up:
                picks = creature.choices.get(feature.choice, ())[:times]
                found.append((feature, [self.library.option(p, feature.options or feature.choice) for p in picks]))
        return found

    @cached_property
    def _tags(self) -> set[str]:
        """Of the class, its features and their options. A feature may lend every open option until one is chosen."""
        tags = set(self.caster.character_class.tags)
        for feature, picks in self._features:
            if not picks and "any-until-chosen" in feature.tags:
                options = self.library.options_in(feature.options or feature.choice)
                picks = [option for option in options if not unmet(self.sheet, option.requires)]
            tags.update(feature.tags, *(option.tags for option in picks))
        return tags

    def _picks(self, tag: str) -> list[Option]:
        """The options picked for the features that have this tag."""
        return [pick for feature, picks in self._features if tag in feature.tags for pick in picks]

    @cached_property
    def domains(self) -> list[Domain]:
        chosen = [pick for _, picks in self._features for pick in picks if isinstance(pick, Domain)]
        innate = (self.library.domains[name] for name in self._innate("spell-domain:"))
        return [*chosen, *(domain for domain in innate if domain not in chosen)]

    def _innate(self, prefix: str) -> list[str]:
        return [tag.removeprefix(prefix) for tag in self.caster.innate if tag.startswith(prefix)]

    @cached_property
    def _borrowed(self) -> dict[str, int]:
        """SRD, "Couatl": the spells of other classes and of domains that count as its own, each at its lowest level."""
        ways: list[tuple[str, int]] = []
        for name in self._innate("spells-from:"):
            ways += [(spell.id, spell.levels[name]) for spell in self.library.spells if name in spell.levels]
            ways += [(spell_id, level) for level, spell_id in enumerate(self.library.domains[name].spells, 1)]
        return dict(sorted(ways, reverse=True))

    @cached_property
    def specialty(self) -> str:
        return next((school.name.lower() for school in self._picks("specialty-slots")), "")

    @cached_property
    def prohibited(self) -> list[str]:
        return [school.name.lower() for school in self._picks("prohibits-schools")]

    @cached_property
    def traded_for(self) -> list[Spell]:
        """The spells that can be cast in place of a prepared one, lowest first."""
        families = {tag.replace("spontaneous:", "family:") for tag in self._tags if tag.startswith("spontaneous:")}
        spells = [s for s in self.library.spells if not families.isdisjoint(s.tags)] if families else []
        castable = [
            spell for spell in spells if not self.objection(Version(spell.id)) and self.level_of(spell) in self.slots
        ]
        return sorted(castable, key=lambda spell: self.level_of(spell) or 0)

    # Slots

    @cached_property
    def slots(self) -> dict[int, int]:
        """The ordinary slots of each spell level that is open."""
        extra = [each.slot.level for each in self._stored.extra]
        return {n: max(0, self.sheet.stat(self.key("slots", n)).total) + extra.count(n) for n in self.caster.table}

    def key(self, family: str, level: int) -> str:
        return f"{family}.{self.caster.key}.{level}"

    def extra_kind(self, level: int) -> SlotKind:
        """The kind of the one further slot at this level, if there is one."""
        if level not in self.slots:
            return ""
        return "domain" if self.domains and level else "specialty" if self.specialty else ""

    def capacity(self, slot: Slot) -> int:
        return int(slot.kind == self.extra_kind(slot.level)) if slot.kind else self.slots.get(slot.level, 0)

    def slots_at(self, level: int) -> list[Slot]:
        """The kinds of slot at a level, the ordinary one first."""
        return [Slot(level), *([Slot(level, kind)] if (kind := self.extra_kind(level)) else [])]

    def slot_name(self, slot: Slot) -> str:
        """Such as "2nd-level domain slot"."""
        kind = self.specialty if slot.kind == "specialty" else slot.kind
        return " ".join(filter(None, (level_adjective(slot.level), kind, "slot")))

    @cached_property
    def highest_level(self) -> int:
        """The highest spell level that the casting ability allows now."""
        return (self.sheet.score(self.caster.casting.ability) or 0) - 10

    def may_know(self, level: int) -> int:
        """How many spells of a level a spontaneous caster knows. A level with only bonus spells needs one of those."""
        allowed = table_row(self.caster.casting.known, self.caster.level).get(level, 0)
        return allowed if self.caster.table.get(level) or self.slots.get(level) else 0

    # Spells

    def level_of(self, spell: Spell, slot: Slot | None = None, added: int = 0) -> int | None:
        """Its level on the class list, or for a domain slot in a domain. None if it is not there."""
        if not slot or slot.kind != "domain":
            own = level_for(spell, self.caster.character_class)
            return self._borrowed.get(spell.id) if own is None else own
        levels = [domain.spells.index(spell.id) + 1 for domain in self.domains if spell.id in domain.spells]
        return max((level for level in levels if level + added <= slot.level), default=min(levels, default=None))

    def spell_level(self, version: Version, slot: Slot | None = None) -> int:
        """The level that it counts as. One that the class does not have is as low as anyone has it."""
        spell = self.library.spells[version.spell]
        level = self.level_of(spell, slot, added_levels(version, self.library))
        return (min(spell.levels.values(), default=1) if level is None else level) + version.heightened

    def slot_level(self, version: Version, slot: Slot | None = None) -> int:
        """The lowest slot that holds it."""
        return self.spell_level(version, slot) - version.heightened + added_levels(version, self.library)

    @cached_property
    def class_list(self) -> list[Spell]:
        """Every spell on the class's list that this creature is not barred from."""
        return [spell for spell in self.library.spells if not self.barred(spell)]

    @cached_property
    def known(self) -> list[Spell]:
        """What it chooses among each day: spells known, a spellbook, or the whole list."""
        if self.method == "prepared":
            return self.class_list
        free = [s.id for s in self.class_list if self.level_of(s) == 0] if self.method == "spellbook" else []
        return [self.library.spells[spell_id] for spell_id in dict.fromkeys((*free, *self._stored.known))]

    def knows(self, spell: Spell) -> bool:
        free = self.method == "prepared" or (self.method == "spellbook" and self.level_of(spell) == 0)
        return free or spell.id in self._stored.known

    def candidates(self, slot: Slot) -> list[Spell]:
        """The spells that a slot could hold without metamagic."""
        ids = (spell_id for domain in self.domains for spell_id in domain.spells)
        spells = [self.library.spells[i] for i in dict.fromkeys(ids)] if slot.kind == "domain" else self.known
        return [spell for spell in spells if not self.objection(Version(spell.id), slot)]

    def barred(self, spell: Spell, slot: Slot | None = None) -> str:
        """Why the class can never give this creature the spell, or nothing."""
        if self.level_of(spell, slot) is None:
            in_domain = slot and slot.kind == "domain"
            return "is not a spell of these domains" if in_domain else f"is not on the {self.name.lower()} list"
        if spell.school.lower() in self.prohibited:
            return f"is of a prohibited school, {spell.school.lower()}"
        if "aligned-casting" in self._tags:
            for word in self.sheet.shape.alignment.split():
                if _OPPOSITES.get(word) in spell.descriptors:
                    return f"is {_OPPOSITES[word]}, and its caster {word}"
        return ""

    def objection(self, version: Version, slot: Slot | None = None) -> str:
        """Why this cannot be prepared or cast, in that slot if one is given, or nothing. It follows the name."""
        return next(self._objections(version, slot), "")

    def _objections(self, version: Version, slot: Slot | None) -> Iterator[str]:
        spell = self.library.spells[version.spell]
        if barred := self.barred(spell, slot):
            yield barred
        if not self.knows(spell):
            yield "is not in the spellbook" if self.method == "spellbook" else "is not a spell known"
        for feat_id in version.metamagic:
            if feat_id not in self.metamagic:
                yield f"needs {self.library.feats[feat_id].name}, usable with {self.name.lower()} spells"
        if version.heightened < 0 or bool(version.heightened) != self._heightens(version):
            yield "must be heightened by a feat, and by at least one level"
        if slot and slot.kind == "specialty" and spell.school.lower() != self.specialty:
            yield f"is not of the specialty, {self.specialty or 'which is not chosen'}"
        if slot and (needed := self.slot_level(version, slot)) > slot.level:
            yield f"needs a {level_adjective(needed)} slot"
        if (level := self.spell_level(version, slot)) > self.highest_level:
            yield f"needs {self.caster.casting.ability.title()} {10 + level}"

    def _heightens(self, version: Version) -> bool:
        effects = (self.library.feats[feat_id].metamagic for feat_id in version.metamagic)
        return any(effect and effect.heightens for effect in effects)

    @cached_property
    def metamagic(self) -> list[str]:
        """The metamagic feats that work on this class's spells."""
        return [
            feat.id
            for feat in metamagic_feats(self.sheet)
            if f"no-metamagic:{feat.id}" not in self._tags
            and not (self.method == "spontaneous" and "prepared-only" in feat.tags)
        ]


def level_adjective(level: int) -> str:
    return f"{ordinal(level) if level else 0}-level"


def accesses(sheet: Sheet) -> list[Access]:
    return [Access(sheet, caster) for caster in sheet.casters]


def access_to(sheet: Sheet, class_id: str) -> Access:
    if caster := next((caster for caster in sheet.casters if caster.character_class.id == class_id), None):
        return Access(sheet, caster)
    raise MusterError(f"{sheet.creature.name} casts no {sheet.library.classes[class_id].name.lower()} spells")
