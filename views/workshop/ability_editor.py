"""The row of controls in which one ability of a custom item is put together."""

from PySide6.QtWidgets import QComboBox, QWidget

from models.content.library import Library
from models.core.errors import MusterError
from models.crafting.estimates import (
    ACTIVATIONS,
    BONUSES,
    LEAST_RESISTANCE,
    Ability,
    Bonus,
    BonusSpell,
    Resistance,
    SpellEffect,
)
from models.stats.abilities import ABILITIES
from views.widgets.controls import STRETCH, combo_box, row, spin_box

_SPELL, _RESISTANCE, _BONUS_SPELL = "spell", "spell-resistance", "bonus-spell"
_OTHERS = (("Spell effect", _SPELL), ("Spell resistance", _RESISTANCE), ("Bonus spell", _BONUS_SPELL))
_VALUES = {_RESISTANCE: ("", LEAST_RESISTANCE, 50), _BONUS_SPELL: ("Level ", 1, 9)}  # prefix, least, most


class AbilityEditor(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.kind = combo_box("Kind of ability", [*((kind.name, key) for key, kind in BONUSES.items()), *_OTHERS])
        self.score = combo_box("Ability score", ((name, key) for key, name in ABILITIES.items()))
        self.skill = combo_box("Skill", ((skill.name, skill.id) for skill in library.skills if skill.ability))
        self.spell = combo_box("Spell", ((spell.name, spell.id) for spell in library.spells))
        self.spell.setEditable(True)
        self.spell.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.activation = combo_box("Activation", ((each.name, key) for key, each in ACTIVATIONS.items()))
        self.value = spin_box("Amount", 1, 30, 1)
        self.caster_level, self.per_day = spin_box("Caster level", 0, 20), spin_box("Uses a day", 0, 5)
        self.caster_level.setPrefix("CL ")
        self.caster_level.setSpecialValueText("Least CL")
        self.per_day.setSuffix(" a day")
        self.per_day.setSpecialValueText("At will")
        wide = ((box, 9) for box in (self.kind, self.score, self.skill, self.spell, self.activation))
        self.setLayout(row(*wide, self.value, self.caster_level, self.per_day, STRETCH))
        self.kind.currentIndexChanged.connect(self._show)
        self.activation.currentIndexChanged.connect(self._show)
        self._show()

    def _show(self) -> None:
        kind = self.kind.currentData()
        self.score.setVisible(kind == "ability")
        self.skill.setVisible(kind == "skill")
        self.value.setVisible(kind != _SPELL)
        for control in (self.spell, self.activation, self.caster_level):
            control.setVisible(kind == _SPELL)
        self.per_day.setVisible(kind == _SPELL and self.activation.currentData() in ("command", "use"))
        prefix, least, most = _VALUES.get(kind, ("+", 1, 30))
        self.value.setPrefix(prefix)
        self.value.setRange(least, most)

    def ability(self) -> Ability:
        for box in (self.value, self.caster_level, self.per_day):
            box.interpretText()
        kind, value = self.kind.currentData(), self.value.value()
        if kind == _SPELL:
            if not self.spell.currentText().strip():
                raise MusterError("choose a spell")
            spell = self._library.spells.find(self.spell.currentText())
            per_day = 0 if self.per_day.isHidden() else self.per_day.value()
            return SpellEffect(spell.id, self.activation.currentData(), self.caster_level.value(), per_day)
        if kind in BONUSES:
            choices = {"ability": self.score.currentData(), "skill": self.skill.currentData()}
            return Bonus(kind, value, choices.get(kind, ""))
        return Resistance(value) if kind == _RESISTANCE else BonusSpell(value)
