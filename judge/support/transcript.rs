//! The exact text that `pushbox` must print for a route, written apart from the program.

use onefile::sokoban::level::{Level, Point};
use onefile::sokoban::route::{count_pushes, spell, Move};

/// One level's part of the output. The route must be legal.
pub fn transcript(level: &Level, route: Option<&[Move]>) -> String {
    let has_box = |&point: &Point| level.tile(point).has_box;
    let mut boxes: Vec<Point> = level.points().filter(has_box).collect();
    let (width, height) = (level.width(), level.height());
    let mut text = format!("{} boxes in a {width} * {height} room\n", boxes.len());
    let Some(route) = route else {
        return text + "No solution\n";
    };
    let mut position = level.clone();
    text += &picture(&position, &boxes);
    for step in route {
        position.play(step.direction).expect("the route is legal");
        for place in &mut boxes {
            if *place == position.player() {
                *place = position.neighbour(*place, step.direction).unwrap();
            }
        }
        text += &picture(&position, &boxes);
    }
    let (moves, pushes) = (route.len(), count_pushes(route));
    text + &format!("{moves} moves, {pushes} pushes: {}\n", spell(route))
}

fn picture(position: &Level, boxes: &[Point]) -> String {
    let spelled = |point: &Point| format!("{} {}", point.x, point.y);
    let mut words = vec![spelled(&position.player()), "|".to_owned()];
    words.extend(boxes.iter().map(spelled));
    format!("{}\n{position}", words.join(" "))
}
