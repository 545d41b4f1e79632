"""Running a page: its fences, its process and its cache. No state passes between pages."""
