"""The rule's settings, as a deed carries them."""

from msgspec import Struct

from models.houserules.rule import Settings, SettingSpec
from models.stats.size import Size

SIZES = (Size.MEDIUM, Size.LARGE, Size.HUGE, Size.GARGANTUAN, Size.COLOSSAL)

_BY_SIZE = (
    ("squares", "most squares", (1, 4, 9, 16), 1, 700),
    ("attacks", "attacks", (1, 2, 3, 4, 5), 0, 20),
    ("danger", "danger distance in feet", (5, 10, 15, 20, 25), 0, 200),
    ("hp", "bonus hit points", (20, 30, 40, 60, 80), 0, 1000),
)
SETTINGS = (
    SettingSpec("burn-die", "Sides of the die that a burning square takes each round", 6, least=1, most=20),
    *(
        SettingSpec(f"{size}-{key}", f"{size.title()}: {label}", default, least=least, most=most)
        for key, label, defaults, least, most in _BY_SIZE
        for size, default in zip(SIZES, defaults, strict=False)
    ),
)


class Terms(Struct, frozen=True):
    """Each tuple is by size, from Medium. A deed carries them, so that it is played again on the same terms."""

    squares: tuple[int, ...]
    attacks: tuple[int, ...]
    danger: tuple[int, ...]
    hp: tuple[int, ...]
    burn_die: int

    @classmethod
    def of(cls, settings: Settings) -> "Terms":
        def by_size(key: str) -> tuple[int, ...]:
            return tuple(int(settings[name]) for size in SIZES if (name := f"{size}-{key}") in settings)

        return cls(by_size("squares"), by_size("attacks"), by_size("danger"), by_size("hp"), int(settings["burn-die"]))
