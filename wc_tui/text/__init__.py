"""Words for people: translations, and how codes, rules and results are put."""
