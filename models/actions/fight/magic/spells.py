"""What a spell does, once it is paid for."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import effects_of, take_stock
from models.actions.fight.magic.onslaughts import assail, unleash
from models.actions.fight.magic.restoring import restore_a_little, restore_drain
from models.actions.fight.magic.results import lay
from models.actions.fight.moments import Moment
from models.actions.fight.play import Play
from models.actions.healing import is_mended, mend_or_harm
from models.campaign.routine import Target
from models.content.magic import Spell
from models.content.strikes import lasts_at_all, strikes_of
from models.encounter.magic.onslaught import Onslaught
from models.encounter.vitality import ABILITY_DAMAGED, is_dead


class Casting(Moment, frozen=True):
    """A spell is paid for and logged, and has done nothing yet. A hook may change it, or resolve it in its own way."""

    spell: Spell
    onslaught: Onslaught  # whatever the spell, it has the caster, the levels, the DC and the choice
    targets: tuple[Target, ...]
    from_item: bool = False
    handled: bool = False


def take_effect(play: Play, casting: Casting) -> None:
    casting = play.review(casting)
    if not casting.handled:
        resolve_spell(play, casting)
    assail(play, casting.onslaught, casting.targets)


def resolve_spell(play: Play, casting: Casting) -> None:
    spell, onslaught, targets = casting.spell, casting.onslaught, casting.targets
    for target in targets if spell.cures else ():
        _cure(play, spell, target.creature)
    for target in (target for target in targets if not is_dead(play.sheet(target.creature))):
        if spell.restores:
            restore_a_little(play, onslaught, spell.restores, target.creature)
        if spell.restores_drain:
            restore_drain(play, onslaught, target.creature)
    if strikes_of(spell):
        if onslaught.attack.sustained:
            lay(play, onslaught, onslaught.user, spell.id, passing=True)
        unleash(play, onslaught, targets)
        return
    for target in targets if lasts_at_all(spell) else ():
        lay(play, onslaught, target.creature, spell.id, choice=onslaught.choice, on=target.on)
    if spell.healing:
        mend_or_harm(play, onslaught, spell.healing, targets)


def _cure(play: Play, spell: Spell, target: str) -> None:
    sheet = play.sheet(target)
    if is_dead(sheet) or (spell.healing and not is_mended(sheet, spell.healing)):
        return
    for effect in effects_of(play.table, target, *spell.cures):
        play.delete(effect)
        play.say(f"{sheet.library.lasting(effect.entry).name} ends on {sheet.creature.name}.", about=target)
    if ABILITY_DAMAGED in spell.cures and sheet.creature.ability_damage:
        play.put(replace(sheet.creature, ability_damage={}))
        play.say(f"{sheet.creature.name}'s ability damage is cured.", about=target)
    take_stock(play, target)
