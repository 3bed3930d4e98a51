"""The clock's forms, its list of what is due, and its notice."""
