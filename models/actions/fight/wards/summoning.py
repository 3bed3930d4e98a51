"""Summoned creatures: bringing them into a fight, and sending them back. SRD, "Conjuration"."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from models.actions.effects import switch_effect
from models.actions.events import FightEnded
from models.actions.fight.health.conditions import impose
from models.actions.fight.magic.results import lay
from models.actions.fight.magic.spells import Casting
from models.actions.fight.moments import StateChanged, Wounded
from models.actions.fight.order.initiative import just_after
from models.actions.fight.play import Deed, Play, perform
from models.actions.fight.setup.staging import add_extras, remove_figures, typical
from models.actions.fight.wards.antimagic import check_can_cast
from models.campaign.combat import FightParts
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.table import Table
from models.campaign.tethers import summoned_with, tether
from models.content.magic import Summonable
from models.core.change import Change, Event
from models.core.clock import duration
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.names import choose
from models.core.words import counted, listed
from models.creature.creature import Creature, Effect
from models.creature.suppression import spell_behind
from models.encounter.harm import tagged
from models.encounter.magic.onslaught import boosted
from models.encounter.records import Figure
from models.encounter.summons import SENT_BACK, SUMMONED, objection, summons_name, summons_of
from models.encounter.vitality import current_hit_points, is_dead

MOST_AT_ONCE = 16  # each takes half of the room that is left between two places in the order


class Summon(Deed, frozen=True):
    kind = "summon"
    summoner: str
    line: Summonable
    number: int = 1
    level: int = 1  # the caster level
    rounds: int | None = None  # None while the summoner concentrates, or until it is dismissed
    spell: str = ""

    def play(self, play: Play) -> str:
        table, name = play.table, summons_name(self.line, play.table.library)
        owner, sheet = figure_in_fight(table.campaign, self.summoner), play.sheet(self.summoner)
        if not owner:
            raise MusterError(f"{sheet.creature.name} is not in a fight that is running")
        if owner.summoner:
            raise MusterError(f"{sheet.creature.name} is summoned, and so cannot summon")
        if not 1 <= self.number <= MOST_AT_ONCE:
            raise MusterError(f"summon from 1 to {MOST_AT_ONCE} creatures at once")
        check_can_cast(sheet)
        casting, before, names = table.new_id(), owner, []
        for figure in self._brought(play, owner, name):
            figure = replace(figure, summoner=self.summoner, hidden=owner.hidden)
            play.put(before := just_after(Fight.now(play.table.campaign), figure, before))
            self._bind(play, figure.creature or "", owner, casting)
            names.append(play.name(figure.creature or ""))
        encounter = Fight.now(play.table.campaign).encounter
        if encounter.count is not None and encounter.count < owner.place:  # so that they still act in this round
            play.put(replace(encounter, count=owner.place))
        span = f", for {counted(self.rounds, 'round')}" if self.rounds else ""
        play.say(f"{sheet.creature.name} summons {listed(names)}{span}.", about=self.summoner)
        if warning := objection(sheet, self.line) if self.spell else "":
            play.say(f"{name} is {warning}.", about=self.summoner)
        return f"{sheet.creature.name} summons {name}"

    def _brought(self, play: Play, owner: Figure, name: str) -> list[Figure]:
        table, line = play.table, self.line
        monster = table.library.creatures[line.creature]
        templates = (line.template,) if line.template else ()
        alignment = line.alignment or monster.alignment
        model = typical(table, monster, name=name, templates=templates, alignment=alignment, notes=line.note)
        play.do(added := add_extras(table, owner.encounter, model, self.number, owner.side, rolled=False), quietly=True)
        return [record for record in added.put if isinstance(record, Figure)]

    def _bind(self, play: Play, creature_id: str, owner: Figure, casting: str) -> None:
        now = play.table.campaign.now
        effect = Effect(id=play.table.new_id(), creature=creature_id, entry=SUMMONED, passing=True, began=now)
        effect = replace(effect, caster=self.summoner, spell=self.spell, cast_at=self.level, casting=casting)
        play.put(replace(effect, ends=self.rounds and now + self.rounds, count=owner.place))
        for entry_id in tagged(play.sheet(self.summoner).tags, "has:summons-gain:") if self.spell else ():
            impose(play, creature_id, entry_id)


def _cast_summons(play: Play, casting: Casting) -> Casting | None:
    """Outside a fight there is no board to join, so the spell lies on its caster for the clock to count."""
    spell, onslaught = casting.spell, casting.onslaught
    if casting.handled or not spell.summons:
        return None
    sheet, offered = play.sheet(onslaught.user), {each.choice: each for each in summons_of(spell, play.table.library)}
    rounds = onslaught.lasts or duration(spell.duration, onslaught.level)
    rounds = rounds and rounds * (1 + sheet.has("has:extended-summoning"))
    if not figure_in_fight(play.table.campaign, onslaught.user):
        lay(play, onslaught, onslaught.user, spell.id, rounds, onslaught.choice, passing=True)
        return replace(casting, handled=True)
    if not onslaught.choice:
        raise MusterError(f"{spell.name} needs a choice of what to summon")
    summons = offered[choose(f"choice for {spell.name}", onslaught.choice, offered)]
    dice = parse_dice(summons.number)
    rolled = play.roll_dice(dice, "how many come", onslaught.user)
    if dice.count:
        play.say(f"{onslaught.name} rolls {rolled} for how many come.", about=onslaught.user)
    number = min(max(1, boosted(dice, rolled.total, onslaught.metamagic)), MOST_AT_ONCE)
    Summon(
        summoner=onslaught.user, line=summons.line, number=number, level=onslaught.level, rounds=rounds, spell=spell.id
    ).play(play)
    return replace(casting, handled=True)


def send_back(play: Play, creature_ids: Iterable[str]) -> None:
    """Their spells end with them. The records stay until `SweepSummons`, as the deed in hand may still name them."""
    for creature_id in creature_ids:
        campaign, library = play.table.campaign, play.table.library
        for figure in (each for each in campaign.where(Figure, "creature", creature_id) if not each.gone):
            play.say(f"{play.name(creature_id)} vanishes.", about=creature_id)
            play.put(replace(figure, gone=True, waiting="", trigger=""))
        play.delete(*campaign.where(Effect, "creature", creature_id))
        impose(play, creature_id, SENT_BACK)
        for effect in play.table.campaign.where(Effect, "caster", creature_id):
            if effect.active and spell_behind(effect, library):
                play.do(switch_effect(play.table, effect.id, False))


class DismissSummons(Deed, frozen=True):
    """All that came by one casting. If the spell outlasts concentration, they may instead be left to run out."""

    kind = "dismiss summons"
    creature: str
    at_once: bool = True

    def play(self, play: Play) -> str:
        campaign, name = play.table.campaign, play.name(self.creature)
        if not (own := tether(campaign, self.creature)):
            raise MusterError(f"{name} is not summoned")
        if self.at_once:
            send_back(play, [effect.creature for effect in summoned_with(campaign, own)])
            return f"Dismiss {name}"
        rounds = lingering(play.table, own)
        play.put(*(replace(effect, ends=campaign.now + rounds) for effect in summoned_with(campaign, own)))
        play.say(f"{name} stays {counted(rounds, 'round')} more.", about=self.creature)
        return f"Stop concentrating on {name}"


def lingering(table: Table, own: Effect) -> int:
    """The rounds that a summons stays once its summoner stops concentrating; 0 if it does not hang on that."""
    spell = table.library.spells.by_id.get(own.spell)
    return spell.rounds if spell and own.ends is None and isinstance(spell.rounds, int) else 0


class SweepSummons(Deed, frozen=True):
    """Those whose time is up go back, and those that have gone are removed, unless the turn still stands with one."""

    kind = "sweep summons"
    figures: tuple[str, ...]

    def play(self, play: Play) -> str:
        figures = [play.table.campaign.get(Figure, figure_id) for figure_id in self.figures]
        send_back(play, [figure.creature for figure in figures if figure.creature and not figure.gone])
        fight = Fight.running(play.table.campaign)
        play.do(remove_figures(play.table, [f.id for f in figures if not fight or f.id != fight.encounter.turn]))
        return "Summoned creatures vanish"


def sweep(table: Table, event: Event) -> Change:
    campaign = table.campaign
    over = event.encounter if isinstance(event, FightEnded) else None
    summoned = (figure for figure in campaign.all(Figure) if figure.summoner and figure.creature)
    due = tuple(f.id for f in summoned if f.encounter == over or not tether(campaign, f.creature or ""))
    return perform(table, SweepSummons(figures=due)) if due else Change("")


def _when_fallen(play: Play, moment: Wounded | StateChanged) -> None:
    creature_id = moment.toll.harm.target if isinstance(moment, Wounded) else moment.creature
    if tether(play.table.campaign, creature_id):
        sheet = play.sheet(creature_id)
        if current_hit_points(sheet) <= 0 or is_dead(sheet):
            send_back(play, [creature_id])


def _badge(table: Table, figure: Figure) -> Iterator[str]:
    """Its rounds left are shown with its `Summoned` effect."""
    if owner := table.campaign.find(Creature, figure.summoner):
        yield f"{owner.name}'s"


PARTS = FightParts(
    hooks=((Casting, _cast_summons), (Wounded, _when_fallen), (StateChanged, _when_fallen)), badges=(_badge,)
)
