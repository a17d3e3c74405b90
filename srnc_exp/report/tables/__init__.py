"""From runs and plans to a table's cells, tests and wording."""
