"""The Calendar tab: a month at a time, the calendar itself, and downtime."""
