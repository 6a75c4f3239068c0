"""A `Guard` for each agent framework. Every module needs its own framework, and `planward` needs none.

An adapter may be given a `Guard` for its settings. Each run gets a copy of that, so runs share nothing.
"""
