//! The replay page: one file, with its style, its script and its story inside.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use tilefall_core::text::{Symbols, cut, escape};
use tilefall_draw::{Panel, Scene, Story};
use tilefall_lockstep::harness::Mismatch;

use crate::files::Source;
use crate::{saving, terminal};

/// How every page starts. Only a file that starts so is ever replaced.
const MARK: &str = "<!doctype html>\n<meta name=\"generator\" content=\"Tilefall\">\n";

/// The most moves of a solved or replayed game that a page shows.
const MOST_MOVES: usize = 1000;
/// The most megabytes of pictures in a page. A browser could not open much more.
const MOST_MEGABYTES: usize = 200;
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

/// The scenes of a page. They are kept as JSON text, which takes far less memory than a [`Story`].
#[derive(Default)]
pub struct Scenes {
    /// The items of an array, without its brackets.
    json: String,
    count: usize,
}

impl Scenes {
    fn of(story: &Story, symbols: &Symbols) -> Result<Self> {
        let mut scenes = Self::default();
        scenes.add(story, symbols)?;
        Ok(scenes)
    }

    /// Appends the scenes of a story, with these tokens for its colours. Fails if the page is full.
    pub fn add(&mut self, story: &Story, symbols: &Symbols) -> Result<()> {
        for scene in story.scenes_or_board() {
            if self.count > 0 {
                self.json.push(',');
            }
            self.json += &embed(&scene_data(scene, symbols));
            ensure!(
                self.json.len() <= MOST_MEGABYTES << 20,
                "a page holds at most {MOST_MEGABYTES} MB, which is {} of these moves",
                self.count
            );
            self.count += 1;
        }
        Ok(())
    }
}

/// What the page of a failure shows besides its moves.
#[derive(Serialize)]
pub struct Failure<'a> {
    /// What is wrong, with any code between backticks.
    pub fault: &'a str,
    /// A right output, and the actual one.
    pub outputs: [String; 2],
    pub focus: Focus<'a>,
}

/// The part of both outputs that a page marks.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Focus<'a> {
    /// The first line on which they differ.
    FirstDifference,
    /// This key of two JSON objects.
    Key(&'a str),
    /// None, since an output may differ from this right one and be right too.
    Nothing,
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
            self.write(title, Scenes::of(&story, symbols)?)?;
        }
        Ok(())
    }

    /// Writes the page, if one was asked for.
    pub fn write(&self, title: &str, scenes: Scenes) -> Result<()> {
        self.write_page(title, scenes, &Value::Null)
    }

    /// Writes the page of a failure, if one was asked for. It shows the right output beside the actual one.
    pub fn write_failure(&self, title: &str, story: &Story, failure: Failure<'_>) -> Result<()> {
        let outputs = failure.outputs.map(|text| cut(&text, LONGEST_OUTPUT));
        let failure = json!(Failure { outputs, ..failure });
        self.write_page(title, Scenes::of(story, &Symbols::new())?, &failure)
    }

    fn write_page(&self, title: &str, scenes: Scenes, failure: &Value) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        self.check()?;
        saving::replace(path, &render(title, scenes, failure))?;
        terminal::say(format_args!("wrote {}", escape(&path.display().to_string())));
        Ok(())
    }
}

/// Writes JSON with no `<` in it, so that it cannot end its element. The script only ever sets it as text.
fn embed(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// Builds the page around the text of its scenes, which is too large to copy.
fn render(title: &str, scenes: Scenes, failure: &Value) -> String {
    let style = include_str!("page.css");
    let body = include_str!("page.html");
    let script = concat!(
        "\"use strict\";\n",
        include_str!("frames.js"),
        include_str!("board.js"),
        include_str!("failure.js"),
        include_str!("player.js"),
    );
    let title = embed(&title.into());
    let failure = embed(failure);
    let start = format!(
        "{MARK}{body}<style>\n{style}</style>\n\
        <script id=\"story\" type=\"application/json\">{{\"failure\":{failure},\"scenes\":["
    );
    let mut page = scenes.json;
    page.insert_str(0, &start);
    page + &format!("],\"title\":{title}}}</script>\n<script>\n{script}</script>\n")
}

fn scene_data(scene: &Scene, own_symbols: &Symbols) -> Value {
    let spots = scene.panels.iter().flat_map(|panel| panel.spots.iter().flatten());
    let mut colours = BTreeSet::from_iter(scene.next_pair.into_iter().flatten());
    colours.extend(spots.filter_map(|spot| spot.colour));
    let symbol = |colour| own_symbols.get(&colour).cloned().unwrap_or_else(|| scene.symbol(colour));
    let symbols: Symbols = colours.into_iter().map(|colour| (colour, symbol(colour))).collect();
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

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_full_page_takes_no_more_scenes() {
        let input =
            tilefall_judge::problem_named("popstar").unwrap().read(b"1 2\n1\n1 1\n1 1\n").unwrap();
        let story = input.story(None, 0..2).unwrap();
        let room = Scenes::of(&story, &Symbols::new()).unwrap().json.len() - 1;
        let mut page = Scenes { json: " ".repeat((MOST_MEGABYTES << 20) - room), count: 0 };
        let error = page.add(&story, &Symbols::new()).unwrap_err();
        assert_eq!(error.to_string(), "a page holds at most 200 MB, which is 1 of these moves");
    }
}
