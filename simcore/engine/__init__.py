"""What all games share: records, random streams, the game contract and the compiler."""
