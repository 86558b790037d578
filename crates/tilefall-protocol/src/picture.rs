//! Draws the requests of a failing game, in the protocol's own coordinates.

use tilefall_core::link::Query;
use tilefall_core::text::letter_of;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Tiles};
use tilefall_draw::{Marks, Scene, Story, Style, counted};

use crate::compare::{below_empty_rows, corners};
use crate::message::{Reply, Request, Rows};
use crate::script::{Move, Script};
use crate::server::LoadedGame;

/// An engine's board is drawn up to this many cells beyond the right one.
const MOST_EXTRA: usize = 4;

/// Draws the last `most` moves. If the engine's `actual` reply to the last has a wrong board or a path, a
/// further scene shows that beside the right board. `fault` is added to the last sentence.
pub(crate) fn story(
    requests: &[Request],
    actual: Option<&Reply>,
    fault: &str,
    most: usize,
) -> Story {
    let mut scenes = Vec::new();
    let mut current = None;
    for (index, request) in requests.iter().enumerate() {
        if let Request::Load(load) = request {
            current = Script::of(load).ok().map(Artist::new);
        }
        let Some(artist) = &mut current else { continue };
        if requests.len() - index <= most {
            scenes.extend(artist.draw(request, requests.get(index + 1)));
        } else {
            artist.skip(request);
        }
    }
    if let (Some(artist), Some(request), Some(actual)) = (&current, requests.last(), actual) {
        scenes.extend(artist.beside(request, actual));
    }
    if let Some(last) = scenes.last_mut().filter(|_| !fault.is_empty()) {
        last.sentence += &format!(" The fault is that {fault}.");
    }
    Story::of_scenes(scenes)
}

/// Plays one game in the reference, and draws it.
struct Artist {
    script: Script,
    game: LoadedGame,
    style: Style,
    moves: usize,
}

impl Artist {
    fn new(script: Script) -> Self {
        let style = if matches!(script, Script::Tsu(_)) { Style::Letters } else { Style::Numbers };
        Self { game: LoadedGame::new(&script, true), script, style, moves: 0 }
    }

    /// Plays a request that is not drawn.
    fn skip(&mut self, request: &Request) {
        if let Ok(step) = self.script.move_of(request) {
            _ = self.game.play(step, None);
            self.moves += 1;
        }
    }

    /// Plays and draws a request. A `load` is drawn only if no move follows it.
    fn draw(&mut self, request: &Request, next: Option<&Request>) -> Option<Scene> {
        let before = self.game.tiles().to_grid();
        let Ok(step) = self.script.move_of(request) else {
            let mut scene = Scene::draw(self.style, &[("", &before, &Marks::default())]);
            scene.opens_case = true;
            let has_no_move = matches!(next, None | Some(Request::Load(_)));
            return has_no_move.then(|| self.finish(scene, "The board is loaded.".into()));
        };
        let mut frames = Vec::new();
        let mut record = |step, tiles: &dyn Tiles| frames.push((step, tiles.to_grid()));
        let reply = self.game.play(step, Some(&mut record)).unwrap_or_default();
        self.moves += 1;
        let frames = Vec::from_iter(frames.iter().map(|(step, grid)| (*step, grid)));
        let mut scene =
            Scene::of_move(self.style, &before, &frames, Marks::new(cells_of(step), &[]));
        scene.opens_case = self.moves == 1;
        if let Some(&Request::Drop { axis, child, .. }) = next {
            scene.next_pair = Some([axis, child]);
        }
        Some(self.finish(
            scene,
            format!("Move {}: {}.", self.moves, sentence(request, &reply, self.style)),
        ))
    }

    /// Draws the right board beside the engine's board or path, if its reply to `request` has one to show.
    fn beside(&self, request: &Request, actual: &Reply) -> Option<Scene> {
        let expected = &self.game.tiles().to_grid();
        let scene = if let Some(path) = actual.path.as_ref().filter(|path| !path.is_empty()) {
            let ends = self.script.move_of(request).map(cells_of).unwrap_or_default();
            let plain = Marks::new(ends.clone(), &[]);
            let line = Marks::new(ends, &corners(path, expected.height()));
            Scene::draw(self.style, &[("expected", expected, &plain), ("actual", expected, &line)])
        } else {
            let board = grid_near(expected, actual.board.as_ref()?);
            if board == *expected {
                return None;
            }
            let marks = Marks::differences(expected, &board);
            Scene::draw(self.style, &[("expected", expected, &marks), ("actual", &board, &marks)])
        };
        Some(
            self.finish(scene, "The reference is on the left, and the engine on the right.".into()),
        )
    }

    /// Captions a scene, and numbers its rows and columns as requests do.
    fn finish(&self, mut scene: Scene, sentence: String) -> Scene {
        let height = self.script.board().height() as isize;
        scene.rows.iter_mut().for_each(|row| *row = height - *row);
        scene.columns.iter_mut().for_each(|column| *column -= 1);
        scene.crop = scene.crop.map(|_| "part of the board".to_owned());
        scene.hidden_row = matches!(self.script, Script::Tsu(_)).then_some(0);
        if let Script::Link(script) = &self.script {
            scene.style = script.deal.rules().wall.map_or(scene.style, Style::Walled);
        }
        Scene { caption: sentence.clone(), sentence, ..scene }
    }
}

fn cells_of(step: Move) -> Vec<Cell> {
    match step {
        Move::Click(cell) => vec![cell],
        Move::Query(Query { from, to }) | Move::Remove(Query { from, to }) => vec![from, to],
        Move::Tsu(_) | Move::Puyo(_) => Vec::new(),
    }
}

/// Names a colour as the picture does, and as the request does where that differs.
fn colour_name(colour: Colour, style: Style) -> String {
    match letter_of(colour) {
        Some(letter) if style == Style::Letters => format!("{letter} (colour {colour})"),
        _ => format!("colour {colour}"),
    }
}

fn sentence(request: &Request, reply: &Reply, style: Style) -> String {
    let points = match reply.score {
        None | Some(0) => String::new(),
        Some(score) => format!(", for {}", counted(score, "point")),
    };
    match *request {
        Request::Click { cell } => match reply.removed.unwrap_or(0) {
            0 => format!("a click on {cell:?} removes nothing"),
            removed => format!("a click on {cell:?} removes {}{points}", counted(removed, "tile")),
        },
        Request::Drop { axis, child, column, rotation } => {
            let side = ["above it", "to its right", "below it", "to its left"][rotation as usize];
            let result = match reply.chains.unwrap_or(0) {
                0 => "nothing pops".to_owned(),
                chains => format!("a chain of {chains} follows{points}"),
            };
            let axis = colour_name(axis, style);
            let child = colour_name(child, style);
            format!("{axis} drops in column {column} with {child} {side}, and {result}")
        }
        Request::Query { from, to } => match reply.linked {
            Some(true) => format!("{from:?} and {to:?} are linked"),
            _ => format!("{from:?} and {to:?} are not linked"),
        },
        Request::Remove { from, to } => format!("{from:?} and {to:?} are removed"),
        Request::Load(_) => "the board is loaded".to_owned(),
    }
}

/// Makes a grid of an engine's rows, which may have any shape, in about the size of the right one.
fn grid_near(expected: &Grid, rows: &Rows) -> Grid {
    let near = |side: usize, right: usize| side.clamp(right, right + MOST_EXTRA);
    let width = near(rows.iter().map(Vec::len).max().unwrap_or(0), expected.width());
    let height = near(below_empty_rows(rows).len(), expected.height());
    let colour = |cell: Cell| rows.iter().rev().nth(cell.row)?.get(cell.column).copied();
    Grid::from_fn(width, height, |cell| colour(cell).unwrap_or(EMPTY))
}
