"""Working by timing alone: things light up in turn, and a trigger takes the lit one."""
