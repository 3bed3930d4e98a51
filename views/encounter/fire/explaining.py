"""What the side panel says of a square, with the creature and the fire that are in it."""

from models.campaign.table import Table
from models.houserules.hazards.fire import telling
from models.houserules.hazards.fire.site import Spot, spot_name
from views.encounter.fire.grid import drawing_of
from views.explanation import Explanation, Section


def explain_square(encounter_id: str, spot: Spot, table: Table) -> Explanation:
    scene = drawing_of(table, encounter_id).scene
    paragraphs, numbers = ["\n".join(telling.square_lines(scene, spot))], telling.Numbers()
    for token in (token for token in scene.tokens if spot in token.spots):
        lines, saves = telling.outlook(scene, token)
        paragraphs.append("\n".join((f"{table.creature(token.creature).name} is here.", *lines)))
        numbers += saves
    for fire in (fire for fire in scene.fires if spot in fire.blaze.spots):
        paragraphs.append(f"{scene.name(fire.blaze)}: {telling.fire_text(scene, fire)}")
        numbers += telling.fire_numbers(fire)
    sections = tuple(Section(found, heading) for heading, found in numbers)
    return Explanation(f"Square {spot_name(spot)}", "", sections, "\n\n".join(paragraphs))
