"""Splitting a unit into five individuals, and merging them again."""

from msgspec.structs import replace

from models.actions.fight.health.conditions import impose, lift, take_stock
from models.actions.fight.order.initiative import just_after
from models.actions.fight.play import Deed, Play
from models.actions.fight.setup.staging import check_room, remove_figures, twin
from models.actions.fight.skirmish.members import whole_unit
from models.actions.fight.skirmish.mustering import marks_of_a_unit
from models.campaign.fight import Fight
from models.campaign.skirmish import hit_points_of
from models.core.errors import MusterError
from models.encounter.bands import BANDS, UNIT, counts_for, shown_hit_points
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS
from models.encounter.vitality import DEAD, is_out

_LETTERS = "abcde"


def dealt_out(pool: int, each: int) -> list[int]:
    """Whole members, one wounded, and none for the fallen."""
    return [max(0, min(each, pool - place * each)) for place in range(MEMBERS)]


def squad_name(name: str) -> str:
    """Of the unit that an individual was split from: "Orc 3" for "Orc 3b"."""
    return name[:-1].rstrip() if name[-1:] in _LETTERS and (name[-2:-1].isdecimal() or name[-2:-1] == " ") else name


def kind_name(name: str) -> str:
    """What it has in common with the others of its kind: "Orc" for "Orc 3b"."""
    return squad_name(name).rstrip("0123456789").strip() or name


class Split(Deed, frozen=True):
    """The unit's own figure goes on as the first. Those who fell in this battle get figures too, for XP and loot."""

    kind = "split unit"
    unit: str

    def play(self, play: Play) -> str:
        ranks, whole = whole_unit(play.table, self.unit), play.table.creature(self.unit)
        if whole.role != "extra":
            raise MusterError(f"{whole.name} is a creature of the campaign; only a unit of copies can split")
        shares = dealt_out(hit_points_of(play.table, ranks.figure), ranks.each)
        shares = shares[: max(ranks.standing, counts_for(play.sheet(self.unit)))]
        check_room(Fight.now(play.table.campaign), len(shares) - 1)
        lift(play, self.unit, UNIT, *BANDS)
        stem, model = whole.name + " " * (not whole.name[-1:].isdecimal()), play.sheet(self.unit)
        figure = replace(ranks.figure, squad=ranks.figure.id, odd=0, odd_nonlethal=0)
        play.put(figure, replace(whole, name=stem + _LETTERS[0], damage=ranks.each - shares[0]))
        members, encounter = [self.unit], Fight.now(play.table.campaign).encounter
        if encounter.turn == figure.id:  # the others have yet to take this turn
            figure = replace(figure, last_round=encounter.round - 1)
        for letter, share in zip(_LETTERS[1:], shares[1:], strict=False):
            member, *belongings = twin(play.table, model, name=stem + letter, damage=ranks.each - share)
            placed = just_after(Fight.now(play.table.campaign), figure, figure)
            figure = replace(placed, id=play.table.new_id(), creature=member.id, row=None, used=(), cut_short=None)
            play.put(member, figure, *belongings)
            members.append(member.id)
        play.say(f"{whole.name} splits, with {', '.join(str(n) for n in shares if n)} hp.", about=self.unit)
        for member_id, share in zip(members, shares, strict=True):
            if not share:
                impose(play, member_id, DEAD)
            take_stock(play, member_id)
        return f"Split {whole.name}"


class Merge(Deed, frozen=True):
    """Those who are down add nothing, and one who has left or changed sides stays apart."""

    kind = "merge unit"
    member: str

    def play(self, play: Play) -> str:
        table, fight = play.table, Fight.now(play.table.campaign)
        chosen = fight.figure_of(self.member)
        if not chosen or not chosen.squad:
            raise MusterError(f"{play.name(self.member)} was not split from a unit")
        squad = [f for f in fight.order if f.squad == chosen.squad and f.side == chosen.side]
        able = [f for f in squad if f.creature and not is_out(table.sheet(f.creature)) and hit_points_of(table, f)]
        if not able:
            raise MusterError(f"none of {squad_name(play.name(self.member))} is left standing")
        kept = next((figure for figure in able if figure.id == fight.encounter.turn), able[0])
        pool = sum(hit_points_of(table, figure) for figure in able)
        if fight.acting in squad:
            play.put(replace(fight.encounter, turn=kept.id))
        play.do(remove_figures(play.table, [figure.id for figure in squad if figure != kept]), quietly=True)
        name = _form_up(play, kept, pool, sum(table.creature(f.creature or "").nonlethal for f in able), len(squad))
        return f"Merge {name}"


def _form_up(play: Play, figure: Figure, pool: int, nonlethal: int, members: int) -> str:
    sheet = play.sheet(figure.creature or "")
    creature, each = sheet.creature, sheet.stat("hp").total
    pool = min(pool, MEMBERS * each)
    shown, name = shown_hit_points(pool), squad_name(creature.name)
    play.put(
        replace(creature, name=name, damage=each - shown, nonlethal=nonlethal // MEMBERS),
        replace(figure, squad="", odd=pool - MEMBERS * shown, odd_nonlethal=nonlethal % MEMBERS),
        *marks_of_a_unit(play.table, creature.id, sheet, shown, max(0, MEMBERS - members)),
    )
    play.say(f"{name} merges, with a pool of {pool} and {shown} hp.", about=creature.id)
    take_stock(play, creature.id)
    return name
