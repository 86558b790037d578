//! Draws the requests of a failing game, in the protocol's own coordinates.

use tilefall_core::link::Query;
use tilefall_core::text::letter_of;
use tilefall_core::tsu::Rotation;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Tiles};
use tilefall_draw::{Marks, Scene, Story, Style, counted, why_not_linked};

use crate::compare::{below_empty_rows, colour_at, corners};
use crate::message::{Reply, Request, Rows};
use crate::script::{Move, Script};
use crate::server::LoadedGame;

/// An engine's board is drawn up to this many cells beyond the right one.
const MOST_EXTRA: usize = 4;

/// Draws the last `most` moves. If the engine's `actual` reply to the last has a wrong board, or `key`
/// names its path, a further scene shows that beside the right board.
pub(crate) fn story(
    requests: &[Request],
    actual: Option<&Reply>,
    key: Option<&str>,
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
        scenes.extend(artist.beside(request, actual, key));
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
        let mut sentence = sentence(request, &reply, self.style);
        if let (Move::Query(Query { from, to }), Some(false)) = (step, reply.linked) {
            let ends = [before.get(from), before.get(to)];
            sentence += &format!(", because {}", why_not_linked(ends, self.style_of_tiles()));
        }
        Some(self.finish(scene, format!("Move {}: {sentence}.", self.moves)))
    }

    /// Draws the right board beside the engine's board or path, if its reply to `request` has a
    /// fault that a picture can show.
    fn beside(&self, request: &Request, actual: &Reply, key: Option<&str>) -> Option<Scene> {
        let expected = &self.game.tiles().to_grid();
        let path = actual.path.as_ref().filter(|path| key == Some("path") && !path.is_empty());
        let Some(path) = path else { return self.beside_board(expected, actual.board.as_ref()?) };
        let ends = self.script.move_of(request).map(cells_of).unwrap_or_default();
        let plain = Marks::new(ends.clone(), &[]);
        let line = Marks::new(ends, &corners(path, expected.height()));
        let panels = [("expected", expected, &plain), ("actual", expected, &line)];
        let sentence = "The engine's path is drawn on the second board.";
        Some(self.finish(Scene::draw(self.style, &panels), sentence.into()))
    }

    /// Draws both boards, each in its own shape, unless they would look the same.
    fn beside_board(&self, expected: &Grid, rows: &Rows) -> Option<Scene> {
        let rows = below_empty_rows(rows);
        // The reference may have dropped its empty columns.
        let width = self.script.board().width();
        let height = self.script.board().height().max(expected.height());
        let right =
            |cell: Cell| (cell.column < width && cell.row < height).then(|| expected.get(cell));
        let given = |cell: Cell| match cell.row < rows.len() {
            true => colour_at(rows, cell),
            false => right(cell).and(Some(EMPTY)),
        };
        let near = |side: usize, right: usize| side.clamp(right, right + MOST_EXTRA);
        let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
        let area = Grid::new(near(widest, width), near(rows.len(), height));
        let wrong = Vec::from_iter(area.cells().filter(|&cell| right(cell) != given(cell)));
        if wrong.is_empty() {
            return None;
        }
        let marks = Marks::new(wrong, &[]);
        let mut scene =
            Scene::draw(self.style, &[("expected", &area, &marks), ("actual", &area, &marks)]);
        // A grid cannot lack a cell, so the colours go straight into the picture.
        let boards: [&dyn Fn(Cell) -> Option<Colour>; 2] = [&right, &given];
        for (panel, colour) in scene.panels.iter_mut().zip(boards) {
            for (spots, &row) in panel.spots.iter_mut().zip(&scene.rows) {
                for (spot, &column) in spots.iter_mut().zip(&scene.columns) {
                    spot.colour = colour(Cell::new(column as usize - 1, row as usize - 1));
                }
            }
        }
        Some(self.finish(scene, "The engine's board differs in the marked cells.".into()))
    }

    /// The style that the tiles are written in. The rows are numbered by `self.style`.
    fn style_of_tiles(&self) -> Style {
        match &self.script {
            Script::Link(script) => script.deal.rules().wall.map_or(self.style, Style::Walled),
            _ => self.style,
        }
    }

    /// Captions a scene, and numbers its rows and columns as requests do.
    fn finish(&self, mut scene: Scene, sentence: String) -> Scene {
        let height = self.script.board().height() as isize;
        scene.rows.iter_mut().for_each(|row| *row = height - *row);
        scene.columns.iter_mut().for_each(|column| *column -= 1);
        scene.crop = scene.crop.map(|_| "part of the board".to_owned());
        scene.hidden_row = matches!(self.script, Script::Tsu(_)).then_some(0);
        scene.style = self.style_of_tiles();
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
            let side = match rotation {
                Rotation::Up => "above it".to_owned(),
                Rotation::Right => format!("to its right, in column {}", column + 1),
                Rotation::Down => "below it".to_owned(),
                Rotation::Left => format!("to its left, in column {}", column - 1),
            };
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
