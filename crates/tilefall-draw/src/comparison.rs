//! Draws the picture of a report: a window on the place where two boards differ.

use tilefall_core::Grid;

use crate::scene::{Marks, Scene, Style, Window};

/// The columns and rows of the windows to try. The last fits whatever the colours are.
const WINDOWS: [(usize, usize); 6] = [(32, 26), (16, 26), (16, 12), (10, 8), (6, 6), (4, 4)];
const MOST_LINES: usize = 44;
const MOST_BYTES: usize = 2500;
const LONGEST_LINE: usize = 120;

impl Scene {
    /// Draws the board before a step with its marks, if there is one, and then the expected board and
    /// that of `engine` with their differences marked. It fits on one screen.
    pub fn of_comparison(
        style: Style,
        before: Option<(&Grid, &Marks)>,
        expected: &Grid,
        (engine, actual): (&str, &Grid),
    ) -> Self {
        let differences = Marks::differences(expected, actual);
        let mut panels = Vec::from_iter(before.map(|(board, marks)| ("before", board, marks)));
        if before.is_none_or(|(before, _)| before != expected || before != actual) {
            panels.extend([("expected", expected, &differences), (engine, actual, &differences)]);
        }
        // With nothing marked, the place to look at is what the step changed.
        let changes = match before {
            Some((before, marks)) if marks.is_empty() && differences.is_empty() => {
                Marks::differences(before, expected)
            }
            _ => Marks::default(),
        };
        let obstacle = Marks::new(before.and_then(|(board, marks)| marks.obstacle(board)), &[]);
        let mut focus = vec![&differences, &changes, &obstacle];
        focus.extend(before.map(|(_, marks)| marks));
        let (width, height) = Self::size_of(&panels);
        let mut scene = Self::default();
        for most in WINDOWS {
            scene = Window::of_size(most, &focus, width, height).draw(style, &panels);
            if fits(&scene.to_string()) {
                break;
            }
        }
        scene
    }
}

fn fits(picture: &str) -> bool {
    picture.len() <= MOST_BYTES
        && picture.lines().count() <= MOST_LINES
        && picture.lines().all(|line| line.chars().count() <= LONGEST_LINE)
}
