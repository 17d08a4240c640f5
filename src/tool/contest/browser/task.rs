//! A problem as Competitive Companion sends it. The format is in that extension's README.
//!
//! It comes from a web page, so all of it is just text. The names of its files are the only
//! paths, and must be plain ones.

use crate::cli::json::Json;
use crate::cli::terminal::one_line;
use crate::project::is_file_name;

const LONGEST_TITLE: usize = 200;
const LONGEST_URL: usize = 2000;
const MOST_SAMPLES: usize = 1000;

pub struct Task {
    pub title: String,
    pub url: String,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub interactive: bool,
    /// Each input, with its output.
    pub samples: Vec<[String; 2]>,
    /// The file that it reads in place of stdin.
    pub input_file: Option<String>,
    /// The file that it writes in place of stdout.
    pub output_file: Option<String>,
    /// What the site gives as a file, if it is no plain name.
    pub unclear_files: Vec<String>,
    /// The name of its contest.
    pub group: Option<String>,
    /// The problems of one click on a contest share it.
    pub batch: Option<String>,
}

impl Task {
    pub fn parse(body: &[u8]) -> Result<Task, String> {
        let json = Json::parse(std::str::from_utf8(body).map_err(|error| error.to_string())?)?;
        let tests = match &json["tests"] {
            Json::Array(tests) if tests.len() <= MOST_SAMPLES => tests,
            _ => return Err(format!("`tests` must be a list of at most {MOST_SAMPLES}")),
        };
        let sample = |test| Ok([text(test, "input")?, text(test, "output")?].map(str::to_owned));
        // Some sites state no limit, and their parsers send 0 or null.
        let limit = |key| json[key].as_f64().filter(|n| (1.0..1e9).contains(n));
        // A pattern stands for an input that the contestant downloads and runs as they like.
        let [input, output] = match json["input"]["type"].as_str() {
            Some("regex") => [None, None],
            _ => ["input", "output"].map(|stream| file_name(&json[stream])),
        };
        let is_plain = |name: &String| is_file_name(name) && !name.contains(' ');
        Ok(Task {
            title: short_line(text(&json, "name")?, LONGEST_TITLE),
            url: short_line(text(&json, "url")?, LONGEST_URL),
            time_limit: limit("timeLimit").map(|milliseconds| milliseconds / 1000.0),
            memory_limit: limit("memoryLimit"),
            interactive: json["interactive"].as_bool() == Some(true),
            samples: tests.iter().map(sample).collect::<Result<_, String>>()?,
            input_file: input.clone().filter(is_plain),
            output_file: output.clone().filter(is_plain),
            unclear_files: input
                .into_iter()
                .chain(output)
                .filter(|it| !is_plain(it))
                .collect(),
            group: json["group"].as_str().map(str::to_owned),
            batch: json["batch"]["id"].as_str().map(str::to_owned),
        })
    }

    /// For a site where the extension finds no memory limit. It sends 32 MB beside a time limit
    /// that it has read, and otherwise its defaults for both.
    pub fn drop_made_up_limits(&mut self) {
        if (self.time_limit, self.memory_limit) == (Some(1.0), Some(1024.0)) {
            self.time_limit = None;
        }
        self.memory_limit = None;
    }
}

fn text<'a>(json: &'a Json, key: &str) -> Result<&'a str, String> {
    (json[key].as_str()).ok_or_else(|| format!("`{key}` must be a string"))
}

fn file_name(stream: &Json) -> Option<String> {
    let name = stream["fileName"]
        .as_str()
        .filter(|_| stream["type"].as_str() == Some("file"));
    // Some parsers take a statement's word for the standard streams as a file's name.
    let is_stream =
        |name: &str| ["stdin", "stdout"].contains(&name) || name.starts_with("standard ");
    name.map(|name| short_line(name, LONGEST_TITLE))
        .filter(|name| !is_stream(&name.to_lowercase()))
}

fn short_line(text: &str, longest: usize) -> String {
    one_line(&text.trim().chars().take(longest).collect::<String>())
}
