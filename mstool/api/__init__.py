"""A module for each public function, which the commands call too. `player` and `steps` serve several."""
