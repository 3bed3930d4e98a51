"""What a spell does, once it is paid for."""

from models.actions.fight.moments import Moment
from models.actions.fight.onslaughts import unleash
from models.actions.fight.play import Play
from models.actions.fight.results import lay
from models.actions.forms import take_form
from models.actions.healing import mend_or_harm
from models.campaign.routine import Target
from models.content.magic import Spell
from models.content.strikes import lasts_at_all, strikes_of
from models.creature.forms import manner_name
from models.encounter.magic.onslaught import Onslaught


class Casting(Moment, frozen=True):
    """A spell is paid for and logged, and has done nothing yet. A hook may change it, or resolve it in its own way."""

    spell: Spell
    onslaught: (
        Onslaught  # has its `user`, caster `level`, `spell_level`, `dc`, `choice` and `lasts`, whatever the spell
    )
    targets: tuple[Target, ...]
    from_item: bool = False
    handled: bool = False


def take_effect(play: Play, casting: Casting) -> None:
    casting = play.review(casting)
    spell, onslaught, targets = casting.spell, casting.onslaught, casting.targets
    if casting.handled:
        return
    if strikes_of(spell) and not manner_name(spell):
        if onslaught.attack.sustained:
            lay(play, onslaught, onslaught.user, spell.id, passing=True)
        unleash(play, onslaught, targets)
        return
    for target in targets if lasts_at_all(spell) else ():
        if onslaught.choice and manner_name(spell):
            form = take_form(
                play.table, target.creature, entry_id=spell.id, form_id=onslaught.choice, level=onslaught.level
            )
            play.do(form, quietly=True)
        lay(play, onslaught, target.creature, spell.id, choice=onslaught.choice, on=target.on)
    if spell.healing:
        mend_or_harm(play, onslaught, spell.healing, targets)
