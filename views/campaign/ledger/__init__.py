"""The Ledger tab: who has what money, and the forms that move it."""
