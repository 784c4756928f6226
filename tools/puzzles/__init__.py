"""Mining and checking the puzzles that the package ships."""
