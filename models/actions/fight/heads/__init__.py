"""Heads that can be severed, and that grow back doubled. SRD, "Hydra"."""
