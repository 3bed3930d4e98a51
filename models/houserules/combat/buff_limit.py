"""Only so many beneficial spells work on a creature at once."""

from functools import partial

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.events import SpellBegan
from models.actions.fight.play import Deed, Play, perform
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.change import Change
from models.core.prompt import Prompt
from models.creature.sheet import Sheet
from models.creature.sources import Source
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec


def is_beneficial(spell: Spell) -> bool:
    """It is marked harmless or personal, or else it gives something and nothing resists it."""
    terms = f"{spell.save} {spell.resistance}".lower()
    if spell.on or spell.strikes:
        return not spell.on and spell.range.lower() == "personal"
    unresisted = spell.save.lower() in ("", "none") and bool(spell.modifiers or spell.tags)
    penalties = any(str(modifier.value).startswith("-") for modifier in spell.modifiers)
    return "harmless" in terms or spell.range.lower().startswith("personal") or (unresisted and not penalties)


def _buffs(sheet: Sheet) -> list[Spell]:
    """The oldest first. One spell cast twice is one."""
    effects = sorted(sheet.effects_in_force, key=lambda effect: (not effect.id, effect.began or 0, effect.id))
    entries = {effect.entry: sheet.library.lasting(effect.entry) for effect in effects}
    return [entry for entry in entries.values() if isinstance(entry, Spell) and is_beneficial(entry)]


def _limited(most: int, sheet: Sheet, sources: list[Source]) -> list[Source]:
    idle = {id(part) for spell in _buffs(sheet)[most:] for part in (spell, *spell.features)}
    reason = f"only {most} beneficial spells work at once"
    return [replace(source, reason=reason) if id(source.gives) in idle else source for source in sources]


class DropBuffs(Deed, frozen=True):
    kind = "buff-limit/drop"
    creature: str
    most: int

    def play(self, play: Play) -> str:
        name = play.name(self.creature)
        while len(buffs := _buffs(play.sheet(self.creature))) > self.most:
            text = f"{name} has {len(buffs)} beneficial spells, and {self.most} can work. Which one ends?"
            chosen = play.ask(text, (spell.name for spell in buffs), self.creature)
            dropped = next((spell for spell in buffs if spell.name == chosen), buffs[0])
            for effect in play.sheet(self.creature).effects:
                if effect.entry == dropped.id:
                    play.do(switch_effect(play.table, effect.id, False))
        return f"{name} drops a spell"


def _ask(most: int, table: Table, began: SpellBegan) -> Change:
    asked = any(prompt.kind == DropBuffs.kind for prompt in table.campaign.where(Prompt, "creature", began.creature))
    return Change("") if asked else perform(table, DropBuffs(creature=began.creature, most=most))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    most = int(settings["most"])
    creature = replace(ruleset.creature, readings=(*ruleset.creature.readings, partial(_limited, most)))
    return replace(ruleset, creature=creature, reactions=(*ruleset.reactions, (SpellBegan, partial(_ask, most))))


RULE = HouseRule(
    id="buff-limit",
    name="Buff limit",
    topic="Combat",
    help="Three beneficial spells at most work on a creature. When a fourth begins, Muster asks which one ends.",
    rulings=(
        "A spell is beneficial if it is marked harmless, is personal, or gives bonuses with no save. Spells on a "
        "weapon or armor, items and class features do not count.",
        "Until the question is answered, the newest spell does nothing.",
    ),
    credit=PLAYTEST,
    settings=(SettingSpec("most", "Beneficial spells that work at once", 3, least=1, most=20),),
    apply=_apply,
)
