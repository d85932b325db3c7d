"""What a player can see goes in; proofs, odds and a move come out."""
