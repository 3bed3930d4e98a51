"""Small .pcg files, and what they come to."""

from models.advancement.problems import problems
from models.exchange.importing.formats import read_any
from models.exchange.importing.imported import Wishes
from tests.builders import empty_table


def pcg(*lines, race="Human", levels=("Fighter",), name="Ilse", align="NG"):
    head = ["PCGVERSION:2.0", "GAMEMODE:35e", f"CHARACTERNAME:{name}", f"ALIGN:{align}", f"RACE:{race}"]
    head += [f"STAT:{ability}|SCORE:14" for ability in ("STR", "DEX", "CON", "INT", "WIS", "CHA")]
    head += [f"CLASSABILITIESLEVEL:{c}={levels[: n + 1].count(c)}|HITPOINTS:4" for n, c in enumerate(levels)]
    return "\n".join((*head, *lines)) + "\n"


def ability(key, pool="FEAT", applied=None, category="FEAT", nature="NORMAL"):
    choice = "" if applied is None else f"|APPLIEDTO:{applied}"
    return f"ABILITY:{pool}|TYPE:{nature}|CATEGORY:{category}|KEY:{key}{choice}|TYPE:General|DESC:See [text]: it"


def owned(name, base="", mods="", quantity=1, more=""):
    mods = mods.replace("|", "&pipe;").replace("[", "&lbracket;").replace("]", "&rbracket;")
    custom = f"|CUSTOMIZATION:[BASEITEM:{base}|DATA:NAME={name}$EQMOD={mods}{more}]" if base else ""
    return f"EQUIPNAME:{name}|COST:12.5|QUANTITY:{quantity}.0{custom}"


def placed(where, name, path="0.1.1", quantity=1):
    return f"EQUIPSET:{where}|ID:{path}|VALUE:{name}|QUANTITY:{quantity}.0"


class Result:
    def __init__(self, text, table=None):
        table = table or empty_table()
        self.imported = read_any(table, text, "ilse.pcg", Wishes())
        self.table = table.after(self.imported.change)
        self.sheet = self.table.sheet(self.imported.creatures[0])
        self.creature = self.sheet.creature
        self.problems = problems(self.sheet)
        self.gear = [(holding.label, holding.use.value) for holding in self.sheet.inventory]

    def said(self, kind):
        return " ".join(remark.text for remark in self.imported.remarks if remark.kind == kind)


def imported(*lines, table=None, **head):
    return Result(pcg(*lines, **head), table)
