"""Action points: a store of luck for each level, spent after the die has fallen."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.fight.moments import Contested, Hit
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Desk, Heading, Line, Listing
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Pool
from models.content.refill import LEVEL
from models.creature.pools import find_pool
from models.creature.sheet import Sheet
from models.encounter.checks import Outcome
from models.encounter.records import Figure
from models.houserules.credits import WILL
from models.houserules.resources.action_points import asking, by_hand
from models.houserules.resources.action_points.points import KEY, NAME
from models.houserules.resources.allowances import is_player, left_in, players
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _pools(settings: Settings, sheet: Sheet) -> Iterator[tuple[str, Pool]]:
    if is_player(sheet):
        yield "Base", Pool(NAME, int(settings["base"]), LEVEL)
        yield f"Level {sheet.level} ÷ {settings['levels']}", Pool(NAME, sheet.level // int(settings["levels"]), LEVEL)


def _badges(table: Table, figure: Figure) -> list[str]:
    return [f"action points {left}"] if (left := left_in(table, figure.creature, KEY)) else []


def _lines(table: Table) -> Iterator[Line]:
    for sheet in players(table):
        if pool := find_pool(sheet, KEY):
            cells = sheet.creature.name, pool.left_text, f"at level {sheet.level + 1}"
            yield Line(sheet.creature.id, cells, {"actor": sheet.creature.id}, dim=not pool.left)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    spend = by_hand.spending(menu=settings["mode"] == "menu")
    headings = Heading("Character"), Heading("Left", 8, "^"), Heading("Renewed", 12)
    listing = Listing(NAME, headings, _lines, "Add characters to the party.", (spend,))
    parts = FightParts(
        hooks=(
            (Outcome, partial(asking.after_roll, settings)),
            (Contested, partial(asking.after_contest, settings)),
            (Hit, partial(asking.soften_critical, settings)),
        ),
        moves=(Move(spend, "Resources", offered=lambda table, actor: bool(left_in(table, actor.creature, KEY))),),
        badges=(_badges,),
    )
    return replace(
        ruleset.fighting(parts),
        creature=replace(ruleset.creature, pools=(*ruleset.creature.pools, partial(_pools, settings))),
        desks=(*ruleset.desks, Desk(NAME, "Encounter", (listing,))),
    )


RULE = HouseRule(
    id="action-points",
    name="Action points",
    topic="Resources",
    help=(
        "Player characters have points to spend once they have seen a roll. Escalating: 1 point adds 1d6, and each "
        "further die on that roll costs twice the last, so three dice cost 7. From the menu: 1 point adds 1d6, 2 "
        "restore a spent use or slot, 3 turn a critical hit on the character into an ordinary one, and 4 pass a save. "
        "Muster offers them, with the odds, when they could turn a roll."
    ),
    rulings=(
        "A character has 5 + half their level, renewed at each new level. Those not spent are not carried over.",
        "No die changes a natural 1 on an attack or a save, or makes a threat. From the menu, a roll takes one die.",
        "Muster can ask whenever the points left could turn a roll (useful), only when one die could (one-die), only "
        "on saves, also on rolls with no number to meet, such as initiative (always), or never. It does not ask about "
        "a hidden roll.",
    ),
    credit=WILL,
    settings=(
        SettingSpec("mode", "Dice at a rising price, or a menu of uses", "escalating", ("escalating", "menu")),
        SettingSpec("base", "Points before those for level", 5),
        SettingSpec("levels", "Levels for each further point", 2, least=1, most=40),
        SettingSpec("ask", "When Muster asks", "useful", ("useful", "one-die", "saves", "always", "never")),
    ),
    apply=_apply,
)
