"""What metamagic feats do to a spell's name, slot and duration."""

from models.content.characters import Feat
from models.content.library import Library
from models.core.clock import duration
from models.core.words import capitalized, ordinal
from models.creature.repertoire import Version
from models.creature.sheet import Sheet
from models.creature.sources import Source

# SRD, "Extend Spell": it does nothing for these durations.
_NOT_EXTENDED = ("concentration", "instantaneous", "permanent")


def metamagic_feats(sheet: Sheet) -> list[Feat]:
    """Those that the creature can use now."""
    feats = (sheet.library.feats[feat_id] for feat_id in sorted({feat_id for feat_id, _ in sheet.feats_in_force}))
    return [feat for feat in feats if feat.metamagic]


def adjective(feat: Feat) -> str:
    """What a spell with this feat is called: the feat's first alias, such as "extended", or else its name."""
    return (feat.aliases[0] if feat.aliases else feat.name).lower().removesuffix(" spell")


def version_name(version: Version, library: Library, level: int | None = None) -> str:
    """Such as "Extended mage armor". `level` is the one that it counts as, for a heightened spell to show."""
    name = library.spells[version.spell].name
    if not version.metamagic:
        return name
    adjectives = " ".join(adjective(library.feats[feat_id]) for feat_id in version.metamagic)
    raised = f" (+{version.heightened})" if level is None else f" ({ordinal(level)})"
    return capitalized(f"{adjectives} {name}") + (raised if version.heightened else "")


def added_levels(version: Version, library: Library) -> int:
    """How much higher a slot this version takes than the plain spell."""
    effects = (library.feats[feat_id].metamagic for feat_id in version.metamagic)
    return version.heightened + sum(effect.levels for effect in effects if effect and not effect.heightens)


def rounds_of(sheet: Sheet, version: Version, caster_level: int) -> int | None:
    """How long it lasts; None if it has no set end."""
    spell = sheet.library.spells[version.spell]
    if spell.rounds is None:
        rounds = duration(spell.duration, caster_level)
    else:
        rounds = sheet.modifiers.value(
            spell.rounds, Source(spell.name, spell, "effect", {"caster_level": caster_level})
        )
    extended = any("doubles-duration" in sheet.library.feats[feat_id].tags for feat_id in version.metamagic)
    return 2 * rounds if rounds and extended and not spell.duration.lower().startswith(_NOT_EXTENDED) else rounds
