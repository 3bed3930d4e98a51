"""The Nights tab: game nights, their recaps, and what has changed since each."""
