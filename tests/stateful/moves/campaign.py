"""The journal, the roster, game nights, experience, money and treasure, the calendar and downtime."""

from models.actions import calendars, campaign_info, experience, ledger
from models.actions.downtime import passing, plans
from models.actions.journal import notes
from models.actions.journal.links import Draft
from models.actions.nights import nights, roster
from models.actions.treasure import identifying, splitting, stash
from models.campaign.chronicle import GameNight, Note, Player
from models.campaign.nights.recap import recap_of
from models.campaign.roster import STASH, party
from models.core.blob import Blob
from models.core.clock import DAY
from models.gear.item import Item
from models.treasure.hoard import roll_hoard


def add_a_note(user):
    user.do(notes.add_note, user.name())


def write_in_a_note(user):
    note, picture = user.record(Note), Blob.of(user.chance.randbytes(40), "picture")
    text = f"We met [[{user.name()}]] and [[{user.creature().name}]]. ![map]({picture.id})"
    user.do(notes.write_note, note, Draft(text), [picture])
    written = user.campaign.get(Note, note.id)
    assert user.table.blob(written.body) == text.encode()
    assert user.table.blob(picture.id) == picture.data
    assert written.body in user.table.archive.search("met")


def edit_or_remove_a_note(user):
    note = user.record(Note)
    edits = (notes.rename_note, user.name()), (notes.tag_note, user.name()), (notes.hide_note, not note.hidden)
    action, *arguments = user.one([*edits, (notes.remove_note,)])
    user.do(action, note.id, *arguments)


def seat_or_lose_a_player(user):
    if user.maybe(0.3):
        user.do(roster.remove_player, user.record(Player).id)
    else:
        user.do(roster.add_player, user.name())
        user.do(roster.set_player, user.hero().id, user.record(Player).id)


def retire_or_bring_back(user):
    user.do(roster.set_standing, user.hero().id, user.one(["active", "retired", "dead"]))


def follow_a_leader(user):
    user.do(roster.follow, user.creature().id, user.creature().id, user.one(["cohort", "mount", "follower"]))


def begin_a_night(user):
    players = [player.id for player in user.campaign.all(Player) if user.maybe()]
    user.do(nights.begin_night, f"2031-0{user.number(1, 9)}-14", user.name(), players)


def recap_or_remove_a_night(user):
    night = user.record(GameNight)
    if user.maybe(0.3):
        user.do(nights.remove_night, night.id)
    else:
        user.do(nights.write_recap, night.id, f"{recap_of(user.table, night)}\n\nAnd so to bed.")


def award_experience(user):
    hero, points = user.hero(), user.number(1, 5000)
    user.do(experience.award_xp, {hero.id: points}, user.name())
    assert user.table.creature(hero.id).xp >= hero.xp


def share_experience(user):
    heroes = user.some(party(user.campaign))
    user.do(ledger.share_xp, [hero.id for hero in heroes], 600, penalized=False)
    assert all(user.table.creature(hero.id).xp == hero.xp + 600 // len(heroes) for hero in heroes)


def pay(user):
    who, copper = user.hero().id, user.one([user.number(1, 5000), 10**9])
    purse = user.purse(who)
    user.do(ledger.pay, who, copper, user.name())
    assert user.purse(who) == purse - copper


def share_coins(user):
    coins, total = user.coins(), user.all_coins()
    user.do(ledger.share_coins, [hero.id for hero in user.some(party(user.campaign))], coins)
    assert user.all_coins() == total + coins.value


def stash_a_hoard(user):
    hoard, total = roll_hoard(user.number(1, 12), user.table.rulebook.outfitter, user.chance), user.all_coins()
    user.do(stash.stash_loot, hoard.coins, stash.as_found(user.table, hoard.treasures, user.maybe()))
    assert user.all_coins() == total + hoard.coins.value


def sell_from_the_stash(user):
    user.do(stash.sell_items, [item.id for item in user.some(user.campaign.where(Item, "holder", STASH))])


def hide_or_reveal_an_item(user):
    user.do(
        user.one([identifying.hide_all, identifying.reveal_all]), [user.one([user.stashed(), user.holding().item]).id]
    )


def split_the_stash(user):
    shares = {hero.id: user.number(1, 2) for hero in user.some(party(user.campaign), 4)}
    claims = {holding.item.id: user.one(shares) for holding in splitting.claimable(user.table) if user.maybe(0.3)}
    total, count = user.all_coins(), user.all_items()
    user.do(splitting.split_stash, splitting.Terms(shares, claims, user.maybe(), user.maybe(), user.maybe()))
    assert (user.all_coins(), user.all_items()) == (total, count)


def change_the_calendar(user):
    now = user.campaign.now
    user.do(calendars.set_calendar, user.one([None, *calendars.PRESETS.values()]))
    assert user.campaign.now == now


def take_downtime(user):
    who, days, now = user.one(plans.planners(user.campaign)).id, user.number(1, 8), user.campaign.now
    work = user.one(["", *plans.works(user.table.sheet(who))])
    user.do(plans.set_plan, who, in_bed=not work and user.maybe(), work=work, upkeep=user.one([0, 500]))
    user.do(passing.downtime, days)
    assert now < user.campaign.now <= now + days * DAY  # a deadline may cut it short


def rename_the_campaign(user):
    user.do(campaign_info.rename_campaign, user.name())
