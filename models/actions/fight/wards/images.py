"""Figments that draw attacks and targeted spells. SRD, "Mirror Image"."""

from msgspec.structs import replace

from models.actions.fight.moments import Struck, Swinging
from models.actions.fight.play import Play
from models.actions.fight.wards.wards import wear_down
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.content.strikes import is_targeted
from models.creature.abilities import ability_line
from models.creature.sheet import Sheet
from models.creature.wards import wards
from models.encounter.checks import Check, Outcome
from models.encounter.magic.exposure import Exposure
from models.encounter.openings import is_unseen
from models.encounter.swing import Swing
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.modifier import BonusType


def images_seen(sheet: Sheet, by: Sheet) -> int:
    """One who cannot see them, or does not go by sight, is not fooled."""
    found = wards(sheet, "attacks")
    return found[0][1] if found and not is_unseen(sheet, by) and not by.has("has:blindsight") else 0


def image_armor_class(sheet: Sheet) -> Breakdown:
    size = Line(f"{sheet.size.title()} size", BonusType.SIZE, sheet.size.modifier)
    return resolve([Line("Base", BonusType.BASE, 10), size, ability_line(sheet, "dex")])


def _picks_image(play: Play, target: str, images: int) -> bool:
    if not images:
        return False
    face = play.table.dice.randint(1, images + 1)
    found = "the real one" if face == 1 else "an image"
    play.say(f"Among {play.name(target)}'s images, {face} on a d{images + 1} picks {found}.", about=target)
    return face > 1


def _attack_image(play: Play, check: Check) -> Outcome:
    outcome = play.roll(replace(check, dc=image_armor_class(play.sheet(check.opponent))), final=True)
    verdict = "a hit" if outcome.success else "a miss"
    text = f"{play.name(check.creature)} attacks an image, {check.label}: {outcome}, {verdict}."
    play.say(text, outcome.detail, check.creature)
    if outcome.success:
        _destroy_one(play, check.opponent)
    return outcome


def _destroy_one(play: Play, target: str) -> None:
    wear_down(play, wards(play.sheet(target), "attacks"), 1)


def spell_is_fooled(play: Play, found: Exposure) -> bool:
    """Whether one volley goes to an image. If it needs no attack roll, it destroys the image only by damage."""
    if not _picks_image(play, found.target, found.images):
        return False
    if found.attack:
        _attack_image(play, found.attack)
    elif found.case.always.damage or found.case.failed.damage:
        _destroy_one(play, found.target)
    return True


def _swing_among_images(table: Table, swing: Swing) -> Swing:
    if not (images := images_seen(table.sheet(swing.check.opponent), swing.attacker)):
        return swing
    note = f"1 in {images + 1} to pick the real one; an image has AC {image_armor_class(swing.defender).total}"
    return replace(swing, images=images, notes=(*swing.notes, note))


def _spell_among_images(table: Table, found: Exposure) -> Exposure:
    onslaught = found.onslaught
    if not wards(found.sheet, "attacks") or onslaught.user in ("", found.target) or onslaught.attack.willing:
        return found
    chosen = onslaught.is_aimed or (onslaught.spell and is_targeted(table.library.spells[onslaught.spell]))
    return replace(found, images=images_seen(found.sheet, table.sheet(onslaught.user))) if chosen else found


def _fool_swing(play: Play, swinging: Swinging) -> Swinging | None:
    swing = swinging.swing
    if swinging.called_off or not _picks_image(play, swing.check.opponent, swing.images):
        return None
    play.review(Struck(swing, replace(_attack_image(play, swing.check), ruling=False)))  # the arrow is still spent
    return replace(swinging, called_off=True)


PARTS = FightParts(
    adjustments=((Swing, _swing_among_images), (Exposure, _spell_among_images)), hooks=((Swinging, _fool_swing),)
)
