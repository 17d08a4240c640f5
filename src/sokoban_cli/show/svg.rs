//! A route as an SVG that animates itself (SMIL), so it also plays in an `<img>` and a README.
//!
//! One unit is one cell. Each piece has a list of key frames, and the viewer slides it between
//! them. A straight run needs only its two ends, which keeps the file small.

use std::time::Duration;

use onefile::sokoban::level::{Level, Point};
use onefile::sokoban::route::{Direction, Move};

use crate::cli::markup;

/// Browsers crawl on more key frames than this many moves make.
const MAX_MOVES: usize = 100_000;
const CELL_PIXELS: usize = 40;
const MAX_PIXELS: usize = 1024;
const REST_BEFORE_SECONDS: f64 = 0.8;
const REST_AFTER_SECONDS: f64 = 1.6;

const WALL: &str = "#56627a";
const FLOOR: &str = "#f1ead9";
const GOAL: &str = "#d9534f";
const BOX: &str = "#e3a23c";
const BOX_ON_GOAL: &str = "#4fae6b";

/// The pieces' shapes. A box takes its colour from where it is used.
const SHAPES: &str = r##"<defs>
<pattern id="joints" width="1" height="1" patternUnits="userSpaceOnUse"><path d="M0 0h1v1H0z" fill="none" stroke="#000" stroke-opacity=".14" stroke-width=".04"/></pattern>
<g id="box"><rect x=".08" y=".08" width=".84" height=".84" rx=".1"/><path d="M.22.22h.56v.56H.22zl.56.56m0-.56l-.56.56" fill="none" stroke="#000" stroke-opacity=".3" stroke-width=".05" stroke-linejoin="round"/></g>
<g id="player"><circle cx=".5" cy=".5" r=".38" fill="#2f7de1"/><circle cx=".38" cy=".43" r=".06" fill="#fff"/><circle cx=".62" cy=".43" r=".06" fill="#fff"/><path d="M.35.6q.15.14.3 0" fill="none" stroke="#fff" stroke-width=".05" stroke-linecap="round"/></g>
</defs>
"##;

/// Where a piece is after each number of moves at which it starts, turns or stops.
struct Track {
    key_frames: Vec<(usize, Point)>,
    last_direction: Option<Direction>,
}

struct Timeline {
    moves: usize,
    step_seconds: f64,
}

/// Whether `draw` made this text. An editor of pictures would have rewritten its shapes.
pub fn is_ours(text: &str) -> bool {
    let text = text.replace('\r', "");
    text.starts_with("<svg ") && text.contains(SHAPES) && text.ends_with("</svg>\n")
}

/// Draws the level, and animates the route, which must be legal, in a loop.
pub fn draw(level: &Level, route: &[Move], title: &str, step: Duration) -> Result<String, String> {
    if route.len() > MAX_MOVES {
        return Err(format!("an SVG holds at most {MAX_MOVES} moves"));
    }
    let (width, height) = (level.width(), level.height());
    let cell = CELL_PIXELS.min(MAX_PIXELS / width.max(height));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n{SHAPES}{}",
        width * cell,
        height * cell,
        markup::escape(title),
        room(level),
    );
    let timeline = Timeline {
        moves: route.len(),
        step_seconds: step.as_secs_f64(),
    };
    let (player, boxes) = tracks(level, route);
    for track in &boxes {
        let color = |point| {
            if level.tile(point).goal {
                BOX_ON_GOAL
            } else {
                BOX
            }
        };
        let start = track.key_frames[0].1;
        let fill = r#"animate attributeName="fill" calcMode="discrete""#;
        svg += &format!(
            "<use href=\"#box\" fill=\"{}\" transform=\"translate({})\">{}{}</use>\n",
            color(start),
            place(start),
            timeline.slide(track),
            timeline.animate(fill, track, |point| color(point).to_owned()),
        );
    }
    let (start, slide) = (place(level.player()), timeline.slide(&player));
    svg += &format!("<use href=\"#player\" transform=\"translate({start})\">{slide}</use>\n");
    Ok(svg + "</svg>\n")
}

/// Walls, floor and goals. What lies outside the walls stays transparent.
fn room(level: &Level) -> String {
    let inside = inside(level);
    let is_wall = |point: Point| level.tile(point).wall;
    let walls = outline(level, is_wall);
    let floor = outline(level, |point| inside[point.y][point.x]);
    let goals = level.points().filter(|&point| level.tile(point).goal);
    let dots: String = goals
        .flat_map(|Point { x, y }| ["M".into(), format!("{x}.5 {y}.5h0")])
        .collect();
    format!(
        "<path d=\"{floor}\" fill=\"{FLOOR}\"/>\n<path d=\"{walls}\" fill=\"{WALL}\"/>\n\
         <path d=\"{floor}{walls}\" fill=\"url(#joints)\"/>\n\
         <path d=\"{dots}\" stroke=\"{GOAL}\" stroke-width=\".3\" stroke-linecap=\"round\"/>\n"
    )
}

/// Marks the floor that is joined to the player's.
fn inside(level: &Level) -> Vec<Vec<bool>> {
    let mut inside = vec![vec![false; level.width()]; level.height()];
    let mut pending = vec![level.player()];
    while let Some(point) = pending.pop() {
        if !std::mem::replace(&mut inside[point.y][point.x], true) {
            let beside = |direction| level.floor_beside(point, direction);
            pending.extend(Direction::ALL.into_iter().filter_map(beside));
        }
    }
    inside
}

/// Path data with a rectangle for each horizontal run of chosen cells.
fn outline(level: &Level, is_chosen: impl Fn(Point) -> bool) -> String {
    let mut path = String::new();
    for y in 0..level.height() {
        let mut x = 0;
        while x < level.width() {
            let run = (x..level.width())
                .take_while(|&x| is_chosen(Point { x, y }))
                .count();
            if run > 0 {
                path += &format!("M{x} {y}h{run}v1h-{run}z");
            }
            x += run + 1;
        }
    }
    path
}

/// The player's track, and each box's.
fn tracks(level: &Level, route: &[Move]) -> (Track, Vec<Track>) {
    let mut player = Track::starting_at(level.player());
    let starts = level.points().filter(|&point| level.tile(point).has_box);
    let mut boxes: Vec<Track> = starts.map(Track::starting_at).collect();
    for (time, step) in route.iter().enumerate() {
        player.advance(level, time, step.direction);
        if step.pushes {
            let pushed = boxes.iter_mut().find(|track| track.end() == player.end());
            pushed
                .expect("the route is legal")
                .advance(level, time, step.direction);
        }
    }
    (player, boxes)
}

impl Track {
    fn starting_at(point: Point) -> Track {
        Track {
            key_frames: vec![(0, point)],
            last_direction: None,
        }
    }

    fn end(&self) -> Point {
        self.key_frames[self.key_frames.len() - 1].1
    }

    /// Moves the piece one cell, starting when `time` moves have been made.
    fn advance(&mut self, level: &Level, time: usize, direction: Direction) {
        let (since, from) = self.key_frames[self.key_frames.len() - 1];
        let to = level
            .neighbour(from, direction)
            .expect("the route is legal");
        let touches_goal = level.tile(from).goal || level.tile(to).goal;
        if since < time {
            self.key_frames.push((time, from));
        } else if self.last_direction == Some(direction) && !touches_goal {
            // Near a goal every step is kept, since a box changes colour there.
            self.key_frames.pop();
        }
        self.key_frames.push((time + 1, to));
        self.last_direction = Some(direction);
    }
}

impl Timeline {
    fn slide(&self, track: &Track) -> String {
        let element = r#"animateTransform attributeName="transform" type="translate""#;
        self.animate(element, track, place)
    }

    /// An element that gives an attribute its `value` at each key frame, unless it never changes.
    fn animate(&self, element: &str, track: &Track, value: impl Fn(Point) -> String) -> String {
        let seconds_at = |time: usize| REST_BEFORE_SECONDS + time as f64 * self.step_seconds;
        let total = seconds_at(self.moves) + REST_AFTER_SECONDS;
        // Enough digits to place a key frame within a hundredth of a move.
        let digits = (total / self.step_seconds).log10().ceil() as usize + 2;
        let first = value(track.key_frames[0].1);
        let (mut times, mut values) = (vec!["0".to_owned()], vec![first]);
        for &(time, point) in &track.key_frames {
            times.push(format!("{:.digits$}", seconds_at(time) / total));
            values.push(value(point));
        }
        if values.iter().all(|value| *value == values[0]) {
            return String::new();
        }
        format!(
            "\n<{element} dur=\"{total:.3}s\" repeatCount=\"indefinite\" \
             keyTimes=\"{};1\" values=\"{};{}\"/>",
            times.join(";"),
            values.join(";"),
            value(track.end()),
        )
    }
}

fn place(Point { x, y }: Point) -> String {
    format!("{x} {y}")
}
