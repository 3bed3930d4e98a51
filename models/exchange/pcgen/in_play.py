"""What is done once the character is in the campaign: its temporary bonuses, and its bond with a master."""

from functools import partial

from models.actions.companions import link
from models.actions.steps import Action
from models.campaign.roster import regulars
from models.core.names import slug
from models.creature.creature import Effect
from models.exchange.characters.effect_list import start_effect
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.spells import find_spell
from models.exchange.pcgen.syntax import tidy


def read_effects(draft: Draft) -> list[Action]:
    """The file has a bonus's formulas, in PCGen's own language, so only what its name tells can be used."""
    started: dict[str, Action] = {}
    for line in draft.document.lines("TEMPBONUS"):
        source, _, name = line.head.partition("=")
        target = line.name("TBTARGET")
        active = "N" not in (line.text("TBACTIVE").upper(), draft.document.text("USETEMPMODS").upper())
        entry = find_spell(name, draft.library) if slug(source) == "spell" else None
        if entry and entry.modifiers and not entry.options and slug(target) in ("pc", ""):
            effect = Effect(id="", creature=draft.creature.id, entry=entry.id, active=active)
            started[entry.id] = partial(start_effect, effect=effect)
            draft.assume(f"{entry.name} is {'on' if active else 'off'}, at its usual caster level.", line.line)
        else:
            on = f" on {target}" * (slug(target) not in ("pc", ""))
            draft.set_aside(f"Temporary bonus{on}: {tidy(name or source)}", line.line)
    return list(started.values())


def read_bonds(draft: Draft) -> list[Action]:
    """A companion has a file of its own, and is linked if its master has been imported."""
    for line in draft.document.lines("FOLLOWER"):
        told = f"{line.name('TYPE') or 'Follower'}: {line.head} ({line.name('RACE').lower()})".removesuffix(" ()")
        draft.asides.append(told)
        draft.assume(f"{told} has a file of its own, {line.name('FILE')}. Import that next.", line.line)
    line = draft.document.first("MASTER")
    if not line.head:
        return []
    bond = draft.library.templates.match(line.name("TYPE"))
    masters = [c for c in regulars(draft.table.campaign) if slug(c.name) == slug(line.head) and not c.master]
    if not bond or not bond.bond or len(masters) != 1:
        draft.set_aside(f"{line.name('TYPE') or 'Follower'} of {line.head}", line.line)
        return []
    # The file counts the Hit Dice that the bond gives among the creature's own.
    extra = max(0, draft.creature.extra_hit_dice - int(line.number("HITDICE")))
    draft.set(extra_hit_dice=extra, role=masters[0].role)
    return [partial(link, creature_id=draft.creature.id, master_id=masters[0].id, template_id=bond.id)]
