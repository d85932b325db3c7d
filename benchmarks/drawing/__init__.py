"""Screenshots of made-up Minesweepers: all that the screenshot reader is trained and tested on."""
