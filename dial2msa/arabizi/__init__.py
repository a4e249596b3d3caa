"""Reading Arabizi: dialect that is typed in Latin letters and digits."""
