"""Stat blocks, in and out. `reading` goes from text to blocks of fields, to figures, to a monster that shows them."""
