"""The turn's menu is seven actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.casting import use_item
from models.actions.fight.checking import RollCheck
from models.actions.fight.fields import ACTOR
from models.actions.fight.once import use
from models.actions.fight.play import Deed, Play, perform
from models.campaign.combat import FightParts, Move, TurnMenu
from models.campaign.desk import OneOf, Option, RuleAction, Values
from models.campaign.fight import Fight
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.core.change import Change
from models.core.words import listed
from models.creature.spell_items import powers_of
from models.encounter.checks import stat_check
from models.encounter.records import Figure
from models.encounter.vitality import is_out
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings

ACTIONS = ("Attack", "Cast a spell", "Disengage", "Hide", "Hustle", "Search", "Use an item")
_GROUP = "Actions"
_BOOKKEEPING = ("Turn", "Situation", "Selected rows", "Wounds", "Resources", "The fight")  # these take no action
_DISENGAGED, _HIDING = "disengaged", "hiding"


class Withdraw(Deed, frozen=True):
    kind = "basic-actions/disengage"
    creature: str

    def play(self, play: Play) -> str:
        use(play, self.creature, _DISENGAGED)
        text, speed = f"{play.name(self.creature)} disengages", play.sheet(self.creature).stat("speed").total
        play.say(
            f"{text}, moving up to {2 * speed} ft. The square that it leaves provokes nothing.", about=self.creature
        )
        return text


class Hide(Deed, frozen=True):
    """Against the Spot check of each foe that is still up."""

    kind = "basic-actions/hide"
    creature: str

    def play(self, play: Play) -> str:
        fight = Fight.now(play.table.campaign)
        own, hiding = fight.figure_of(self.creature), play.test(stat_check(play.sheet(self.creature), "skill.hide"))
        foes = [f.creature for f in fight.order if f.creature and own and not fight.are_allies(own, f)]
        checks = (
            stat_check(play.sheet(foe), "skill.spot", hiding.total) for foe in foes if not is_out(play.sheet(foe))
        )
        seeing = [play.name(check.creature) for check in checks if play.test(replace(check, hidden=True)).success]
        if not seeing:
            use(play, self.creature, _HIDING)
        name = play.name(self.creature)
        play.say(f"{name} is seen by {listed(seeing)}." if seeing else f"No foe sees {name}.", hidden=True)
        return f"{name} hides"


def _hustle(table: Table, actor: str) -> Change:
    sheet = table.sheet(actor)
    text = f"{sheet.creature.name} hustles"
    return Change(text, log=table.log(f"{text}, moving up to {2 * sheet.stat('speed').total} ft."))


def _usable(table: Table, values: Values) -> Iterator[Option]:
    """Those that need no target and no choice of power; the others are under casting."""
    if values.get("actor"):
        sheet = table.sheet(values["actor"])
        for holding in sheet.fitted:
            found, kind = powers_of(sheet, holding), holding.gear.kind
            if holding.carried and (found[0].is_dose if found else kind.consumable or kind.charges):
                yield Option(holding.item.id, holding.label)


def _arrange(_: Table, menu: TurnMenu) -> TurnMenu:
    labels = {label.removesuffix("…"): label for _, label in menu.entries}  # one that opens a form ends so
    actions = ((_GROUP, labels[action]) for action in ACTIONS if action in labels)
    return replace(menu, entries=(*actions, *(entry for entry in menu.entries if entry[0] in _BOOKKEEPING)))


def _badges(_: Table, figure: Figure) -> Iterator[str]:
    return (word for word in (_DISENGAGED, _HIDING) if word in figure.used)


_MOVES = (
    RuleAction(
        "Disengage",
        "Move twice your speed; the first square provokes nothing.",
        (ACTOR,),
        lambda table, actor: perform(table, Withdraw(creature=actor)),
    ),
    RuleAction(
        "Hide",
        "A Hide check, against each foe's Spot in secret.",
        (ACTOR,),
        lambda table, actor: perform(table, Hide(creature=actor)),
    ),
    RuleAction("Hustle", "Move twice your speed.", (ACTOR,), _hustle),
    RuleAction(
        "Search",
        "A Search check.",
        (ACTOR,),
        lambda table, actor: perform(table, RollCheck(creature=actor, key="skill.search")),
    ),
    RuleAction(
        "Use an item",
        "Drink a potion, or use up something else. Wands, scrolls and staffs are under casting.",
        (ACTOR, OneOf("item", "Item", _usable, "there is nothing to use")),
        lambda table, actor, item: use_item(table, item),
    ),
)


def _apply(ruleset: Ruleset, _: Settings) -> Ruleset:
    moves = tuple(Move(action, _GROUP) for action in _MOVES)
    return ruleset.fighting(FightParts(adjustments=((TurnMenu, _arrange),), moves=moves, badges=(_badges,)))


RULE = HouseRule(
    id="basic-actions",
    name="Basic actions",
    topic="Combat",
    help="The turn's menu is seven actions: attack, cast a spell, disengage, hide, hustle, search, and use an item.",
    rulings=(
        "To disengage is the SRD's withdrawal, and to hustle its double move.",
        "The GM's bookkeeping stays on the menu, below the seven. Full attacks and special attacks keep their keys.",
    ),
    credit=PLAYTEST,
    apply=_apply,
)
