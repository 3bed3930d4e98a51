"""Identifying magic items by a Spellcraft check, and the curses that they may hide."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.play import Deed, Play
from models.actions.stacks import holding_of
from models.actions.treasure.identifying import hide, reveal
from models.campaign.desk import Desk, Heading, Line, Listing, RuleAction, Text, Tick, Values
from models.campaign.records import Setting
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.disguise import known_name
from models.creature.sheet import Sheet
from models.creature.skills import can_try
from models.gear.inventory import Holding
from models.gear.price import cost
from models.gear.secret import Secret, gm_note
from models.houserules.credits import PLAYTEST
from models.houserules.fields import (
    DIE,
    MAGIC_ITEM,
    attempt,
    creature_field,
    holdings,
    item_field,
    odds,
    rolled,
    skill_check,
)
from models.houserules.rule import HouseRule, Settings, SettingSpec

_SPELLCRAFT = "spellcraft"


def dcs(settings: Settings, table: Table, holding: Holding) -> tuple[int, int]:
    """For its powers, and for its curse."""
    craft, magic = cost(holding.gear, table.library).craft, holding.gear.kind.magic
    dc = int(settings["dc"]) + (craft.caster_level if craft else magic.caster_level if magic else 0)
    return dc, dc + int(settings["curse"])


class Identify(Deed, frozen=True, kw_only=True):
    """The log says no more than the check found, so that it can be read aloud."""

    kind = "identify"
    settings: dict[str, Setting]
    item: str
    examiner: str

    def play(self, play: Play) -> str:
        table, holding = play.table, holding_of(play.table, self.item)
        if not _knows_spellcraft(play.sheet(self.examiner)):
            raise MusterError(f"{play.name(self.examiner)} is not trained in Spellcraft")
        outcome = play.roll(skill_check(table, self.examiner, _SPELLCRAFT), final=True)
        powers, curse = dcs(self.settings, table, holding)
        label = f"{play.name(self.examiner)} examines {known_name(holding.item, holding.gear, table.rulebook)}"
        play.say(f"{label}: {rolled(outcome)}{', and learns nothing' * (outcome.total < powers)}.", outcome.detail)
        if outcome.total >= powers:
            play.do(reveal(play.table, self.item, outcome.total >= curse))
        return label


def identify(settings: Settings, table: Table, item: str, examiner: str, die: int = 0) -> Change:
    return attempt(table, Identify(settings=dict(settings), item=item, examiner=examiner), die)


def _knows_spellcraft(sheet: Sheet) -> bool:
    return can_try(sheet, sheet.library.skills[_SPELLCRAFT])


def _has_secret(holding: Holding) -> bool:
    return Secret.of(holding.item).hides_anything


def _outlook(settings: Settings, table: Table, item: str, examiner: str, die: int) -> str:
    holding, check = holding_of(table, item), partial(skill_check, table, examiner, _SPELLCRAFT)
    secret, (powers, curse) = Secret.of(holding.item), dcs(settings, table, holding)
    parts = ((secret.unidentified, "Its powers", powers), (secret.hides_curse, "Its curse", curse))
    return "\n".join(f"{what}: {odds(check(dc))}." for hidden, what, dc in parts if hidden)


def _as_it_stands(table: Table, item: str) -> Values:
    secret = Secret.of(holding_of(table, item).item)
    seems = table.rulebook.outfitter.gear(secret.passes_for).name if secret.passes_for else ""
    unidentified = secret.unidentified or not secret.curse
    return {"unidentified": unidentified, "plain_name": secret.plain_name, "curse": secret.curse, "passes_for": seems}


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    for holder, holding in sorted(holdings(table), key=lambda pair: not _has_secret(pair[1])):
        if holding.gear.is_magic:
            item, secret, (powers, curse) = holding.item, Secret.of(holding.item), dcs(settings, table, holding)
            dc = " / ".join(
                str(n) for n, hidden in ((powers, secret.unidentified), (curse, secret.hides_curse)) if hidden
            )
            known = known_name(item, holding.gear, table.rulebook) if _has_secret(holding) else ""
            cells = (holding.label, holder.name, known, gm_note(item) or "identified", dc)
            yield Line(item.id, cells, {"item": item.id}, dim=not _has_secret(holding))


def _listing(settings: Settings) -> Listing:
    hidden = item_field("item", "Item", _has_secret, "no item is unidentified or hides a curse")
    examiner = creature_field("examiner", "Examiner", _knows_spellcraft, "nobody is trained in Spellcraft")
    secrets = (
        replace(MAGIC_ITEM, fills=_as_it_stands),
        Tick("unidentified", "Unidentified", True),
        Text("plain_name", "Plain name", "Muster's own, or such as: tarnished ring"),
        Text("curse", "Hidden curse", "None"),
        Text("passes_for", "Passes for", "Until its curse is found; such as: +2 longsword"),
    )
    return Listing(
        "Magic items",
        (Heading("Item"), Heading("Holder", 13), Heading("Known as", 18), Heading("State"), Heading("DC", 7, "^")),
        partial(_lines, settings),
        "Nobody has a magic item. Once someone does, hide here what it is.",
        (
            RuleAction(
                "Hide what an item is",
                "Printed sheets and cards show only what the players know. Rolls use the truth.",
                secrets,
                hide,
                button="Hide",
            ),
            RuleAction(
                "Identify an item",
                "A Spellcraft check reveals its powers, and a much higher result its curse.",
                (hidden, examiner, DIE),
                partial(identify, settings),
                partial(_outlook, settings),
                "Identify",
            ),
            RuleAction(
                "Reveal what an item is",
                "With no check: for a spell, a sage or a hard lesson.",
                (hidden, Tick("curse", "Reveal its curse too")),
                reveal,
                button="Reveal",
            ),
        ),
    )


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return replace(ruleset, desks=(*ruleset.desks, Desk("Identify", "Workshop", (_listing(settings),))))


RULE = HouseRule(
    id="skill-identify",
    name="Identifying by skill",
    topic="Crafting",
    help=(
        "An item may be unidentified, and may hide a curse. A Spellcraft check reveals its powers, and only a much "
        "higher result its curse. Printed sheets and cards show what the players know: a plain name, and numbers "
        "without the magic. Rolls made in Muster use the truth. The Workshop page has a tab for hiding and identifying."
    ),
    rulings=(
        "The DC is 15 + the item's caster level, and 10 more for the curse.",
        "Fine work shows: an unidentified weapon or armor is known to be masterwork, and of what material.",
        "The check takes no time on the clock, and the GM says when it may be tried again.",
        "What is hidden stays hidden when the rule is off. The Load page and the Treasure tab reveal it.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("dc", "DC for an item's powers, before adding its caster level", 15),
        SettingSpec("curse", "How much higher the DC for its curse is", 10),
    ),
    apply=_apply,
)
