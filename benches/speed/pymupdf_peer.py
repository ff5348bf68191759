"""The peer for --reports-peer: PyMuPDF's plain text of each PDF named, without Python's start-up."""

import json
import sys
import time

import pymupdf

start, pages = time.perf_counter(), 0
for path in sys.argv[1:]:
    with pymupdf.open(path) as document:
        pages += len([page.get_text() for page in document])
print(json.dumps({"seconds": time.perf_counter() - start, "pages": pages}))
