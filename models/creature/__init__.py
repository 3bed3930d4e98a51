"""A character or monster, and its computed sheet.

Begin with `creature`, which is what is stored, and `sheet`, which is all that follows from it. The rest are by topic:

- how a number comes about: `gathering`, `sources`, `gear_sources`, `tags`, `modifiers`, `numbers`, `rules`
- the numbers: `abilities`, `armor_class`, `movement`, `pools`, `progression`, `skills`, `skill_list`
- the body: `body`, `shape`, `growth`, `templating`, `bonds`, `forms`, `open_forms`, `melding`, `reshaped`
- attacks: `arms`, `wielding`, `routine`, `attacks`, `attack_lines`, `attack_table`, `attack_odds`, `blow`, `extra_dice`
- magic: `spellcasting`, `repertoire`, `spell_access`, `preparing`, `metamagic`, `spell_list`, `spell_items`,
  `spell_like`, `suppression`, `wards`
- monsters as printed: `stock`, `printed`, `challenge`
- what it may do, and what is amiss: `prerequisites`, `proficiency`, `qualifying`, `warnings`
"""
