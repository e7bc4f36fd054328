"""Charts, tables, pages and exports. Nothing here knows a question."""
