"""Word lists, put together from the packages that hold them."""
