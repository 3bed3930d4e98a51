"""Reading the character files (.pcg) of PCGen."""
