//! A field as a text gives it.

use super::{Chain, Event, Layout, Move, share};
use crate::nazo::Goal;
use crate::text::Symbols;

/// A field, and whatever else its line or URL gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The field.
    pub layout: Layout,
    /// All that a URL has happen on the field, in order.
    pub events: Vec<Event>,
    /// The pairs that are dropped among those events.
    pub moves: Vec<Move>,
    /// The goal, if the URL is a puzzle. Its field does not pop until the first pair has landed.
    pub goal: Option<Goal>,
    /// The expected chain and final field, if the line gives them after the field.
    pub answer: Option<(Chain, Layout)>,
    /// The token that the text uses for each colour, where that is not a digit.
    pub symbols: Symbols,
    /// What a person should be told about the reading, such as that a title was left out.
    pub notes: Vec<String>,
}

impl Entry {
    /// Creates an entry that has only a field.
    pub fn of(layout: Layout) -> Self {
        Self::with_events(layout, Vec::new())
    }

    /// Creates an entry for a game on a field.
    pub fn with_events(layout: Layout, events: Vec<Event>) -> Self {
        let as_move =
            |event: &Event| if let Event::Move(dropped) = event { Some(*dropped) } else { None };
        Self {
            layout,
            moves: events.iter().filter_map(as_move).collect(),
            events,
            goal: None,
            answer: None,
            symbols: Symbols::new(),
            notes: Vec::new(),
        }
    }

    /// Returns the puyop URL that shows the field and plays its events.
    pub fn puyop_url(&self) -> String {
        share::encode(&self.layout, self.events.iter().copied())
    }
}
