//! Where a session's news goes: onto the page of a screen, or else straight out as plain lines.

use std::fmt::Display;

use super::page::Page;
use super::screen::{Key, Screen};
use crate::cli::program::{note, print, Failure};
use crate::cli::terminal::{Color, Palette};

pub struct View {
    pub page: Page,
    screen: Option<Screen>,
}

impl View {
    pub fn open() -> Result<View, Failure> {
        Ok(View {
            page: Page::default(),
            screen: Screen::open()?,
        })
    }

    pub fn has_screen(&self) -> bool {
        self.screen.is_some()
    }

    pub fn next_key(&self) -> Option<Key> {
        self.screen.as_ref()?.keys.try_recv().ok()
    }

    /// What has happened, in a line or two.
    pub fn tell(&mut self, news: impl Display) {
        match self.screen {
            Some(_) => self.page.status = news.to_string(),
            None => note(news),
        }
    }

    pub fn tell_error(&mut self, cause: impl Display) {
        let label = Palette::stderr().paint(Color::Red, "error:");
        self.tell(format_args!("{label} {cause}"));
    }

    /// Adds whole lines to the report.
    pub fn report(&mut self, lines: &str) -> Result<(), Failure> {
        match self.screen {
            Some(_) => self.page.report += lines,
            None => print(lines)?,
        }
        Ok(())
    }

    pub fn mark(&mut self, problem: &str, mark: &str, color: Color) {
        (self.page.marks).insert(problem.to_owned(), (mark.to_owned(), color));
    }

    pub fn draw(&mut self) -> Result<(), Failure> {
        let page = |columns, rows| self.page.lines(columns, rows, Palette::stdout());
        self.screen
            .as_mut()
            .map_or(Ok(()), |screen| screen.draw(page))
    }
}
