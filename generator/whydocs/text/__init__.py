"""Words, stems, sentences, rarity and dates: one of each, for every caller."""
