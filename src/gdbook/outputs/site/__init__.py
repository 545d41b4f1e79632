"""The web site: its pages, its links and its generated files."""
