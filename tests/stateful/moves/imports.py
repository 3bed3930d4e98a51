"""Importing what this very campaign exports, and what is no import at all."""

from models.actions.creatures import edit_creature
from models.campaign.roster import regulars
from models.core.errors import MusterError
from models.exchange.exports import EXPORTS
from models.exchange.importing.batch import read_batch
from models.exchange.importing.imported import Wishes
from models.store.campaign_file import read_campaign


def _imported(table, wishes, *texts):
    """As the preview does: all of them, or none."""
    batch = read_batch(table, [(text, wishes) for text in texts], read_campaign)
    if batch.failed:
        raise MusterError(batch.failed[0].error)
    return batch.change


def _exported(user, kind, who):
    return EXPORTS[kind].text(user.table, [who])


def import_a_character_again(user):
    creature = user.one(regulars(user.campaign))
    text, before = _exported(user, "toml", creature.id), len(regulars(user.campaign))
    assert not read_batch(user.table, [(text, Wishes(update=False))], read_campaign).failed
    user.do(_imported, Wishes(update=False), text)
    assert len(regulars(user.campaign)) > before


def update_a_character(user):
    creature = user.one(regulars(user.campaign))
    text = _exported(user, "toml", creature.id)
    user.do(edit_creature, creature.id, "notes", notes=f"{creature.notes} Since changed.")
    user.do(_imported, Wishes(), text)


def import_a_stat_block(user):
    user.do(_imported, Wishes(), _exported(user, user.one(["text", "markdown"]), user.one(regulars(user.campaign)).id))


def import_loot(user):
    count = user.all_items()
    texts = ["Item,Quantity\nlongsword,2\ntorch,3\n", *(["\x00?"] if user.maybe(0.3) else [])]
    user.do(_imported, Wishes(holder=user.one(["", user.hero().id])), *texts)
    assert user.all_items() == count + 5
