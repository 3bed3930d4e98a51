"""Homebrew as a pack: one TOML file, to hand to another table or to edit."""
