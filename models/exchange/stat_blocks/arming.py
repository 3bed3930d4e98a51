"""The weapons that a block's attacks are made with, made or natural."""

import re

from msgspec.structs import replace

from models.content.entry import ExtraDice, NaturalWeapon
from models.content.items import Design, ItemKind, Use, Weapon
from models.core.dice import parse_dice
from models.core.names import slug
from models.core.words import capitalized
from models.creature.attacks import Attack
from models.creature.printed import SOURCE
from models.creature.sources import UNARMED
from models.exchange.stat_blocks.draft import Draft
from models.exchange.stat_blocks.dressing import gear_of, named_item, possess, wear
from models.exchange.stat_blocks.strikes import Strike, read_routines, singular
from models.stats.abilities import ability_modifier
from models.stats.modifier import BonusType, Modifier
from models.stats.size import resized

_USUAL_RANGE = 30
_OF_THE_BODY = re.compile(r"\b(?:bite|claw|slam|gore|sting|talon|tentacle|horn|spike|ram|rock|web|touch|ray|chain)s?$")
_ENERGY_RIDER = re.compile(r"(\d{1,2})(d[1-9]\d?)? (acid|cold|electricity|fire|sonic)")


def arm(draft: Draft) -> None:
    """The first full attack with a made weapon is the one in its hands."""
    routines = read_routines(draft.block)
    designs = {id(strike): _weapon(draft, strike) for routine in routines for strike in routine}
    armed = [routine for routine in routines if any(designs[id(strike)] for strike in routine)]
    held = next((routine for routine in armed if routine[0].kind == "melee"), armed[0] if armed else None)
    if held and designs[id(first := held[0])] and first.count > 1:  # "2 daggers": one is in the main hand
        held.insert(1, replace(first, count=first.count - 1, dice=""))
        designs[id(held[1])], first.count = designs[id(first)], 1
    for number, routine in enumerate(routines):
        made = [strike for strike in routine if designs[id(strike)]]
        for strike in routine:
            if design := designs[id(strike)]:
                _take_up(draft, strike, design, made if routine is held else [])
            elif strike.name.startswith(("unarmed", "flurry")):
                strike.arm = UNARMED if strike.name.startswith("unarmed") else ""
            else:
                _grow(draft, strike, routine, number, beside=bool(made) and routine[0] in made)
            if not strike.arm:
                draft.block.notes.append(("Other attack", strike.text))
    draft.strikes = [strike for routine in routines for strike in routine if strike.arm]
    if held and routines[0] is not held and not designs[id(routines[0][0])]:
        draft.tag("natural-weapons-first")
    if not routines:
        draft.tag("no-unarmed-strike")


def _weapon(draft: Draft, strike: Strike) -> Design | None:
    """None for a natural weapon. One that has iterative attacks is a made one, whether Muster knows it or not."""
    if strike.name.startswith(("unarmed", "flurry")) or not strike.bonuses:
        return None
    found = None if _OF_THE_BODY.fullmatch(strike.name) else named_item(draft, strike.name.removesuffix(" bash"))
    if found and (known := gear_of(draft, found[0]).weapon):
        is_limb = strike.count > 1 and strike.kind == "melee" and known.effort == "two-handed"
        return None if is_limb else found[0]
    if len(set(strike.bonuses)) < 2 or not strike.dice or found:
        return None
    dice, ranged = resized(parse_dice(strike.dice), -draft.figures.size.steps), strike.kind == "ranged"
    weapon = Weapon(
        damage=str(dice), threat=strike.threat, multiplier=strike.multiplier, traits=("touch",) * strike.touch
    )
    weapon = replace(weapon, delivery="thrown", range=strike.range or _USUAL_RANGE) if ranged else weapon
    draft.block.say("unknown", f'"{strike.name}" is no weapon that Muster has; it is added with its printed damage.')
    return Design(item=draft.lookup.invent(ItemKind, capitalized(strike.name), weapon=weapon, category="weapon").id)


def _take_up(draft: Draft, strike: Strike, design: Design, in_hand: list[Strike]) -> None:
    gear = gear_of(draft, design)
    strike.arm, use = gear.ordinary.id, Use.CARRIED
    shielded = any(had.use is Use.OFF_HAND for had in draft.monster.gear)
    if in_hand and strike is in_hand[0] and gear.weapon:
        strength = ability_modifier(draft.figures.scores["str"])
        mighty = strength > 1 and strike.bonus - gear.enhancement == strength * 3 // 2 and gear.weapon.effort != "light"
        both = gear.weapon.effort == "two-handed" or (mighty and not shielded and len(in_hand) == 1)
        use = Use.BOTH_HANDS if both and not (shielded and strike.kind == "ranged") else Use.MAIN_HAND
    elif len(in_hand) > 1 and strike is in_hand[1]:
        use, strike.beside = Use.OFF_HAND, True
        strike.count = max(strike.count, strike.bonuses.count(strike.bonuses[0]))
        if gear.weapon and gear.weapon.other_end:
            return
    if gear.armor:
        draft.tag("shield-bash")
        wear(draft, design)
        return
    possess(draft, design, use, 1 if use is Use.MAIN_HAND else strike.count)
    draft.tag(f"proficient:{strike.arm}", *["many-armed"] * (strike.count > 1 and use is not Use.CARRIED))


def _grow(draft: Draft, strike: Strike, routine: list[Strike], number: int, beside: bool) -> None:
    if any(other.arm == slug(strike.name) and other.kind == strike.kind for other in routine):
        strike.name = f"other {strike.name}"  # as a chimera has two unlike bites
    strike.arm, strike.beside, strike.routine = slug(strike.name), beside, number
    own = [weapon for weapon in draft.monster.attacks if singular(slug(weapon.name)) == singular(strike.arm)]
    if beside and any(weapon.with_weapon for weapon in own):
        return
    lent = next((w for w in (draft.kin.attacks if draft.kin else ()) if slug(w.name) == strike.arm), None)
    reach = (strike.range or (lent.range if lent else 0)) * (strike.kind == "ranged")
    if strike.kind == "ranged" and not reach:
        draft.block.say("assumed", f"no range is given for its {strike.name}, so it is {_USUAL_RANGE} ft.")
    weapon = NaturalWeapon(
        name=capitalized(strike.name),
        damage=strike.dice,
        count=max(strike.count, strike.bonuses.count(strike.bonuses[0]) if strike.bonuses else 1),
        secondary=beside or strike.bonuses[:1] < routine[0].bonuses[:1],
        threat=strike.threat,
        multiplier=strike.multiplier,
        range=reach or _USUAL_RANGE * (strike.kind == "ranged"),
        touch=strike.touch,
        plus=lent.plus if lent and lent.plus and strike.plus[:1] == lent.plus[:1] == "(" else strike.plus,
        types=lent.types if lent else (),
        harmless=bool(re.match(r"\((?:str|dex|con|int|wis|cha)", strike.plus)),
        with_weapon=beside,
        routine=number,
    )
    draft.add("attacks", weapon)


def attack_for(strike: Strike, attacks: tuple[Attack, ...]) -> Attack | None:
    alike = [attack for attack in attacks if attack.key == f"{strike.kind}.{strike.arm}"]
    return min(
        alike, key=lambda a: (a.wielding.accompanies != strike.beside, _routine(a) != strike.routine), default=None
    )


def _routine(attack: Attack) -> int | None:
    natural = attack.wielding.arm.natural
    return natural.routine if natural else None


def fit_attacks(draft: Draft) -> None:
    """Settle what a block leaves unsaid: which weapons are secondary, their share of Str, and their own dice."""
    for step in (_fit_role, _fit_pair, _fit_dice, _fit_damage):
        attacks, done = draft.sheet.attacks, set()
        for strike in draft.strikes:
            attack = attack_for(strike, attacks)
            if attack and (which := (attack.key, attack.wielding.accompanies, _routine(attack))) not in done:
                done.add(which)
                step(draft, strike, attack)


def _reshape(draft: Draft, attack: Attack, **fields: object) -> None:
    natural = attack.wielding.arm.natural
    named = [natural and (w.name, w.routine) == (natural.name, natural.routine) for w in draft.monster.attacks]
    changed = (replace(w, **fields) if same else w for w, same in zip(draft.monster.attacks, named, strict=True))
    draft.set(attacks=tuple(changed))


def _fit_role(draft: Draft, strike: Strike, attack: Attack) -> None:
    natural = attack.wielding.arm.natural
    if natural and strike.bonuses and not strike.beside:
        short = strike.bonuses[0] - attack.to_hit.total
        # Secondary with Multiattack is 2 less, which is sure only if another routine has the weapon at its full bonus.
        has_full = any(other.arm == strike.arm and attack.to_hit.total in other.bonuses for other in draft.strikes)
        if short in ((2, 5) if natural.secondary else (-2, -5) if has_full else (-5,)):
            _reshape(draft, attack, secondary=not natural.secondary)


def _fit_dice(draft: Draft, strike: Strike, attack: Attack) -> None:
    """A feat may have made the printed dice larger, or the weapon may be of another size."""
    if not strike.dice or not attack.dice or attack.dice == (dice := parse_dice(strike.dice)):
        return
    if attack.wielding.arm.natural and resized(smaller := resized(dice, -1), 1) == dice:
        _reshape(draft, attack, damage=str(smaller))
        return
    listed = parse_dice(attack.wielding.weapon.damage)
    steps = {resized(listed, step): step for step in sorted(range(-4, 7), key=abs, reverse=True)}
    if dice in steps and attack.dice in steps:
        more = steps[dice] - steps[attack.dice]
        draft.add("modifiers", Modifier("damage_steps", BonusType.UNTYPED, more, when=f"weapon:{strike.arm}"))


def _fit_pair(draft: Draft, strike: Strike, attack: Attack) -> None:
    """What it gains or loses only with two weapons, as an ettin does, must not reach one weapon alone."""
    if not attack.wielding.paired or not strike.bonuses:
        return
    short = strike.bonuses[0] - attack.to_hit.total
    again = [
        s for s in draft.strikes if s is not strike and (s.arm, s.kind, s.beside) == (strike.arm, strike.kind, False)
    ]
    alone = [other for other in draft.sheet.attacks if other.key == attack.key and not other.wielding.paired]
    stands = short >= 2
    if again and again[0].bonuses and alone:  # both are printed, so any gap between them is the pair's own
        short -= again[0].bonuses[0] - alone[0].to_hit.total
        stands = short != 0
    if not strike.beside and stands:
        draft.add("modifiers", Modifier("attack", BonusType.PRINTED, short, when="grip:two-weapon", source=SOURCE))
        draft.block.say("differs", f"with two weapons it attacks at {short:+} to what its parts give; that stands.")
    elif strike.beside and (more := len(set(strike.bonuses)) - len(set(attack.bonuses))) > 0:
        draft.add("modifiers", Modifier("off_hand_attacks", BonusType.UNTYPED, more))


def _fit_damage(draft: Draft, strike: Strike, attack: Attack) -> None:
    only = f"weapon:{strike.arm}"
    if not attack.wielding.arm.natural:
        for count, die, energy in _ENERGY_RIDER.findall(strike.plus):
            if all(extra.label != energy for extra in attack.extra):
                draft.add("dice", ExtraDice(count + (die or "d1"), energy, when=only))
        if rest := _ENERGY_RIDER.sub("", strike.plus).removeprefix(" and ").strip():
            draft.block.notes.append((capitalized(strike.name), f"Plus {rest}."))
        return
    if attack.threat_width.total == 2 * (width := 21 - strike.threat) and not width % 2:  # Improved Critical
        _reshape(draft, attack, threat=21 - width // 2)
    strength = draft.sheet.modifier("str")
    wanted = strike.bonus - attack.damage_bonus.total + attack.damage_bonus.by_type().get(BonusType.ABILITY, 0)
    if strike.dice and strike.bonus != attack.damage_bonus.total:
        shares = (n for n in (2, 1, 3) if strength * n // 2 == wanted)
        _reshape(draft, attack, strength=0 if not wanted else next(shares, None))
