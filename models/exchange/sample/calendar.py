"""The sample's calendar, and what is coming."""

from models.actions.calendars import PRESETS, set_calendar
from models.actions.deadlines import set_deadline
from models.actions.downtime.plans import CARE, LIFESTYLES, set_plan
from models.campaign.roster import party
from models.core.clock import DAY, HOUR
from models.exchange.sample.story import Story


def keep_a_calendar(story: Story) -> None:
    story.do(set_calendar, PRESETS["The farmer's year"])
    story.do(set_deadline, "The baron's relief is due", 25 * DAY + 12 * HOUR)
    story.do(set_deadline, "The grain barge", 16 * DAY + 9 * HOUR, stops=False, repeats="week")
    for creature in party(story.table.campaign):
        story.do(set_plan, creature.id, upkeep=LIFESTYLES["common"])
    story.do(set_plan, story.who("Dagna"), work=CARE)
