"""The Compendium page: every entry, the rules text beside it, and homebrew."""
