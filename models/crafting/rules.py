"""What a house rule can change about making things."""

from msgspec import Struct


class CraftingRules(Struct, frozen=True):
    pass
