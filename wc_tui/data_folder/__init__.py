"""What the commands do with a data folder: opening its stores, finding games and standings, and naming operators."""
