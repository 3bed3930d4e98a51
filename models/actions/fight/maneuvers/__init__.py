"""The SRD's special attacks, attacks of opportunity and mounted combat."""
