"""Sizes past which Muster refuses at once, naming the limit."""

FILE_BYTES = 20 * 1024 * 1024
FORMULA_CHARACTERS = 500
DICE_IN_A_ROLL = 1000
SIDES_OF_KEPT_DICE = 100  # in a roll such as 4d6kh3, whose exact mean is worked out face by face
CONTAINER_DEPTH = 16
LEVELS = 40
UNDO_STEPS = 1000
NUMBER = 1_000_000_000  # any typed count, score or amount; keeps sums inside SQLite's integers
