"""One run of `conform`: which cases it sends, where they run, and how they are added up."""
