"""Who is in control: the gate, and what it watches."""
