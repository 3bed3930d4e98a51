"""The XP tab: who has how much, who may level, awards, and what the house rules add."""
