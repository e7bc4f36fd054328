"""Ways of playing that several questions share: duels, forks of traits, and surveys of prices."""
