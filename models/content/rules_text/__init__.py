"""A folder of rules in Markdown or HTML, which the user brings, as sections to search and read."""
