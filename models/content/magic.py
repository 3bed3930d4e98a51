"""Spells, and the other things that lie on a creature for a while."""

from decimal import Decimal
from typing import Literal

from models.content.entry import Count, DamageRoll, Data, Entry, SpecialAttack
from models.stats.abilities import Save


class Ward(Data, frozen=True):
    """A defense that runs down, and ends when it is used up."""

    # The damage that its own reduction stops; damage of its chosen energy; attacks, with images; or spell levels.
    stops: Literal["weapons", "energy", "attacks", "spells"]
    dice: str = ""
    bonus: int | str = 0  # a formula of `caster_level`
    most: Count = 0  # 0 is no limit


class Summonable(Data, frozen=True):
    """A line of a summoning spell's list."""

    creature: str
    template: str = ""
    alignment: str = ""  # if not the creature's own
    number: str = "1"  # dice
    note: str = ""  # "only in water"


class Row(Data, frozen=True):
    """A line of a d% table."""

    up_to: Count
    text: str


class EachTurn(Data, frozen=True):
    """What an effect calls for as each of its bearer's turns begins. A successful save avoids all the rest."""

    save: Save | None = None
    dc: Count = 0  # 0 is that of whatever laid the effect
    save_ends: bool = False
    descriptors: tuple[str, ...] = ()  # each is an `immune:` tag that stops it, and a `vs:` tag on the save
    damage: tuple[DamageRoll, ...] = ()
    effects: tuple[str, ...] = ()
    lasts: str = ""  # for those
    table: tuple[Row, ...] = ()


class Revival(Data, frozen=True):
    """The terms on which a spell brings back the dead."""

    within: str = ""  # of death: "1 day/level"
    whole: bool = False  # with all its hit points and scores, and not one hit point a Hit Die
    costs_level: bool = True
    not_types: tuple[str, ...] = ()


class Lasting(Entry, frozen=True):
    duration: str = ""  # as printed: "10 min./level"; one that does not begin with a span has no set end
    rounds: int | str | None = None  # a formula, where the duration depends on more than caster level
    on: Literal["", "weapon", "armor", "shield"] = ""  # lies on one item, not on its bearer
    options: tuple[str, ...] = ()  # one is chosen, and stands for "{choice}" in what it gives
    supersedes: tuple[str, ...] = ()  # spells and conditions that do nothing while this one lasts
    rolls: str = ""  # dice that are rolled as it starts, for formulas that read `rolled`
    each_turn: EachTurn | None = None
    ward: Ward | None = None


class Healing(Data, frozen=True):
    """The hit points that a spell restores. Energy harms those whom it does not heal."""

    dice: str = ""
    bonus: int | str = 0  # a formula
    energy: Literal["none", "positive", "negative"] = "none"
    spares: bool = False  # as damage, it leaves 1 hit point


class Spell(Lasting, frozen=True):
    school: str = ""
    descriptors: tuple[str, ...] = ()  # with the subschool
    levels: dict[str, Count] = {}  # by spell list; a domain names its own spells
    components: str = ""
    casting_time: str = ""
    range: str = ""
    target: str = ""  # or its area, or its effect
    save: str = ""
    resistance: str = ""
    material_cost: Decimal = Decimal(0)  # gold pieces used up by each casting
    xp_cost: Count = 0
    item_material_cost: Decimal | None = None  # where a cost varies: what an item lays in for each casting
    item_xp_cost: Count | None = None
    healing: Healing | None = None
    revival: Revival | None = None
    cures: tuple[str, ...] = ()  # the conditions and spells that it ends on its targets
    restores: str = ""  # dice of one score's damage that it cures, or else one penalty; it eases fatigue too
    restores_drain: bool = False  # all that was drained from one score
    strikes: tuple[SpecialAttack, ...] = ()  # what casting it does to its targets; the caster picks one of several
    summons: tuple[Summonable, ...] = ()  # the caster picks one
    lesser: str = ""  # the spell from whose list it can summon 1d3 instead, and 1d4+1 from those below that

    @property
    def costs_in_item(self) -> tuple[Decimal, int]:
        """Gold pieces and XP."""
        gold = self.material_cost if self.item_material_cost is None else self.item_material_cost
        return gold, self.xp_cost if self.item_xp_cost is None else self.item_xp_cost


class Status(Lasting, frozen=True):
    """A condition such as fatigued, a class feature in use such as rage, or a situation such as charging."""

    category: Literal["condition", "feature", "situation"] = "condition"
    needs: str = ""  # a condition that whoever uses it must meet
    amount: str = ""  # what the number that goes with it counts, if it takes one; formulas read `amount`
    most: int | str | None = None  # a formula for the greatest amount, which is also the one that a feature assumes
    pool: str = ""  # starting it spends a use of this pool
    immunity: str = ""  # the `immune:` tag that keeps a spell or a special attack from imposing it
    followed_by: str = ""  # a condition that sets in when it ends, as fatigue does after rage
