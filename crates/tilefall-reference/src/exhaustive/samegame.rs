//! Every game of SameGame on one board.

use std::collections::HashMap;

use tilefall_core::samegame::{Group, Rules};
use tilefall_core::{Cell, Grid, Position, unwatched};

use crate::samegame::{Game, end_score, move_score};

/// Every position that a board can reach, with its moves. The rules affect only the scores.
///
/// # Examples
///
/// ```
/// use tilefall_core::samegame::Rules;
/// use tilefall_reference::exhaustive::GameGraph;
///
/// // Taking the green tiles first joins the red ones.
/// let graph = GameGraph::explore(&"RGR\nRGR".parse()?, 100).unwrap();
/// let best = graph.most_points(Rules::Standard).pop().unwrap();
/// assert_eq!(best.value, 4 + 1000);
/// # Ok::<(), tilefall_core::ReadError>(())
/// ```
pub struct GameGraph {
    /// Each position comes after all those that it leads to, so the start is the last.
    nodes: Vec<Node>,
}

struct Node {
    grid: Grid,
    /// Each move, with the index of the position after it.
    moves: Vec<(Group, usize)>,
}

/// The best that can be done from one position.
#[derive(Clone, Copy, Debug)]
pub struct Optimum {
    /// The points still to come, or minus the number of tiles left at the end.
    pub value: i64,
    /// A best move and the index of the position after it, unless the game is over.
    next: Option<(Cell, usize)>,
}

impl Optimum {
    /// Returns a line that reaches this value, given the optima of all positions.
    pub fn line(self, optima: &[Self]) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = self.next;
        while let Some((cell, index)) = next {
            line.push(cell);
            next = optima[index].next;
        }
        line
    }
}

impl GameGraph {
    /// Plays every game on the board. Returns `None` if they have more than about `most` positions.
    pub fn explore(board: &Position, most: usize) -> Option<Self> {
        let mut graph = Self { nodes: Vec::new() };
        graph.add(&Game::new(board, Rules::Standard), &mut HashMap::new(), most)?;
        Some(graph)
    }

    /// Returns the index of the game's position, after adding it if it is new.
    fn add(&mut self, game: &Game, known: &mut HashMap<Grid, usize>, most: usize) -> Option<usize> {
        if let Some(&index) = known.get(game.grid()) {
            return Some(index);
        }
        if self.nodes.len() >= most {
            return None;
        }
        let mut moves = Vec::new();
        for group in game.groups() {
            let mut next = game.clone();
            next.click(group.anchor, unwatched);
            moves.push((group, self.add(&next, known, most)?));
        }
        let index = self.nodes.len();
        known.insert(game.grid().clone(), index);
        self.nodes.push(Node { grid: game.grid().clone(), moves });
        Some(index)
    }

    /// Lists the positions. The start is the last.
    pub fn positions(&self) -> impl Iterator<Item = &Grid> {
        self.nodes.iter().map(|node| &node.grid)
    }

    /// Returns the most points that can still be scored from each position, with those of the ending.
    pub fn most_points(&self, rules: Rules) -> Vec<Optimum> {
        self.optima(|size| move_score(rules, size), |end| end_score(rules, end))
    }

    /// Returns the fewest tiles that can be left from each position, negated.
    pub fn fewest_tiles(&self) -> Vec<Optimum> {
        self.optima(|_| 0, |end| -(end.tile_count() as i64))
    }

    fn optima(
        &self,
        of_move: impl Fn(usize) -> i64,
        of_end: impl Fn(&Grid) -> i64,
    ) -> Vec<Optimum> {
        let mut optima: Vec<Optimum> = Vec::new();
        for node in &self.nodes {
            let options = node.moves.iter().map(|&(group, index)| Optimum {
                value: of_move(group.size) + optima[index].value,
                next: Some((group.anchor, index)),
            });
            let best = options.max_by_key(|option| option.value);
            optima.push(best.unwrap_or_else(|| Optimum { value: of_end(&node.grid), next: None }));
        }
        optima
    }
}
