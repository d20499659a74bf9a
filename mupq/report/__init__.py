"""Tables from records, and the formats that they are written in."""
