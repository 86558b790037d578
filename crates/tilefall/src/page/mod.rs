//! The replay page: one file, with its style, its script and its story inside.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilefall_core::text::{Symbols, escape};
use tilefall_verify::Mismatch;
use tilefall_verify::story::{Panel, Scene, Story};

use crate::files::Source;
use crate::{saving, terminal};

/// How every page starts. Only a file that starts so is ever replaced.
const MARK: &str = "<!doctype html>\n<meta name=\"generator\" content=\"Tilefall\">\n";

/// The most moves of a solved or replayed game that a page shows.
const MOST_MOVES: usize = 1000;
/// The most characters of an output that a page shows.
const LONGEST_OUTPUT: usize = 50_000;

/// Returns the moves that a page shows, with a note if that is not all of them.
pub fn shown_moves<T>(moves: &[T]) -> &[T] {
    if moves.len() > MOST_MOVES {
        terminal::note(format_args!(
            "the page shows the first {MOST_MOVES} of {} moves",
            moves.len()
        ));
    }
    &moves[..moves.len().min(MOST_MOVES)]
}

#[derive(clap::Args, Default, PartialEq)]
pub struct Html {
    /// Write a web page that plays it. Of existing files, only such a page is replaced
    #[arg(long = "html", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Html {
    /// Fails early, before any long work, if the page could not be written.
    pub fn check(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        saving::check_replaceable(path, "a Tilefall page", |start| start.starts_with(MARK))
    }

    pub fn is_wanted(&self) -> bool {
        self.path.is_some()
    }

    /// Fails if a page is wanted of a source that has several games.
    pub fn check_one_game(&self, source: &Source, games: usize) -> Result<()> {
        ensure!(
            games == 1 || !self.is_wanted(),
            "--html draws one game, and {} has {games}",
            source.name()
        );
        Ok(())
    }

    /// Writes the page of a game that both engines play, in the user's tokens, if one was asked for.
    pub fn write_game(
        &self,
        title: &str,
        symbols: &Symbols,
        game: impl FnOnce() -> Result<Story, Mismatch>,
    ) -> Result<()> {
        if self.is_wanted() {
            let story = game().context("the engines disagree, which is a bug in Tilefall")?;
            self.write_data(data(title, &story, symbols))?;
        }
        Ok(())
    }

    /// Writes the page if one was asked for, and says whether it was.
    pub fn write(&self, title: &str, story: &Story) -> Result<bool> {
        self.write_data(data(title, story, &Symbols::new()))
    }

    /// Writes the page of a failure, if one was asked for. It shows the right output beside the actual one.
    pub fn write_failure(&self, title: &str, story: &Story, outputs: [String; 2]) -> Result<()> {
        let mut data = data(title, story, &Symbols::new());
        data["outputs"] = outputs
            .map(|text| String::from_iter(text.chars().take(LONGEST_OUTPUT)))
            .as_slice()
            .into();
        self.write_data(data).map(drop)
    }

    fn write_data(&self, data: Value) -> Result<bool> {
        let Some(path) = &self.path else { return Ok(false) };
        self.check()?;
        saving::replace(path, &render(&data))?;
        terminal::say(format_args!("wrote {}", escape(&path.display().to_string())));
        Ok(true)
    }
}

fn data(title: &str, story: &Story, symbols: &Symbols) -> Value {
    let scenes: Vec<Value> =
        story.scenes().iter().map(|scene| scene_data(scene, symbols)).collect();
    json!({ "title": title, "scenes": scenes })
}

fn render(data: &Value) -> String {
    // With no `<` in it, the data cannot end its element. The script only ever sets it as text.
    let data = data.to_string().replace('<', "\\u003c");
    let (style, body, script) =
        (include_str!("page.css"), include_str!("page.html"), include_str!("page.js"));
    format!(
        "{MARK}{body}<style>\n{style}</style>\n\
        <script id=\"story\" type=\"application/json\">{data}</script>\n<script>\n{script}</script>\n"
    )
}

fn scene_data(scene: &Scene, own_symbols: &Symbols) -> Value {
    let spots = scene.panels.iter().flat_map(|panel| panel.spots.iter().flatten());
    let colours = spots.filter_map(|spot| spot.colour).chain(scene.next_pair.into_iter().flatten());
    let symbol = |colour| own_symbols.get(&colour).cloned().unwrap_or_else(|| scene.symbol(colour));
    let symbols: Symbols = colours.map(|colour| (colour, symbol(colour))).collect();
    json!({
        "caption": scene.sentence,
        "hiddenRow": scene.hidden_row,
        "nextPair": scene.next_pair,
        "score": scene.score,
        "opensCase": scene.opens_case,
        "crop": scene.crop,
        "columns": scene.columns,
        "rows": scene.rows,
        "symbols": symbols,
        "panels": scene.panels.iter().map(panel_data).collect::<Vec<_>>(),
    })
}

/// Cells go in reading order, and marks and lines name them by that index.
fn panel_data(panel: &Panel) -> Value {
    let spots = || panel.spots.iter().flatten().enumerate();
    let marked = spots().filter(|(_, spot)| spot.marked).map(|(index, _)| index);
    let lines = spots().filter(|(_, spot)| spot.line != 0).map(|(index, spot)| (index, spot.line));
    json!({
        "label": panel.label,
        "cells": spots().map(|(_, spot)| spot.colour).collect::<Vec<_>>(),
        "marked": marked.collect::<Vec<_>>(),
        "lines": lines.collect::<Vec<_>>(),
    })
}
