//! `tilefall chain`.

mod play;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilefall_core::tsu::{Entry, Event, Layout, Reader, Rules};
use tilefall_lockstep::games::tsu::Round;
use tilefall_lockstep::harness::Case;
use tilefall_verify::nazo;

use self::play::Played;
use crate::files::Source;
use crate::options::EngineChoice;
use crate::page::{self, Html};
use crate::reading::{self, Reading};
use crate::rules::TsuRules;
use crate::terminal;

/// Play the chain of a Puyo Puyo Tsu field, with exact scoring
///
/// A field is rows of `RGBYP`, `O` for garbage and `.`; or 78 such characters on a line; or a puyop,
/// Ishikawa, Puyo Nexus, inosendo, pndsng or pon2 URL, which is decoded and never fetched. A file may
/// have many fields. A puzzle's goal is named, and `replay nazo` checks it.
#[derive(clap::Args)]
pub struct Args {
    /// The fields, or a URL [default: standard input]
    #[arg(value_name = "FILE|URL")]
    field: Option<PathBuf>,
    #[command(flatten)]
    rules: TsuRules,
    /// The engine that plays
    #[arg(long, value_enum, default_value = "fast")]
    engine: EngineChoice,
    /// Print one JSON object for each field, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.html.check()?;
        let source = Source::file_or_url(self.field.as_deref());
        let mut reader = Reader::new(source.open()?).map_err(|error| source.error(error))?;
        let mut next = || reader.next_entry().map_err(|error| source.error(error));

        let mut entry = next()?;
        for number in 1.. {
            let Some(field) = entry else { break };
            // A program at the other end of a pipe waits for this answer before it sends more.
            if self.json && !self.html.is_wanted() {
                self.show(&field, (number > 1).then_some(number))?;
                entry = next()?;
                continue;
            }
            // A field that is followed by a bad one is still printed.
            let following = next();
            let is_batch = number > 1 || !matches!(following, Ok(None));
            ensure!(
                !matches!(following, Ok(Some(_))) || !self.html.is_wanted(),
                "--html draws one field, and {} has several",
                source.name()
            );
            self.show(&field, is_batch.then_some(number))?;
            entry = following?;
            self.html.write_game(&format!("chain: {}", source.name()), &field.symbols, || {
                let events = page::shown_moves(&field.events);
                if field.goal.is_some() {
                    return nazo::story(&field.layout, events, self.rules.get());
                }
                Round::with_events(field.layout, events.to_vec())
                    .under(self.rules.get())
                    .story(0..usize::MAX)
            })?;
        }
        reading::print_notes(&reader.take_notes(), None);
        Ok(ExitCode::SUCCESS)
    }

    fn show(&self, entry: &Entry, number: Option<usize>) -> Result<()> {
        let rules = &self.rules.get();
        let played = match self.engine {
            EngineChoice::Fast => play::play::<tilefall_engine::tsu::Field>(entry, rules),
            EngineChoice::Reference => play::play::<tilefall_reference::tsu::Field>(entry, rules),
        };
        let played = played
            .context("the engine left puyos outside the field, which is a bug in Tilefall")?;
        let name = number.map_or("the field".to_owned(), |number| format!("field {number}"));
        let reading = Reading::of_field(&entry.layout);
        reading::print_notes(&entry.notes, None);
        if entry.goal.is_some() {
            terminal::note(
                "`tilefall solve nazo` solves a puzzle, and `replay nazo` checks an answer",
            );
        }
        if !self.json {
            reading.say_as(&name);
        }
        if played.start != entry.layout {
            terminal::note(format_args!("{name} has floating puyos, which were settled first"));
        }
        let unplaced =
            entry.events.iter().filter(|event| matches!(event, Event::Unplaced(_))).count();
        if unplaced > 0 {
            terminal::note(format_args!(
                "{name} comes with {unplaced} pair(s) that are not placed"
            ));
        }
        if played.moves < entry.moves.len() {
            let moves = played.moves;
            let all = entry.moves.len();
            terminal::note(format_args!(
                "on {name} the game is lost after {moves} of the {all} moves, so the rest are not played"
            ));
        }
        terminal::print(match (self.json, number) {
            (true, _) => reading.json_line(to_json(entry, &played, rules)),
            (false, None) => describe(entry, &played)?,
            (false, Some(_)) => format!("{name}\n{}\n", describe(entry, &played)?),
        })
    }
}

fn url(entry: &Entry, played: &Played) -> String {
    Entry::with_events(played.start, entry.events.clone()).puyop_url()
}

fn describe(entry: &Entry, played: &Played) -> Result<String> {
    let mut text = format!("{:#}\n", played.start);
    let mut steps = played.steps.iter().peekable();
    let mut moves = 0;
    for event in entry.events[..played.events].iter().map(Some).chain([None]) {
        while let Some(step) = steps.next_if(|step| step.after_moves == moves) {
            writeln!(text, "chain {}: {}", step.number, step.pop)?;
        }
        match event {
            Some(Event::Move(dropped)) => {
                moves += 1;
                writeln!(text, "move {moves}: {dropped}")?;
            }
            Some(garbage @ Event::Garbage(_)) => writeln!(text, "{garbage}")?,
            _ => {}
        }
    }
    if played.end != played.start && played.end != Layout::default() {
        write!(text, "\n{:#}\n", played.end)?;
    }
    let Played { longest_chain, score, attack, .. } = played;
    writeln!(text, "chains: {longest_chain}\nscore: {score}")?;
    writeln!(text, "garbage sent: {}, with {} points left over", attack.garbage, attack.leftover)?;
    text += if played.is_all_clear() { "all clear\n" } else { "" };
    text += if played.is_lost { "the game is lost: column 3, row 12 is filled\n" } else { "" };
    writeln!(text, "link: {}", url(entry, played))?;
    Ok(text)
}

fn to_json(entry: &Entry, played: &Played, rules: &Rules) -> Value {
    let steps = played.steps.iter().map(|step| {
        json!({
            "move": step.after_moves,
            "chain": step.number,
            "puyos": step.pop.puyos,
            "garbage": step.pop.garbage,
            "chain_power": step.pop.chain_power,
            "colour_bonus": step.pop.colour_bonus,
            "group_bonus": step.pop.group_bonus,
            "score": step.pop.score,
        })
    });
    json!({
        "rules": rules.to_string(),
        "goal": entry.goal.map(|goal| goal.to_string()),
        "chains": played.longest_chain,
        "score": played.score,
        "final": played.end.to_string(),
        "garbage": played.attack.garbage,
        "leftover": played.attack.leftover,
        "all_clear": played.is_all_clear(),
        "lost": played.is_lost,
        "link": url(entry, played),
        "steps": steps.collect::<Vec<_>>(),
    })
}
