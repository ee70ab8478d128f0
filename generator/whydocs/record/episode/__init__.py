"""Episodes: the notes of one stretch of work, and the record that is committed at its end."""
