"""A book's finished pages, typeset as a PDF by Typst.

    finished page → tree of HTML → calls of Typst functions → layout template → PDF

Start at `book.book_pdf`, which takes a whole book through those steps. `handouts.py` does the same
for a reference sheet or cards, and `print_shop.py` for a book that is to be bound. The `pdf`
command enters at `choosing.py`, and a site's build at `downloads.py`.

    content/      which pages are printed, in what order, as trees of HTML
    writing/      those trees as Typst code, made with `typst_code.py`
    typesetting/  filling in a layout from `templates/print`, and running Typst
"""
