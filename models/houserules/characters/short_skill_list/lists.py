"""The two lists: what each merges, and what it drops."""

from msgspec import Struct

from models.content.characters import Feat, Skill


class Merger(Struct, frozen=True):
    """A skill of the SRD that takes in others is the first of its own parts."""

    skill: Skill
    parts: tuple[str, ...]

    @property
    def is_new(self) -> bool:
        return self.skill.id not in self.parts


class Outline(Struct, frozen=True):
    mergers: tuple[Merger, ...]
    dropped: dict[str, str]  # skills and families, each with the skill whose ranks stand in for it, if one does
    feats: dict[str, Feat] = {}  # for skills among the dropped
    taught_with: dict[str, tuple[str, ...]] = {}  # a skill with no parts is a class skill where one of these was


EXTRA = Skill(
    name="Extra",
    trained_only=True,
    specialties=True,
    summary="Any trade, art or field of lore that you name. It can help a related check.",
)
OPEN_SKILLS = ("craft", "knowledge", "perform", "profession")

_STEALTH = Merger(
    Skill(name="Stealth", ability="dex", check_penalty=1, summary="Hide and Move Silently, against Perception."),
    ("hide", "move-silently"),
)
_PERCEPTION = Merger(
    Skill(name="Perception", ability="wis", secret=True, summary="Listen, Search and Spot."),
    ("listen", "search", "spot"),
)


def _acrobatics(uses: str, *parts: str) -> Merger:
    return Merger(
        Skill(name="Acrobatics", ability="dex", check_penalty=1, summary=f"{uses}. Tumbling needs ranks."), parts
    )


def _lore(name: str, summary: str) -> Merger:
    return Merger(Skill(name=name, trained_only=True, summary=summary), (f"knowledge-{name.lower()}",))


FIRST = Outline(
    (
        _acrobatics("Balance, Jump and Tumble", "balance", "jump", "tumble"),
        Merger(
            Skill(
                name="Spellcraft",
                trained_only=True,
                summary="Identify magic. Also Concentration, which needs no ranks.",
            ),
            ("spellcraft", "concentration"),
        ),
        Merger(
            Skill(name="Linguistics", summary="Forgery, and with ranks Decipher Script. Each rank is a language."),
            ("decipher-script", "forgery", "speak-language"),
        ),
        Merger(
            Skill(name="Diplomacy", ability="cha", summary="Win someone over, negotiate, and Gather Information."),
            ("diplomacy", "gather-information"),
        ),
        _STEALTH,
        _PERCEPTION,
        Merger(
            Skill(name="Disable Device", trained_only=True, summary="Disarm a trap, jam a mechanism, and Open Lock."),
            ("disable-device", "open-lock"),
        ),
    ),
    {"use-rope": ""},
)

SECOND = Outline(
    (
        _acrobatics("Balance, Escape Artist and Tumble", "balance", "escape-artist", "tumble"),
        Merger(
            Skill(name="Athletics", ability="str", check_penalty=1, summary="Climb, Jump and Swim."),
            ("climb", "jump", "swim"),
        ),
        _PERCEPTION,
        _STEALTH,
        Merger(
            Skill(
                name="Thievery",
                ability="dex",
                trained_only=True,
                check_penalty=1,
                summary="Disable Device, Open Lock and Sleight of Hand.",
            ),
            ("disable-device", "open-lock", "sleight-of-hand"),
        ),
        Merger(Skill(name="Endurance", ability="con", summary="Bear hardship. Its ranks serve for Concentration."), ()),
        Merger(Skill(name="Streetwise", ability="cha", summary="Gather Information."), ("gather-information",)),
        Merger(Skill(name="Insight", ability="wis", secret=True, summary="Sense Motive."), ("sense-motive",)),
        _lore("Arcana", "Lore of magic. Its ranks serve for Decipher Script, Spellcraft and Use Magic Device."),
        _lore("Religion", "Lore of gods, churches and undead."),
        _lore("Dungeoneering", "Lore of caves, aberrations and oozes."),
        Merger(
            Skill(name="Nature", ability="wis", summary="Survival, and with ranks Handle Animal and lore of the wild."),
            ("knowledge-nature", "survival", "handle-animal"),
        ),
    ),
    {
        **dict.fromkeys(("appraise", "craft", "perform", "profession", "use-rope", "ride", "speak-language"), ""),
        **dict.fromkeys(("decipher-script", "spellcraft", "use-magic-device"), "arcana"),
        **dict.fromkeys(("disguise", "forgery"), "bluff"),
        "concentration": "endurance",
    },
    {
        "ride": Feat(name="Ride", lists=("fighter",), summary="Make Ride checks as if with level + 3 ranks."),
        "speak-language": Feat(name="Language", chooses="text", summary="Speak and read one more language."),
    },
    {"endurance": ("concentration", "swim")},
)

LISTS = {"first": FIRST, "second": SECOND}
