"""Reading a PCGen character. A file records choices and no totals, so Muster computes the sheet afresh."""

import re
from functools import partial

from msgspec.structs import replace

from models.actions.creatures import add_creature
from models.actions.steps import Action, in_one_step
from models.campaign.chronicle import Player
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import slug
from models.core.words import counted
from models.creature.alignment import read_alignment
from models.creature.creature import Creature
from models.creature.labels import description
from models.creature.sheet import Sheet
from models.exchange.characters.character import Character
from models.exchange.importing.imported import LONGEST_NAME, Imported, Remark, Wishes
from models.exchange.pcgen import notes
from models.exchange.pcgen.ancestry import read_age, read_templates
from models.exchange.pcgen.choices import read_class_choices
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.feats import read_feats
from models.exchange.pcgen.gear import read_gear
from models.exchange.pcgen.in_play import read_bonds, read_effects
from models.exchange.pcgen.levels import read_levels
from models.exchange.pcgen.skills import read_skills
from models.exchange.pcgen.spells import read_spells
from models.exchange.pcgen.syntax import Document, tidy

_SIGN = re.compile(r"^\ufeff?[ \t]{0,80}(?:PCGVERSION|CLASSABILITIESLEVEL) ?:", re.I | re.M)
_THREE_FIVE = re.compile(r"3\.?5")
_READ = notes.TAGS | {
    "GAMEMODE", "CHARACTERNAME", "CHARACTERTYPE", "STAT", "ALIGN", "RACE", "CLASS", "CLASSABILITIESLEVEL",
    "EXPERIENCE", "TEMPLATESAPPLIED", "SKILL", "FEAT", "VFEAT", "ABILITY", "MONEY", "EQUIPNAME", "EQUIPSET",
    "CALCEQUIPSET", "DOMAIN", "SPELLBOOK", "SPELLNAME", "TEMPBONUS", "FOLLOWER", "MASTER",
}  # fmt: skip
# Settings, and what follows from the rest.
_SKIPPED = frozenset((
    "PCGVERSION", "VERSION", "CAMPAIGN", "CAMPAIGNS", "ROLLMETHOD", "PURCHASEPOINTS", "POOLPOINTS", "POOLPOINTSAVAIL",
    "UNLIMITEDPOOLCHECKED", "PREVIEWSHEET", "PREVIEWVAR", "TABLABEL", "TABNAME", "AUTOSPELLS", "USEHIGHERKNOWN",
    "USEHIGHERPREPPED", "LOADCOMPANIONS", "USETEMPMODS", "AUTOSORTGEAR", "AUTOSORTSKILLS", "SKILLSOUTPUTORDER",
    "SKILLFILTER", "IGNORECOST", "ALLOWDEBT", "AUTORESIZEGEAR", "OUTPUTSHEETHTML", "OUTPUTSHEETPDF",
    "SUPPRESSBIOFIELDS", "PORTRAITTHUMBNAILRECT", "EXPERIENCETABLE", "KIT", "FEATPOOL", "USERPOOL", "AGESET",
    "WEAPONPROF", "FAVOREDCLASS", "SPELLLIST", "EQSETBONUS",
))  # fmt: skip
_WHAT = "a PCGen character"
_EXAMPLES = 20


def recognizes(text: str, name: str) -> bool:
    return bool(_SIGN.search(text))


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    draft = _begin(table, Document(text))
    classes = read_levels(draft)
    read_templates(draft)
    read_age(draft)
    read_skills(draft)
    read_class_choices(draft, classes)
    read_feats(draft)
    read_spells(draft, classes)
    gear = read_gear(draft)
    later = [*read_bonds(draft), *read_effects(draft)]
    for number, line in draft.document.other_than(_READ | _SKIPPED):
        draft.set_aside(f'The line "{tidy(line)}"', number)
    draft.set(notes=notes.read_notes(draft))
    creature = table.rulebook.rules.skill_list.filed(draft.creature, draft.lookup.library)
    steps: list[Action] = [
        lambda _: Change("", tuple(draft.lookup.homebrew)),
        partial(add_creature, creature=creature, items=tuple(gear)),
    ]
    change = in_one_step(table, f"Import {creature.name}", [*steps, *later])
    sheet = table.after(change).sheet(creature.id)
    remarks = _report(draft, sheet)
    if wishes.update and table.campaign.all(Creature) and not sheet.creature.master:
        from models.exchange.copies.updating import update_or_add  # showing a file has no need of it

        homebrew = tuple(draft.lookup.homebrew)
        character = Character((sheet.creature,), sheet.items, sheet.effects, homebrew=homebrew, remarks=remarks)
        imported = update_or_add(table, character)
        return replace(imported, what=_WHAT) if imported.creatures == (creature.id,) else imported
    return Imported(change, _WHAT, remarks, (creature.id,))


def _begin(table: Table, document: Document) -> Draft:
    mode = document.first("GAMEMODE")
    if mode.head and not _THREE_FIVE.search(mode.head):
        raise mode.error(f'this character is for the game mode "{mode.head}", and Muster reads only 3.5 (35e)')
    if not document.lines("RACE"):
        raise MusterError("has no RACE line, so it is not a whole PCGen character file")
    name = tidy(document.text("CHARACTERNAME"), LONGEST_NAME) or tidy(document.text("TABNAME"))
    draft = Draft(table, document, name or "Unnamed")
    if not name:
        draft.assume('The character has no name, and is called "Unnamed".')
    if not mode.head:
        draft.assume("The file names no game mode: taken as 3.5.")
    player = slug(tidy(document.text("PLAYERNAME")))
    draft.set(
        player=next((each.id for each in table.campaign.all(Player) if player and slug(each.name) == player), ""),
        role="npc" if slug(document.text("CHARACTERTYPE")) in ("npc", "monster") else "pc",
        xp=int(document.first("EXPERIENCE").number("EXPERIENCE")),
    )
    alignment = document.first("ALIGN")
    try:
        draft.set(alignment=read_alignment(alignment.name("ALIGN")))
    except MusterError:
        draft.set_aside(f"Alignment {alignment.head}", alignment.line)
    return draft


def _report(draft: Draft, sheet: Sheet) -> tuple[Remark, ...]:
    creature = sheet.creature
    spells = {
        spell for each in creature.spells.values() for spell in (*each.known, *(p.version.spell for p in each.prepared))
    }
    counts = {"skill": draft.creature.half_ranks, "feat": creature.feats, "spell": spells, "item": sheet.items}
    told = ", ".join(counted(len(things), noun) for noun, things in counts.items())
    summary = [Remark("understood", f"{creature.name}, {description(sheet)}: {told}.")]
    if skipped := list(dict.fromkeys(filter(None, draft.bookkeeping))):
        examples = ", ".join(skipped[:_EXAMPLES]) + ", …" * (len(skipped) > _EXAMPLES)
        summary.append(Remark("understood", f"Left out, as PCGen's bookkeeping or what Muster works out: {examples}."))
    if isinstance(draft.lookup.library.race(creature.race), Monster):
        draft.assume("A monster's traits and natural weapons are Muster's own for it; the file has only its name.")
    if outfit := next((h for h in sheet.inventory if h.in_use and h.gear.kind.category == "clothing"), None):
        draft.differ(f"{outfit.name} counts toward the weight carried. PCGen leaves the first outfit out.")
    if misfits := [h.name for h in sheet.inventory if h.in_use and h.item.design.size not in (None, sheet.body.size)]:
        draft.assume(f"Made for another size than its owner's, as in the file: {', '.join(misfits)}.")
    return (*summary, *sorted(dict.fromkeys(draft.remarks), key=lambda remark: remark.line))
