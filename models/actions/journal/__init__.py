"""The journal: notes, what their links reach, and finding them."""
