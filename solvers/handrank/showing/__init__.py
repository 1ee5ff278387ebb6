"""This folder turns a result into text, HTML, JSON or CSV.

A result is shown in two ways. For people, its `View` yields *blocks*: headings, paragraphs, columns
and grids, with no markup. For programs, the result is a *record* whose fields are its JSON, and
which can be flattened to a *sheet* of rows. So a new result needs no code in any format, and a new
format needs no code in any result.

Read `blocks.py` first, and then `results.py`, whose `lines_of` chooses among the formats:

    text.py             blocks, for a terminal
    html.py             blocks, for a web page or a notebook; `page.css` has the styles
    json.py             a record from `records.py`
    csv.py              a sheet from `records.py`
    frame.py            a sheet, for pandas

`grids.py` makes the blocks for the grids of starting hands and of cards, which several views share.
On a page, `pictures.py` draws those, in the colours of `colours.py`, and `svg.py` draws the graphs.
`markup.py` has the pieces of HTML that they all use.
"""
