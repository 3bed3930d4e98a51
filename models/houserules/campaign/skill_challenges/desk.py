"""The controls of skill challenges."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.campaign.desk import Desk, Heading, Line, Listing, Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import counted, listed, percent
from models.houserules.campaign.crew import PAGE, is_able, skill_options
from models.houserules.campaign.skill_challenges import challenge as edits
from models.houserules.campaign.skill_challenges.challenge import (
    Attempt,
    Challenge,
    Part,
    able_parts,
    check_of,
    chosen,
    idlers,
    winning_chance,
)
from models.houserules.fields import DIE, attempt, creature_field, odds, sheets
from models.houserules.rule import Settings

MOST = 20  # successes or failures


def _newest_first(table: Table) -> list[Challenge]:
    return sorted(Challenge.all(table.campaign), key=lambda each: (not each.result, each.id), reverse=True)


def _pips(number: int, whole: int, mark: str) -> str:
    return f"{number} of {whole}  " + mark * number + "○" * (whole - number)


def _challenge_lines(table: Table) -> Iterator[Line]:
    for each in _newest_first(table):
        chance = percent(winning_chance(table, each)) if any(part.skill for part in each.parts) else "—"
        score = (_pips(each.successes, each.to_win, "●"), _pips(each.failures, each.to_lose, "✕"))
        cells = (each.name, *score, str(each.round), each.result.title() or chance)
        yield Line(each.id, cells, {"challenge": each.id, "dc": each.dc}, dim=bool(each.result))


def _part_lines(table: Table) -> Iterator[Line]:
    running = [each for each in _newest_first(table) if not each.result]
    for each in running:
        for part in able_parts(table, each):
            who = table.creature(part.creature).name + f" ({each.name})" * (len(running) > 1)
            check = check_of(table, part) if part.skill else None
            skill = ("none chosen", "", "")
            if check:
                skill = (f"{check.label} {check.bonus.total:+}", str(part.dc), percent(check.chance()))
            values = {"challenge": each.id, "creature": part.creature, "skill": part.skill, "dc": part.dc}
            yield Line(
                f"{each.id}:{part.creature}", (who, *skill, part.acted or "yet to act"), values, bool(part.acted)
            )


def _options(table: Table, _: Values, over: bool = False) -> Iterator[Option]:
    return (Option(each.id, each.name) for each in _newest_first(table) if over or not each.result)


def _yet_to_act(table: Table, values: Values) -> Iterator[Option]:
    """Those in the challenge come first. Anyone else who is able may join it by rolling."""
    parts = {p.creature: p for each in _newest_first(table) if each.id == values["challenge"] for p in each.parts}
    creatures = sorted((sheet.creature for sheet in sheets(table)), key=lambda each: each.id not in parts)
    waiting = (each for each in creatures if each.id not in parts or not parts[each.id].acted)
    return (Option(each.id, each.name) for each in waiting if is_able(table, each.id))


def _as_chosen(table: Table, creature: str) -> Values:
    parts = (each.part_of(creature) for each in _newest_first(table) if not each.result)
    return next(({"skill": part.skill, "dc": part.dc} for part in parts if part and part.skill), {})


def _outlook(table: Table, challenge: str, creature: str, skill: str, dc: int, die: int = 0) -> str:
    chance = winning_chance(table, chosen(table, challenge, creature, skill, dc))
    whole = f"The party wins {percent(chance)} of the time, if those with no skill chosen sit out."
    return f"{odds(check_of(table, Part(creature, dc, skill)))}.\n{whole}"


def _roll(table: Table, challenge: str, creature: str, skill: str, dc: int, die: int = 0) -> Change:
    return attempt(table, Attempt(challenge=challenge, creature=creature, skill=skill, dc=dc), die)


def _ending(table: Table, challenge: str) -> str:
    found = Challenge.get(table.campaign, challenge)
    idle = [creature.name for creature in idlers(table, found)]
    return f"Sitting out: {listed(idle) or 'nobody'}, for {counted(len(idle) * found.idle_failures, 'failure')}."


def desk(settings: Settings) -> Desk:
    running = OneOf("challenge", "Challenge", _options, "no challenge is under way; begin one")
    who, dc = creature_field("creature", "Who"), Number("dc", "DC", int(settings["dc"]), most=100)
    roller = OneOf("creature", "Who", _yet_to_act, "everyone has had a turn; end the round", fills=_as_chosen)
    skill = OneOf("skill", "Skill", skill_options)
    choice = (running, who, skill, dc)
    terms = (
        Text("name", "Name", "Win over the council"),
        Number("to_win", "Successes to win", int(settings["successes"]), 1, MOST),
        Number("to_lose", "Failures to lose", int(settings["failures"]), 1, MOST),
        replace(dc, label="Usual DC"),
    )
    begin = partial(edits.begin, idle_failures=int(settings["sitting-out"]))
    any_one = OneOf("challenge", "Challenge", partial(_options, over=True), "there is no challenge")
    challenges = Listing(
        "Challenges",
        (
            Heading("Challenge"),
            Heading("Successes", 22),
            Heading("Failures", 16),
            Heading("Round", 5, "^"),
            Heading("To win", 7, ">"),
        ),
        _challenge_lines,
        "Begin a challenge. Then choose a skill for each character, and roll in turn.",
        (
            RuleAction("Begin a skill challenge", "The whole party takes part.", terms, begin, button="Begin"),
            RuleAction("Remove a skill challenge", "", (any_one,), edits.remove, button="Remove"),
        ),
    )
    parts = Listing(
        "This round",
        (Heading("Who"), Heading("Skill"), Heading("DC", 4, "^"), Heading("Chance", 7, "^"), Heading("Turn", 18)),
        _part_lines,
        "No challenge is under way.",
        (
            RuleAction("Roll in a skill challenge", "", (running, roller, skill, dc, DIE), _roll, _outlook, "Roll"),
            RuleAction(
                "Choose a skill for a challenge",
                "Anyone can join in this way.",
                choice,
                edits.choose,
                _outlook,
                "Choose",
            ),
            RuleAction(
                "End a challenge's round",
                "Those who have not rolled sit it out.",
                (running,),
                edits.end_round,
                _ending,
                "End the round",
            ),
            RuleAction(
                "Leave someone out of a challenge",
                "For one who is elsewhere, and costs no failures.",
                (running, who),
                edits.excuse,
                button="Leave out",
            ),
        ),
    )
    return Desk("Skill challenges", PAGE, (challenges, parts))
