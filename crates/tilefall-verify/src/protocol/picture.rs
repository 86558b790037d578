//! Draws the requests of a failing game, in the protocol's own coordinates.

use tilefall_core::link::Query;
use tilefall_core::{Cell, EMPTY, Grid, Tiles};

use super::compare::corners;
use super::game::{Move, Start};
use super::message::{Reply, Request};
use super::server::LoadedGame;
use tilefall_lockstep::draw::{Marks, Scene, Story, Style, counted};

/// An engine's board is drawn up to this many cells beyond the right one.
const MOST_EXTRA: usize = 4;

/// Draws the last `most` moves. If the engine's `actual` reply to the last has a board or a path, a
/// further scene shows that beside the right board. `fault` is added to the last sentence.
pub(super) fn story(
    requests: &[Request],
    actual: Option<&Reply>,
    fault: &str,
    most: usize,
) -> Story {
    let mut scenes = Vec::new();
    let mut current = None;
    for (index, request) in requests.iter().enumerate() {
        if let Request::Load(load) = request {
            current = Start::of(load).ok().map(|start| (LoadedGame::new(&start, true), start, 0));
        }
        let Some((game, start, moves)) = &mut current else { continue };
        let before = game.tiles().to_grid();
        let style = style_of(start);
        let Ok(step) = start.move_of(request) else {
            if requests.get(index + 1).is_none_or(|next| matches!(next, Request::Load(_))) {
                let scene = Scene::draw(style, &[("", &before, &Marks::default())]);
                scenes.push(finish(
                    Scene { opens_case: true, ..scene },
                    "The board is loaded.".into(),
                    start,
                    None,
                ));
            }
            continue;
        };
        let mut frames = Vec::new();
        let mut record = |step, tiles: &dyn Tiles| frames.push((step, tiles.to_grid()));
        let reply = game.play(step, Some(&mut record)).unwrap_or_default();
        *moves += 1;
        if requests.len() - index <= most {
            let frames = Vec::from_iter(frames.iter().map(|(step, grid)| (*step, grid)));
            let scene = Scene {
                opens_case: *moves == 1,
                ..Scene::of_move(style, &before, &frames, Marks::new(cells_of(step), &[]))
            };
            let next = requests.get(index + 1);
            scenes.push(finish(
                scene,
                format!("Move {moves}: {}.", sentence(request, &reply)),
                start,
                next,
            ));
        }
    }
    if let (Some((game, start, _)), Some(actual)) = (&current, actual) {
        let last = requests.last().and_then(|request| start.move_of(request).ok());
        let scene = beside(&game.tiles().to_grid(), actual, last, style_of(start));
        scenes.extend(scene.map(|scene| {
            finish(
                scene,
                "The reference is on the left, and the engine on the right.".into(),
                start,
                None,
            )
        }));
    }
    if let Some(last) = scenes.last_mut().filter(|_| !fault.is_empty()) {
        last.sentence += &format!(" The fault is that {fault}.");
    }
    Story::of_scenes(scenes)
}

fn style_of(start: &Start) -> Style {
    if matches!(start, Start::Tsu(_)) { Style::Letters } else { Style::Numbers }
}

/// Captions a scene, and numbers its rows and columns as requests do.
fn finish(mut scene: Scene, sentence: String, start: &Start, next: Option<&Request>) -> Scene {
    let height = start.tiles().height() as isize;
    scene.rows.iter_mut().for_each(|row| *row = height - *row);
    scene.columns.iter_mut().for_each(|column| *column -= 1);
    scene.crop = scene.crop.map(|_| "part of the board".to_owned());
    scene.hidden_row = matches!(start, Start::Tsu(_)).then_some(0);
    if let Some(&Request::Drop { axis, child, .. }) = next {
        scene.next_pair = Some([axis, child]);
    }
    Scene { caption: sentence.clone(), sentence, ..scene }
}

fn cells_of(step: Move) -> Vec<Cell> {
    match step {
        Move::Click(cell) => vec![cell],
        Move::Query(Query { from, to }) | Move::Remove(Query { from, to }) => vec![from, to],
        Move::Tsu(_) | Move::Puyo(_) => Vec::new(),
    }
}

fn sentence(request: &Request, reply: &Reply) -> String {
    let points = reply
        .score
        .filter(|&score| score != 0)
        .map_or(String::new(), |score| format!(", for {}", counted(score, "point")));
    match *request {
        Request::Click { cell } if reply.removed == Some(0) => {
            format!("a click on {cell:?} removes nothing")
        }
        Request::Click { cell } => format!(
            "a click on {cell:?} removes {}{points}",
            counted(reply.removed.unwrap_or(0), "tile")
        ),
        Request::Drop { axis, child, column, rotation } => {
            let side = ["above it", "to its right", "below it", "to its left"][rotation as usize];
            let result = match reply.chains.unwrap_or(0) {
                0 => "nothing pops".to_owned(),
                chains => format!("a chain of {chains} follows{points}"),
            };
            format!(
                "colour {axis} drops in column {column} with colour {child} {side}, and {result}"
            )
        }
        Request::Query { from, to } if reply.linked == Some(true) => {
            format!("{from:?} and {to:?} are linked")
        }
        Request::Query { from, to } => format!("{from:?} and {to:?} are not linked"),
        Request::Remove { from, to } => format!("{from:?} and {to:?} are removed"),
        Request::Load(_) => "the board is loaded".to_owned(),
    }
}

/// Draws the right board beside the engine's board or path, if its reply has one.
fn beside(expected: &Grid, actual: &Reply, step: Option<Move>, style: Style) -> Option<Scene> {
    if let Some(path) = actual.path.as_ref().filter(|path| !path.is_empty()) {
        let ends = || step.into_iter().flat_map(cells_of);
        let marks =
            [Marks::new(ends(), &[]), Marks::new(ends(), &corners(path, expected.height()))];
        return Some(Scene::draw(
            style,
            &[("expected", expected, &marks[0]), ("actual", expected, &marks[1])],
        ));
    }
    let rows = actual.board.as_ref()?;
    let width = rows
        .iter()
        .map(Vec::len)
        .fold(expected.width(), usize::max)
        .min(expected.width() + MOST_EXTRA);
    let filled = rows.iter().skip_while(|row| row.iter().all(|&colour| colour == EMPTY)).count();
    let height = filled.clamp(expected.height(), expected.height() + MOST_EXTRA);
    let colour = |cell: Cell| rows.iter().rev().nth(cell.row)?.get(cell.column).copied();
    let board = Grid::from_fn(width, height, |cell| colour(cell).unwrap_or(EMPTY));
    let marks = Marks::differences(expected, &board);
    Some(Scene::draw(style, &[("expected", expected, &marks), ("actual", &board, &marks)]))
}
