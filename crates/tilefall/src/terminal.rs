//! What goes to the terminal: results, notes, errors and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use tilefall_core::ReadError;
use tilefall_core::text::escape;

use crate::error::BadFile;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const HEADING: Style = Style::new().bold();
/// The usual template of a [`progress_bar`].
pub const PERCENT_DONE: &str = "{bar:30} {percent:>3}% {msg}";

/// Writes to standard output, dropping colours where they are not wanted. A closed pipe is no
/// error: the reader has all that it wants.
pub fn print(text: impl Display) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    is_still_read(write!(out, "{text:#}").and_then(|()| out.flush())).map(|_| ())
}

/// Takes the result of a write to standard output, and returns whether its pipe is still open.
pub fn is_still_read(written: io::Result<()>) -> Result<bool> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write the output"),
    }
}

/// Writes a line to standard output.
///
/// # Errors
/// If it cannot be written, unless that is because the pipe is closed.
pub fn print_line(text: impl Display) -> Result<()> {
    print(format_args!("{text}\n"))
}

/// Writes a line to standard error, if that is still open.
pub fn say(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    say(format_args!("{HEADING}note{HEADING:#}: {text}"));
}

/// Prints an error, with the line that it is on if it is about a file.
pub fn report(error: &anyhow::Error) {
    let message = escape(&format!("{error:#}"));
    let title = Level::ERROR.primary_title(&message);
    let group = match error.downcast_ref() {
        Some(BadFile { error: ReadError::Input(input), .. }) if input.excerpt.is_some() => title
            .elements(input.excerpt.iter().map(|excerpt| {
                Snippet::source(&excerpt.text)
                    .line_start(input.place.line as usize)
                    .annotation(AnnotationKind::Primary.span(excerpt.span.clone()))
            })),
        _ => annotate_snippets::Group::with_title(title),
    };
    say(Renderer::styled().render(&[group]));
}

/// Makes a bar on standard error, which is only drawn on a terminal.
pub fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style)
}
