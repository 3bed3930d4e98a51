"""The load calculator: who carries what, and what it costs them."""
