"""Homebrew, most of it made from entries that someone is using."""

from msgspec.structs import replace

from models.actions import homebrew
from models.campaign.records import Homebrew
from models.content.characters import Feat
from models.content.items import ItemKind
from models.content.magic import Spell, Status
from models.stats.modifier import BonusType, Modifier


def _in_use(user):
    sheet, library = user.sheet(), user.library
    kinds = (
        [library.race(sheet.creature.race)],
        [library.classes[each] for each in sheet.creature.levels],
        [library.feats[feat.id] for feat in sheet.creature.feats],
        [library.items[item.design.item] for item in sheet.items],
        [library.lasting(effect.entry) for effect in sheet.effects if not effect.passing],
        [library.skills[each] for each in sheet.half_ranks],
        [library.spells[each.version.spell] for known in sheet.creature.spells.values() for each in known.prepared],
    )
    return user.one(user.one(filter(None, kinds)))


def add_a_name_alone(user):
    user.do(homebrew.name_alone, user.one([Feat, Spell, Status, ItemKind]), user.name())


def copy_an_entry(user):
    user.do(homebrew.add_entry, homebrew.copy_of(_in_use(user), user.name()))


def edit_an_entry(user):
    entry, bonus = (
        _in_use(user),
        Modifier(target=user.one(["ac", "attack", "hp", "ability.str"]), type=BonusType.UNTYPED, value=2),
    )
    user.do(homebrew.save_entry, replace(entry, name=user.name(), modifiers=(*entry.modifiers, bonus)))
    assert user.library.shelf(type(entry))[entry.id].modifiers[-1] == bonus


def retire_or_bring_back(user):
    """Whoever has it keeps it."""
    entry, who = _in_use(user), user.document.creature_id
    numbers = [user.table.sheet(who).stat(key).total for key in ("ac", "hp", "initiative")]
    user.do(homebrew.retire_entry, entry, not entry.retired)
    assert entry.retired or entry.id not in [each.id for each in user.library.shelf(type(entry))]
    assert [user.table.sheet(who).stat(key).total for key in ("ac", "hp", "initiative")] == numbers


def restore_the_original(user):
    if not user.campaign.all(Homebrew):
        edit_an_entry(user)
    record = user.record(Homebrew)
    user.do(homebrew.restore_original, record.entry())
    assert not user.campaign.find(Homebrew, record.id)
