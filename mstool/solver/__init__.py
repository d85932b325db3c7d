"""The solver: from what a player can see, it works out proofs (`ladder`) and exact odds (`odds`)."""
