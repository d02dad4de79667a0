"""What the judge's scores claim about the corpus, and whether clinicians would claim it too."""
