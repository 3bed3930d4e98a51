"""The Rules page, and the manual page that is made from the same declarations."""
