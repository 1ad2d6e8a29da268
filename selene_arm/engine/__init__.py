"""The compiled miner for real data. `jobs` is its door, and `loading` says when it is worth opening.

`encoding` numbers the items, `search` finds the frequent itemsets with the help of `projection`, `bitmaps`
and `merging`, and `ordering` sorts them into an `ItemsetTree`.
"""
