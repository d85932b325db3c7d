"""What a player can see goes in; proofs (`ladder`) and exact odds (`odds`) come out."""
