//! Prints scenes as text. Brackets and lines carry the meaning, so colour is only a help.

use std::fmt::{self, Write};

use anstyle::AnsiColor::{self, Blue, Cyan, Green, Magenta, Red, Yellow};
use anstyle::Effects;
use tilefall_core::EMPTY;
use unicode_width::UnicodeWidthStr;

use crate::scene::{LEFT, Panel, RIGHT, Scene, Spot};

/// Panels stand side by side as long as a line stays within this many characters.
const PAGE_WIDTH: usize = 110;
const PANEL_GAP: usize = 3;
/// The colours are in the order of the letters R, G, B, Y, P and O.
const PALETTE: [AnsiColor; 6] = [Red, Green, Blue, Yellow, Magenta, Cyan];

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.caption.is_empty() {
            let score = self.score.map(|score| format!(" (score {score})")).unwrap_or_default();
            writeln!(f, "{}{score}", self.caption)?;
        }
        if let Some(crop) = &self.crop {
            writeln!(f, "showing {crop}")?;
        }
        let colours = self.panels.iter().flat_map(|panel| panel.spots.iter().flatten());
        let symbols =
            colours.filter_map(|spot| spot.colour).map(|colour| self.symbol(colour).width());
        let pen =
            Pen { scene: self, cell_width: symbols.fold(1, usize::max), coloured: f.alternate() };
        let margin = self.rows.iter().map(|row| row.to_string().len()).fold(1, usize::max) + 1;
        let board_width = self.columns.len() * (pen.cell_width + 1) + 1;
        let width =
            self.panels.iter().map(|panel| panel.label.len() + 1).fold(board_width, usize::max);
        let padding = " ".repeat(width - board_width + PANEL_GAP);

        for panels in self.panels.chunks((PAGE_WIDTH / (width + PANEL_GAP)).max(1)) {
            let mut line = |head: &str, part: &dyn Fn(&Panel) -> String| {
                let parts: String = panels.iter().map(part).collect();
                writeln!(f, "{}", format!("{head:>margin$} {parts}").trim_end())
            };
            if panels.iter().any(|panel| !panel.label.is_empty()) {
                line("", &|panel| format!(" {:1$}", panel.label, width + PANEL_GAP - 1))?;
            }
            for (index, row) in self.rows.iter().enumerate() {
                if index > 0 && row.abs_diff(self.rows[index - 1]) > 1 {
                    line(":", &|_| String::new())?;
                }
                line(&row.to_string(), &|panel| pen.row(&panel.spots[index]) + &padding)?;
            }
            line("", &|_| pen.ruler() + &padding)?;
        }
        Ok(())
    }
}

/// Writes the rows of one scene.
struct Pen<'a> {
    scene: &'a Scene,
    /// The terminal columns that a cell takes.
    cell_width: usize,
    coloured: bool,
}

impl Pen<'_> {
    fn row(&self, spots: &[Spot]) -> String {
        let mut text = String::new();
        let mut left: Option<Spot> = None;
        for (index, &spot) in spots.iter().enumerate() {
            text.push(match (left.is_some_and(|left| left.marked), spot.marked) {
                (false, true) => '[',
                (true, false) => ']',
                _ if spot.line & LEFT != 0 => '─',
                _ if self.is_cut_before(index) => ':',
                _ => ' ',
            });
            self.spot(spot, &mut text);
            left = Some(spot);
        }
        text + if left.is_some_and(|last| last.marked) { "]" } else { " " }
    }

    fn spot(&self, spot: Spot, text: &mut String) {
        let colour = spot.colour.unwrap_or(EMPTY);
        if colour == EMPTY && spot.line != 0 {
            let fill = if spot.line & LEFT != 0 { "─" } else { " " };
            text.push_str(&fill.repeat(self.cell_width - 1));
            return text.push(match spot.line {
                3 => '└',
                6 => '┌',
                9 => '┘',
                12 => '┐',
                line if line & (LEFT | RIGHT) != 0 => '─',
                _ => '│',
            });
        }
        let symbol = spot.colour.map(|colour| self.scene.symbol(colour)).unwrap_or_default();
        let style = match colour {
            _ if !self.coloured || symbol.is_empty() => anstyle::Style::new(),
            EMPTY => Effects::DIMMED.into(),
            _ if spot.marked => self.ink(colour) | Effects::BOLD | Effects::INVERT,
            _ => self.ink(colour),
        };
        let padding = " ".repeat(self.cell_width - symbol.width());
        let _ = write!(text, "{style}{padding}{symbol}{style:#}");
    }

    fn ink(&self, colour: u32) -> anstyle::Style {
        PALETTE[(colour as usize - 1) % PALETTE.len()].on_default()
    }

    /// The last digit of each column's number.
    fn ruler(&self) -> String {
        let mut text = String::new();
        for (index, column) in self.scene.columns.iter().enumerate() {
            let gap = if self.is_cut_before(index) { ':' } else { ' ' };
            let _ = write!(text, "{gap}{:>1$}", column % 10, self.cell_width);
        }
        let style = if self.coloured { Effects::DIMMED.into() } else { anstyle::Style::new() };
        format!("{style}{text}{style:#} ")
    }

    fn is_cut_before(&self, index: usize) -> bool {
        index > 0 && self.scene.columns[index] > self.scene.columns[index - 1] + 1
    }
}
