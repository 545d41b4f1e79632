"""The forms that the book takes: the site, notebooks, a PDF and homework."""
