"""Heat, smoke and collapse. SRD, "Heat Dangers", "Smoke Effects" and "Heat Metal"."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, lift
from models.actions.fight.health.wounds import hurt
from models.actions.fight.play import Play
from models.content.magic import Status
from models.core.clock import MINUTE, ROUND
from models.core.dice import Dice
from models.creature.sheet import Sheet
from models.encounter.checks import Check, flat, stat_check
from models.encounter.harm import WEAPON, Harm, Portion
from models.encounter.vitality import is_dead, is_out
from models.houserules.hazards.fire.flames import hits, keep_ordeal, ordeal_of, suffer
from models.houserules.hazards.fire.scene import Heat, Scene, Token
from models.houserules.hazards.fire.site import Ordeal

CHOKING = Status(
    name="Choking",
    summary="The round is lost to coughing. Two such rounds in a row deal 1d6 nonlethal damage.",
    tags=("no-actions", "ends-with-the-fight", "plain-to-see"),
)
HEAT_SAVE = 10 * MINUTE  # of severe heat; extreme heat counts double
BEAMS_AFTER, CEILING_AFTER = 10 * ROUND, 10 * MINUTE
FALL_CHANCE = 20
_HARDSHIP = "for:enduring hardship"
_METAL = {2: ("Hot armor", Dice(1, 4)), 3: ("Searing armor", Dice(2, 4))}


def breathes(sheet: Sheet) -> bool:
    """What has no Constitution neither breathes nor saves against heat."""
    return sheet.score("con") is not None and not is_dead(sheet)


def _rising(sheet: Sheet, earlier: int, against: str) -> Check:
    return stat_check(sheet, "save.fort", flat("Base", 15).plus("Earlier saves", earlier), (against, _HARDSHIP))


def heat_check(sheet: Sheet, ordeal: Ordeal) -> Check:
    check = _rising(sheet, ordeal.heat_saves, "vs:heat")
    wrapped = sheet.inventory.suits or sheet.has("has:heavy-clothes")
    return replace(check, bonus=check.bonus.plus("Armor or heavy clothes", -4)) if wrapped else check


def smoke_check(sheet: Sheet, ordeal: Ordeal) -> Check:
    return _rising(sheet, ordeal.smoke_saves, "vs:smoke")


def felt_heat(sheet: Sheet, heat: Heat) -> Heat:
    spared = sheet.has("has:immune:fire") or (heat == "severe" and sheet.has("has:endures-heat"))
    return "" if spared else heat


def swelter(play: Play, who: str, heat: Heat) -> None:
    """One round on the clock."""
    sheet, ordeal = play.sheet(who), ordeal_of(play.table, who)
    heat = felt_heat(sheet, heat)
    in_metal = any("metal" in suit.gear.ordinary.made_of for suit in sheet.inventory.suits)
    metal = (min(3, ordeal.metal + 1) if heat == "extreme" else max(0, ordeal.metal - 1)) * in_metal
    ordeal = replace(ordeal, metal=metal)
    if metal in _METAL:
        suffer(play, who, _METAL[metal][1], _METAL[metal][0])
    if heat == "extreme" and breathes(play.sheet(who)):
        ordeal = replace(ordeal, breathed=ordeal.breathed + 1)
        if ordeal.breathed % MINUTE == 0:
            suffer(play, who, Dice(1, 6), "A minute of scorching air")
    if heat and breathes(play.sheet(who)):
        ordeal = replace(ordeal, heat=ordeal.heat + (2 if heat == "extreme" else 1))
        if ordeal.heat >= HEAT_SAVE:
            _save_against_heat(play, who, ordeal, heat)
            ordeal = replace(ordeal, heat=ordeal.heat - HEAT_SAVE, heat_saves=ordeal.heat_saves + 1)
    keep_ordeal(play, who, ordeal)


def _save_against_heat(play: Play, who: str, ordeal: Ordeal, heat: Heat) -> None:
    sheet = play.sheet(who)
    if play.test(heat_check(sheet, ordeal), f"{heat} heat").success:
        return
    toll = suffer(play, who, Dice(1, 4), "Heatstroke", nonlethal=not is_out(sheet))
    if toll.nonlethal and not sheet.has("has:immune:fatigue") and not sheet.has("has:fatigued"):
        impose(play, who, "fatigued")
        play.say(f"{play.name(who)} is fatigued.", about=who)


def breathe(play: Play, scene: Scene, token: Token) -> None:
    """As its round begins."""
    who, sheet, ordeal = token.creature, play.sheet(token.creature), ordeal_of(play.table, token.creature)
    lift(play, who, CHOKING.id)
    if scene.heat(token.spots) != "extreme" or not breathes(sheet) or is_out(sheet) or sheet.has("is:fire"):
        keep_ordeal(play, who, replace(ordeal, choked=False))
        return
    chokes = not play.test(smoke_check(sheet, ordeal), "smoke").success
    keep_ordeal(play, who, replace(ordeal, smoke_saves=ordeal.smoke_saves + 1, choked=chokes and not ordeal.choked))
    if chokes:
        impose(play, who, CHOKING.id, ROUND)
        play.say(f"{play.name(who)} loses the round to choking.", about=who)
    if chokes and ordeal.choked:
        suffer(play, who, Dice(1, 6), "A second round of choking", "", nonlethal=True)


def may_fall(scene: Scene, token: Token) -> bool:
    site = scene.site
    weakened = site.building == "wooden" and site.burned >= BEAMS_AFTER
    return weakened and bool(site.blazes) and scene.is_indoors(token.spots)


def risk_collapse(play: Play, scene: Scene, token: Token) -> None:
    who = token.creature
    if not may_fall(scene, token) or is_dead(play.sheet(who)) or not play.percent(FALL_CHANCE):
        return
    if scene.site.burned >= CEILING_AFTER and play.percent(FALL_CHANCE):
        _bury(play, who)
    elif hits(play, "A falling beam", flat("Falling beam", 10), who):
        suffer(play, who, Dice(2, 6), "The beam", WEAPON)


def _bury(play: Play, who: str) -> None:
    roll, sheet = play.roll_dice(Dice(8, 6)), play.sheet(who)
    play.say(f"The ceiling falls on {play.name(who)}: {roll}.", about=who)
    saved = play.test(replace(stat_check(sheet, "save.ref", 15), about=("area",)), "the ceiling").success
    improved = sheet.has("has:improved-evasion") and not sheet.has("has:helpless")
    if saved and (improved or (sheet.has("has:evasion") and not sheet.has("has:helpless"))):
        play.say(f"{play.name(who)} evades it.", about=who)
        return
    portion = Portion(roll.total // 2 if saved or improved else roll.total, WEAPON)
    hurt(play, Harm(target=who, portions=(portion,), origin="hazard", area=True))
