"""The Campaign page, with a package for each of the tabs that `tabs.py` names."""
