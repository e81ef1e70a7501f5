"""Put things into words for people: translations, and the wording of codes, rules and results."""
