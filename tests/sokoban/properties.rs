//! Seeded properties of the readers.

use std::fs;

use onefile::kit::Random;
use onefile::sokoban::level::{Level, Point, Tile};
use onefile::sokoban::route::{spell, Direction, Move};
use onefile::sokoban::text::{read_levels, read_lurd};

use super::{column, results, sokoban, CORRIDOR, SMALL};
use crate::support::scratch_dir;

/// A closed room with as many boxes as goals.
fn random_level(random: &mut Random) -> Level {
    let (width, height) = (random.between(4, 7), random.between(4, 6));
    let is_inner = |index: &usize| {
        (1..width - 1).contains(&(index % width)) && (1..height - 1).contains(&(index / width))
    };
    let mut floor: Vec<usize> = (0..width * height).filter(is_inner).collect();
    random.shuffle(&mut floor);
    floor.truncate(random.between(4, floor.len()));
    let wall = Tile {
        wall: true,
        ..Tile::default()
    };
    let mut tiles = vec![wall; width * height];
    floor.iter().for_each(|&index| tiles[index].wall = false);
    let player = Point {
        x: floor[0] % width,
        y: floor[0] / width,
    };
    let boxes = random.below(3);
    floor[1..=boxes]
        .iter()
        .for_each(|&index| tiles[index].has_box = true);
    random.shuffle(&mut floor);
    floor[..boxes]
        .iter()
        .for_each(|&index| tiles[index].goal = true);
    Level::new(width, tiles, player)
}

fn run_length_encoded(text: &str) -> String {
    let mut encoded = String::new();
    let mut rest = text;
    while let Some(symbol) = rest.chars().next() {
        let after = rest.trim_start_matches(symbol);
        encoded += &format!("{}{symbol}", rest.len() - after.len());
        rest = after;
    }
    encoded
}

/// A good file, damaged in a few places with bytes and with pieces of its own syntax.
fn damaged_file(random: &mut Random) -> Vec<u8> {
    const PIECES: &str = "#~@~$~*~.~ ~\t~\n~\n\n~\r~|~(~)~0~99~xxx\n~;~::~é~<~>~&#~<L>~</L>~<Level>~\
                          </Level>~<!--~\"~<br>~\nTitle:~\nSolution\n~\nComment:\n~\nComment-End:\n";
    let originals = [
        format!("; One\n{SMALL}\nTwo\n{CORRIDOR}Title: 2\nSolution\nR\n"),
        "2(3(#-)#)|7#|#@$--.#|7#\n".to_owned(),
        "<SokobanLevels><Level Id=\"1\"><L>5#</L><L>#@$.#</L><L>5#</L></Level>".to_owned(),
    ];
    let pieces: Vec<&str> = PIECES.split('~').collect();
    let mut file = originals[random.below(originals.len())]
        .clone()
        .into_bytes();
    for _ in 0..random.between(1, 8) {
        let start = random.below(file.len() + 1);
        let end = file.len().min(start + random.below(3));
        let replacement = match random.chance(20) {
            true => vec![random.next_u64() as u8],
            false => pieces[random.below(pieces.len())].into(),
        };
        file.splice(start..end, replacement);
    }
    file
}

#[test]
fn any_bytes_give_a_sound_level_or_an_error_on_one_of_their_lines() {
    let mut random = Random::new(1);
    let (mut levels, mut errors) = (0, 0);
    for _ in 0..20_000 {
        let file = damaged_file(&mut random);
        let line_count = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count();
        let route = read_lurd(&String::from_utf8_lossy(&file));
        assert!(route.err().iter().all(|error| error.line <= line_count));
        for result in read_levels(&file) {
            match result {
                Ok(level) => {
                    let tiles = || level.points().map(|point| level.tile(point));
                    let boxes = tiles().filter(|tile| tile.has_box).count();
                    assert_eq!(boxes, tiles().filter(|tile| tile.goal).count());
                    assert_eq!(read_levels(level.to_string()), [Ok(level)]);
                    levels += 1;
                }
                Err(error) => {
                    assert!((1..=line_count).contains(&error.line));
                    errors += 1;
                }
            }
        }
    }
    assert!(
        levels > 1000 && errors > 1000,
        "{levels} levels, {errors} errors"
    );
}

#[test]
fn no_file_crashes_the_program() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let file = damaged_file(&mut random);
        let run = sokoban(&["verify", "-"], &file);
        let is_explained = run.code < 2 || (run.code == 2 && run.stderr.starts_with("error: "));
        assert!(
            is_explained,
            "{:?}: {}",
            String::from_utf8_lossy(&file),
            run.stderr
        );
    }
}

#[test]
fn a_level_reads_back_plain_and_with_run_lengths() {
    let mut random = Random::new(3);
    for _ in 0..2000 {
        let level = random_level(&mut random);
        let packed = run_length_encoded(&level.to_string().replace('\n', "|"));
        assert_eq!(
            read_levels(format!("{level}\n{packed}")),
            [Ok(level.clone()), Ok(level)]
        );
    }
}

#[test]
fn a_route_reads_back_plain_and_with_run_lengths() {
    let mut random = Random::new(4);
    for length in 0..300 {
        let mut step = || Move {
            direction: Direction::ALL[random.below(4)],
            pushes: random.chance(30),
        };
        let route: Vec<Move> = (0..length).map(|_| step()).collect();
        let twice = format!("2 ({})\n", run_length_encoded(&spell(&route)));
        assert_eq!(read_lurd(&twice), Ok(route.repeat(2)));
        assert_eq!(read_lurd(&spell(&route)), Ok(route));
    }
}

#[test]
fn a_written_collection_reads_back_the_same() {
    const TITLES: [&str; 9] = [
        "",
        "Dull",
        "#####",
        "a \"b\" \\ <br>",
        "Solution",
        "; x",
        "Title: x",
        "é ☃",
        "#@$.#|5#",
    ];
    let mut random = Random::new(5);
    let titles: Vec<&str> = (0..300)
        .map(|_| TITLES[random.below(TITLES.len())])
        .collect();
    let entry = |title| format!("{}Title: {title}\n\n", random_level(&mut random));
    let input: String = titles.iter().map(entry).collect();
    let path = scratch_dir("round-trip").join("all.sok");
    let solved = results(&["-o", path.to_str().unwrap()], &input);
    let written = fs::read(&path).unwrap();

    assert_eq!(read_levels(&written), read_levels(&input));
    assert_eq!(column(&results(&[], &written), "title"), titles);
    let right = solved
        .iter()
        .filter(|result| result.text("solution").is_some())
        .count();
    let summary = format!(
        "{right} of {right} solutions right, {} levels without one\n",
        300 - right
    );
    assert!(sokoban(&["verify", "-"], &written)
        .stdout
        .ends_with(&summary));
}
