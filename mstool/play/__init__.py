"""The modes (game, playback, drill, puzzle and editor) and the data folder, apart from any front end."""
