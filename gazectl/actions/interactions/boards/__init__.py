"""Large tiles, described as data, and the ways to pick one."""
