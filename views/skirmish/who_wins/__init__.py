"""The dialog that asks who would win a battle."""
