//! Which functions of the C library a program may ask for.

use std::fs;
use std::process::Command;

use super::{link, Object};
use crate::project::rustc::Scratch;

/// Links an entry point that is written in assembly, which is much quicker than rustc.
fn refusal(assembly: &str) -> Option<String> {
    let folder = Scratch::new().unwrap();
    let source = format!("onefile_start: {assembly}\n");
    fs::write(folder.path.join("start.s"), source).unwrap();
    let mut gcc = Command::new("gcc");
    gcc.current_dir(&folder.path).args(["-c", "start.s"]);
    assert!(gcc.status().unwrap().success());
    let file = fs::read(folder.path.join("start.o")).unwrap();
    link(&Object::parse(&file).unwrap()).err()
}

#[test]
fn every_function_that_is_too_new_is_named() {
    let refusal = refusal("call getentropy; call malloc; call statx").unwrap();
    assert!(refusal.contains("too new"), "{refusal}");
    assert!(refusal.ends_with(": getentropy, statx"), "{refusal}");
}

#[test]
fn new_function_is_no_obstacle_if_optional_supplied_or_out_of_reach() {
    assert_eq!(refusal(".weak statx; call statx"), None);
    assert_eq!(refusal("call statx; onefile_statx: ret"), None);
    assert_eq!(refusal("ret; .section .text.unused; call statx"), None);
}
