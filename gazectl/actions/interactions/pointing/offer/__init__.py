"""A trigger only offers: the likeliest places are tied to markers, and a look at one confirms."""
