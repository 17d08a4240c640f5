//! A level's rotations and reflections.

use onefile::sokoban::level::{Level, Point, Tile};

/// All eight, starting with the level as it is.
pub fn orientations(level: &Level) -> impl Iterator<Item = Level> + '_ {
    let (width, height) = (level.width(), level.height());
    (0..8).map(move |choice| {
        let [mirrors, flips, transposes] = [1, 2, 4].map(|bit| choice & bit != 0);
        let image = |Point { x, y }| {
            let x = if mirrors { width - 1 - x } else { x };
            let y = if flips { height - 1 - y } else { y };
            let (x, y) = if transposes { (y, x) } else { (x, y) };
            Point { x, y }
        };
        let new_width = if transposes { height } else { width };
        let mut tiles = vec![Tile::default(); width * height];
        for point in level.points() {
            let Point { x, y } = image(point);
            tiles[y * new_width + x] = level.tile(point);
        }
        Level::new(new_width, tiles, image(level.player()))
    })
}
