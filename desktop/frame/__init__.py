"""The parts of the main window: what surrounds the pages, its menus, and what it remembers."""
