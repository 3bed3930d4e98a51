"""The Workshop page: making things, by the Craft skill and by magic."""
