//! Judges a list of cases, one by one or side by side, and keeps the outputs if asked to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use super::attempt::Referee;
use super::verdict::{Judgement, Verdict};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::{short_path, Progress};
use crate::judge::cases::{Case, OUTPUTS_MARK};
use crate::judge::process::{self, Usage};
use crate::judge::score::Score;
use crate::judge::small_failure;
use crate::project::files;

pub struct Batch {
    jobs: usize,
    outputs: Option<PathBuf>,
}

impl Batch {
    pub fn new(jobs: usize, outputs: Option<PathBuf>) -> Result<Batch, Failure> {
        if let Some(folder) = &outputs {
            reserve(folder).map_err(|error| Failure::file("save outputs in", folder, error))?;
        }
        Ok(Batch { jobs, outputs })
    }

    /// Calls `report` for each case, in their order.
    pub fn judge(
        &self,
        referee: Referee,
        cases: &[Case],
        mut report: impl FnMut(&Case, Judgement) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut progress = Progress::stderr();
        if self.jobs <= 1 {
            return cases.iter().try_for_each(|case| {
                progress.show(format_args!("     {}", case.name));
                let judgement = self.judge_one(referee, case)?;
                progress.clear();
                report(case, judgement)
            });
        }
        let folder_of = |job: usize| referee.scratch.join(format!("job-{job}"));
        for job in 0..self.jobs.min(cases.len()) {
            files::create_folder(&folder_of(job))?;
        }
        let work = |job: usize, index: usize| {
            let scratch = &folder_of(job);
            let judged = self.judge_one(Referee { scratch, ..referee }, &cases[index]);
            pack(judged).to_string()
        };
        let (mut early, mut next) = (BTreeMap::new(), 0);
        process::side_by_side(cases.len(), self.jobs, &work, &mut |index, reply| {
            early.insert(index, reply);
            while let Some(reply) = early.remove(&next) {
                progress.clear();
                report(&cases[next], unpack(&Json::parse(&reply)?)?)?;
                next += 1;
            }
            let done = next + early.len();
            progress.show(format_args!("     {done} of {} done", cases.len()));
            Ok(())
        })
    }

    pub fn judge_one(&self, referee: Referee, case: &Case) -> Result<Judgement, Failure> {
        let Some(folder) = &self.outputs else {
            return small_failure::judge(referee, case);
        };
        // A case that cannot be read has no output, and must not get the last one's.
        fs::write(referee.output(), "")?;
        let judgement = small_failure::judge(referee, case)?;
        let kept = folder.join(format!("{}.out", case.name));
        fs::create_dir_all(kept.parent().unwrap_or(folder))
            .and_then(|()| fs::copy(referee.output(), &kept))
            .map_err(|error| Failure::file("write", &kept, error))?;
        Ok(judgement)
    }
}

/// Marks the folder, so that an output in it is never taken for an expected one. A folder with
/// other files is refused, since one of them may be just that.
fn reserve(folder: &Path) -> io::Result<()> {
    let mark = folder.join(OUTPUTS_MARK);
    if mark.exists() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    let mut entries = fs::read_dir(folder)?.flatten();
    match entries.find(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        Some(entry) => Err(io::Error::other(format!(
            "it has other files, such as {}; name a new or empty folder",
            short_path(&entry.path())
        ))),
        None => fs::write(mark, ""),
    }
}

/// A job may be another process, so its result travels as text.
pub fn pack(judged: Result<Judgement, Failure>) -> Json {
    let Judgement {
        verdict,
        usage,
        score,
        reason,
        evidence,
        stderr,
    } = match judged {
        Ok(judgement) => judgement,
        Err(failure) => return failure.to_string().into(),
    };
    Json::object([
        ("verdict", verdict.code().into()),
        ("seconds", usage.time.as_secs_f64().into()),
        ("memory", usage.memory.into()),
        ("score", score.into()),
        ("reason", reason.into()),
        ("evidence", evidence.join("\n").into()),
        ("stderr", String::from_utf8_lossy(&stderr).as_ref().into()),
    ])
}

pub fn unpack(reply: &Json) -> Result<Judgement, Failure> {
    let text = |key| reply[key].as_str().unwrap_or_default();
    let verdict = Verdict::from_code(text("verdict"));
    Ok(Judgement {
        verdict: verdict.ok_or(reply.as_str().unwrap_or_default())?,
        usage: Usage {
            time: Duration::from_secs_f64(reply["seconds"].as_f64().unwrap_or_default()),
            memory: reply["memory"].as_f64().map(|bytes| bytes as u64),
        },
        score: Score::from_json(&reply["score"]),
        reason: text("reason").to_owned(),
        evidence: text("evidence").lines().map(str::to_owned).collect(),
        stderr: text("stderr").into(),
    })
}
