"""Whether a creature can take a template, a bond or more Hit Dice. Rules only warn: the sheet is computed anyway."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.content.casing import lowered
from models.content.creatures import Bond, Template
from models.core.words import listed
from models.creature.bonds import listing, master_level
from models.creature.growth import stages
from models.creature.open_forms import form_warnings
from models.creature.prerequisites import unmet
from models.creature.sheet import Sheet
from models.creature.templating import in_order


def lacks_for_template(sheet: Sheet, template: Template) -> list[str]:
    """What the creature lacks, as it is with only the templates that come before this one."""
    order = [each.id for each in in_order((*sheet.creature.templates, template.id), sheet.rulebook.library)]
    creature = replace(sheet.creature, templates=tuple(order[: order.index(template.id)]), ability_damage={})
    base = Sheet(creature, (), (), sheet.rulebook)
    lacking = unmet(base, template.requires)
    if 0 < template.most_hit_dice < base.body.hit_dice:
        lacking.append(f"no more than {template.most_hit_dice} Hit Dice")
    return lacking


def why_not_companion(master: Sheet, bond: Bond, race_id: str) -> str:
    """Empty if this master can have this kind of creature."""
    kind, level = listing(bond, race_id), master_level(master, bond)
    if not level:
        return f"{master.creature.name} has no feature that gives one"
    if kind is None:
        return "not on the list" if bond.kinds else ""
    lacking = [f"level {kind.level}"] if level < kind.level else []
    if kind.feat and not any(feat_id == kind.feat for feat_id, _ in master.feats_in_force):
        lacking.append(master.library.feats[kind.feat].name)
    return f"needs {listed(lacking)}" if lacking else ""


def template_warnings(sheet: Sheet) -> list[str]:
    """All that is amiss in its templates, its bond, its advancement and its form."""
    return [*_of_templates(sheet), *_of_advancement(sheet), *form_warnings(sheet)]


def _of_templates(sheet: Sheet) -> Iterator[str]:
    for template in in_order(sheet.creature.templates, sheet.rulebook.library):
        if lacking := lacks_for_template(sheet, template):
            yield f"{template.name} needs {listed(lacking)}"
        if template.bond and not sheet.master:
            yield f"{template.name} needs a master"
        elif template.bond and sheet.master and (why := why_not_companion(sheet.master, template.bond, sheet.body.id)):
            yield f"{sheet.body.name} as {lowered(template.name, sheet.library)}: {why}"


def _of_advancement(sheet: Sheet) -> Iterator[str]:
    race, extra = sheet.library.race(sheet.creature.race), sheet.creature.extra_hit_dice
    most = max((most for _, _, most in stages(race)), default=0)
    if extra and most and race.hit_dice + extra > most:
        yield f"{race.name} advances to {most} Hit Dice at most"
