"""Harvesting Materia from the slain."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.fight.play import Deed, Play
from models.campaign.desk import Heading, Line, Listing, Number, OneOf, Option, RuleAction, Values
from models.campaign.records import Setting
from models.campaign.table import Table
from models.content.creatures import Race, read_fraction
from models.content.library import Library
from models.core.change import Change
from models.core.clock import HOUR, MINUTE, span_text
from models.core.errors import MusterError
from models.core.money import GP
from models.creature.challenge import challenge
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.encounter.bands import counts_for
from models.encounter.vitality import is_dead
from models.houserules.crafting.materia.feats import HARVESTS
from models.houserules.crafting.materia.slain import bodies, fresh_bodies, why_spoiled
from models.houserules.crafting.materia.stocks import Essence, gp, move
from models.houserules.crafting.yields import materia_yield
from models.houserules.fields import DIE, attempt, creature_field, odds, rolled, skill_check
from models.houserules.rule import Settings

_FACTOR = re.compile(r"(.+?)[\s=:x×]+(\d{1,3}(?:\.\d{1,3}|/[1-9]\d?)?)")


def read_factors(text: str) -> dict[str, Fraction]:
    """By creature type, from "dragon 2; humanoid 1/2"."""
    found = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        if not (match := _FACTOR.fullmatch(part)):
            raise MusterError(f'"{part}" is not a creature type and a factor; write it like "dragon 2"')
        found[Library().types.find(match[1]).id] = Fraction(match[2])
    return found


def _worth(race: Race, rating: Fraction, settings: Settings) -> int:
    return int(materia_yield(rating, settings) * read_factors(str(settings["factors"])).get(race.type, 1)) * GP


def _essence(race: Race) -> Essence:
    return Essence(race.name.lower(), tuple(tag.replace("-", " ") for tag in (*race.subtypes, race.type)))


def _quarry(table: Table, slain: str) -> tuple[Race, Fraction]:
    """`slain` is a creature of the campaign, or one of the compendium."""
    if table.campaign.find(Creature, slain):
        sheet = table.sheet(slain)
        return sheet.own_shape.body, challenge(sheet).rating
    monster = table.library.creatures[slain]
    return monster, read_fraction(monster.challenge)


def yield_from(settings: Settings, table: Table, slain: str) -> tuple[int, str]:
    """In copper pieces, and of what type."""
    race, rating = _quarry(table, slain)
    return _worth(race, rating, settings), str(_essence(race))


def _search_dc(rating: Fraction, settings: Settings) -> int:
    return int(settings["search-dc"]) + int(rating)


def can_harvest(settings: Settings, sheet: Sheet) -> bool:
    return (settings["harvest"] == "search" or sheet.has(f"has:{HARVESTS}")) and not is_dead(sheet)


class Harvest(Deed, frozen=True, kw_only=True):
    """A minute for each. `count` is for the compendium's creatures, and one Search check serves for them all."""

    kind = "harvest"
    settings: dict[str, Setting]
    harvester: str
    slain: str
    count: int

    def play(self, play: Play) -> str:
        settings, who, (race, rating) = self.settings, play.name(self.harvester), _quarry(play.table, self.slain)
        if not can_harvest(settings, play.sheet(self.harvester)):
            raise MusterError(f"{who} cannot harvest Materia")
        count, name = self.count, race.name.lower() + f" ×{self.count}" * (self.count > 1)
        if creature := play.table.campaign.find(Creature, self.slain):
            count, name = counts_for(play.sheet(creature.id)), creature.name
            body = next((body for body in bodies(play.table) if body.owner == self.slain), None)
            if not body or why_spoiled(play.table, body):
                raise MusterError(f"{name} {why_spoiled(play.table, body) if body else 'is not dead'}")
            play.put(replace(body, harvested=True).record(play.table.campaign))
        amount, reason, detail = _worth(race, rating, settings) * count, f"harvested from {name}", ""
        if settings["harvest"] == "search":
            check = skill_check(play.table, self.harvester, "search", _search_dc(rating, settings))
            outcome = play.roll(check, final=True)
            amount, reason, detail = amount * outcome.success, f"{reason}: {rolled(outcome)}", outcome.detail
        gained = move(play.table, self.harvester, _essence(race), amount, reason)
        play.do(gained, quietly=True)
        play.say(gained.log[0].text if amount else f"{who} gains no Materia ({reason}).", detail)
        play.do(pass_time(play.table, count * MINUTE))
        return f"{who} harvests {name}"


def harvest(settings: Settings, table: Table, harvester: str, slain: str, count: int = 1, die: int = 0) -> Change:
    return attempt(table, Harvest(settings=dict(settings), harvester=harvester, slain=slain, count=count), die)


def _outlook(settings: Settings, table: Table, harvester: str, slain: str, count: int = 1, die: int = 0) -> str:
    count = counts_for(table.sheet(slain)) if table.campaign.find(Creature, slain) else count
    race, rating = _quarry(table, slain)
    text = f"CR {rating}: {gp(_worth(race, rating, settings) * count)} of {_essence(race)} Materia"
    text += f", in {span_text(count * MINUTE) if count > 1 else 'a minute'}."
    check = skill_check(table, harvester, "search", _search_dc(rating, settings))
    return f"{text} {odds(check)}." if settings["harvest"] == "search" else text


def _fresh(table: Table, _: Values) -> Iterator[Option]:
    return (Option(body, table.creature(body).name) for body in fresh_bodies(table))


def _monsters(table: Table, _: Values) -> Iterator[Option]:
    return (Option(monster.id, monster.name) for monster in table.library.creatures)


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    for body in bodies(table):
        if why_spoiled(table, body) and table.creature(body.owner).role == "extra":
            continue  # or the dead of every past encounter would be listed
        race, rating = _quarry(table, body.owner)
        state = why_spoiled(table, body) or f"{span_text(body.died + HOUR - table.campaign.now)} left"
        amount = _worth(race, rating, settings) * counts_for(table.sheet(body.owner))
        cells = (table.creature(body.owner).name, str(rating), gp(amount))
        state = state.removeprefix("has been ")
        yield Line(body.id, (*cells, state), {"slain": body.owner}, dim=bool(why_spoiled(table, body)))


def listing(settings: Settings) -> Listing:
    by_search = settings["harvest"] == "search"
    lacking = "the campaign has no characters yet" if by_search else "nobody has a crafting feat to harvest with"
    who = creature_field("harvester", "Harvester", partial(can_harvest, settings), lacking)
    body = OneOf("slain", "Body", _fresh, "no creature of the campaign has died within the hour and is unharvested")
    monster, count = OneOf("slain", "Creature", _monsters), Number("count", "How many", 1, 1, HOUR // MINUTE)
    run, outlook, die = partial(harvest, settings), partial(_outlook, settings), (DIE,) * by_search
    return Listing(
        "The slain",
        (Heading("Creature"), Heading("CR", 4, "^"), Heading("Yield", 11, ">"), Heading("Body", 22, ">")),
        partial(_lines, settings),
        "A creature of the campaign is listed here once it is dead. For any other, use Harvest another.",
        (
            RuleAction("Harvest Materia", "Within an hour of its death.", (who, body, *die), run, outlook, "Harvest"),
            RuleAction(
                "Harvest Materia from a compendium creature",
                "For one that was just slain, and is not in the campaign. Type any part of its name.",
                (who, monster, count, *die),
                run,
                outlook,
                "Harvest another",
            ),
        ),
        "Harvest",
    )
