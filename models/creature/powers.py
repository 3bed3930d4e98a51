"""Whether a feature is extraordinary or magical, which decides what another form keeps and gains."""

from models.content.entry import Benefits


def is_supernatural(feature: Benefits) -> bool:
    return "supernatural" in feature.tags


def is_magical(feature: Benefits) -> bool:
    return is_supernatural(feature) or "spell-like" in feature.tags
