//! The pictures of a puzzle's moves.

use tilefall_core::nazo::{Line, Puzzle};
use tilefall_core::tsu::{Event, Layout, Move, Rules};
use tilefall_draw::Story;
use tilefall_lockstep::games::tsu::Round;
use tilefall_lockstep::harness::{Case, Mismatch};
use tilefall_reference::tsu::Field;

/// Returns the events of a line's first `steps`. The later pairs follow, so that a picture can show
/// the next one.
pub fn events_played(puzzle: &Puzzle, line: &Line, steps: usize) -> Vec<Event> {
    let mut events = puzzle.events(&Line(line.0.iter().take(steps).copied().collect()));
    let later = events.split_off(steps.min(events.len()));
    events.extend(later.into_iter().filter(|event| matches!(event, Event::Unplaced(_))));
    events
}

/// Draws events on a puzzle's field. A game of Tsu would pop the field's groups at once, so a field
/// that has some is first drawn with its first pair on it.
///
/// # Errors
///
/// It fails if the engines disagree.
pub fn story(layout: &Layout, mut events: &[Event], rules: Rules) -> Result<Story, Mismatch> {
    let mut field = Field::new(layout);
    let mut is_waiting = field.clone().resolve().links > 0;
    while is_waiting && let Some(&event) = events.split_off_first() {
        match event {
            Event::Move(Move { pair, placement }) => {
                field.drop_pair(pair, placement);
                is_waiting = false;
            }
            Event::Garbage(counts) => field.drop_garbage(counts),
            Event::Unplaced(_) => {}
        }
    }
    let start = Layout::of(field.grid()).unwrap_or(*layout);
    let scenes = if is_waiting { 1 } else { usize::MAX };
    Round::with_events(start, events.to_vec()).under(rules).story(0..scenes)
}
