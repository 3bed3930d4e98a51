"""Whose ideas the rules are."""

ALEXANDER = "Justin Alexander"
STINSON = "M. Ludwig Stinson"
WILL = "the will-gamedesign blog"
NUTSHELL = "the Nutshell design notes"
PLAYTEST = "public proposals from the Next playtest, for the fifth edition"
