//! The `TsuMatch` class.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tilefall_core::{Colour, Rng};
use tilefall_engine::tsu::{self, Match, MatchField, MoveError, Pair, Placement, Player};

use crate::convert::{Int, value_error};
use crate::package::NamedTuple;
use crate::tsu::{Tsu, VISIBLE_PAIRS, advise, colours_of, named, pair_of, placement_of};

static PLAYER: NamedTuple = NamedTuple::called("Player");
static TURN: NamedTuple = NamedTuple::called("Turn");

const POINTS_PER_GARBAGE: u64 = 70;
/// The garbage that the bot builds to send, which is as much as falls at once.
const ATTACK: u64 = 30;

/// The arguments of `_restore`.
type Pickled = (u32, [Tsu; 2], Vec<(Colour, Colour)>, Vec<(usize, (usize, &'static str))>);

fn side_at(side: Int) -> PyResult<usize> {
    side.within(0..=1, "the side")
}

fn visible_pairs(player: &Player) -> [Pair; VISIBLE_PAIRS] {
    std::array::from_fn(|ahead| player.pair(ahead))
}

/// Returns the score that the bot builds for: enough to cancel what waits, or else to attack.
fn target_of(player: &Player) -> u32 {
    let tray = player.tray();
    let garbage = if tray.waiting() > 0 { tray.waiting() } else { ATTACK };
    let points = garbage.saturating_mul(POINTS_PER_GARBAGE).saturating_sub(tray.carried_points());
    points.try_into().unwrap_or(u32::MAX)
}

/// A Puyo Puyo Tsu match between players 0 and 1, with offsetting, all clears and garbage.
///
/// Both players get `esports_pairs(seed)`, and the seed also chooses the columns that garbage
/// falls in. `pairs` replaces the first of those 128 pairs, or all of them. `fields` are the two
/// fields to start on, each a `Tsu` or an array.
///
/// Time is not modelled, so the caller says who moves next, and an attack reaches the other's
/// tray at once. A copy or a pickle plays on exactly as the match would.
#[pyclass(module = "tilefall")]
#[derive(Clone)]
pub(crate) struct TsuMatch {
    game: Box<Match>,
    /// The generator's state cannot be saved, so a pickle plays the moves again from the start.
    seed: u32,
    start: Box<[Player; 2]>,
    played: Vec<(usize, Placement)>,
}

#[pymethods]
impl TsuMatch {
    #[new]
    #[pyo3(signature = (seed, *, fields=None, pairs=None))]
    fn new(
        seed: Int,
        fields: Option<Vec<Bound<'_, PyAny>>>,
        pairs: Option<Vec<[Int; 2]>>,
    ) -> PyResult<Self> {
        let seed = seed.within(0..=u32::MAX, "the seed")?;
        let mut queue = tsu::esports_pairs(seed);
        if let Some(pairs) = pairs {
            Int(pairs.len() as i128).within(1..=queue.len(), "the number of pairs")?;
            for (slot, pair) in queue.iter_mut().zip(pairs) {
                *slot = pair_of(pair)?;
            }
        }
        let fields = match fields.as_deref() {
            None => [MatchField::default(); 2],
            Some([first, second]) => [Tsu::field_of(first)?, Tsu::field_of(second)?],
            Some(fields) => {
                let count = fields.len();
                return Err(value_error(format_args!("a match has 2 fields, not {count}")));
            }
        };
        let start = fields.map(|field| Player::new(field, queue));
        let game = Box::new(Match::new(start, Rng::new(seed.into())));
        Ok(Self { game, seed, start: Box::new(start), played: Vec::new() })
    }

    /// Both players as they are now. Changing one of their fields does not change the match.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let [first, second] = self.game.players().each_ref().map(|player| {
            let field = Tsu::from(*player.field());
            let pairs = visible_pairs(player).map(colours_of);
            let tray = player.tray();
            PLAYER.of(py, (field, pairs, player.moves(), tray.waiting(), tray.carried_points()))
        });
        PyTuple::new(py, [first?, second?])
    }

    /// The side that has lost, which ends the match, or `None`.
    #[getter]
    fn loser(&self) -> Option<usize> {
        self.game.loser()
    }

    /// Place a player's pair at `(column, rotation)`, and play out the turn.
    ///
    /// A chain first cancels the garbage that waits, and sends the rest. With no chain, up to 30
    /// garbage puyos fall. If the match is over, or the placement is not among the field's
    /// `reachable()`, this raises `ValueError` and changes nothing.
    fn play<'py>(
        &mut self,
        py: Python<'py>,
        side: Int,
        placement: (Int, String),
    ) -> PyResult<Bound<'py, PyAny>> {
        let side = side_at(side)?;
        let placement = placement_of(placement)?;
        let (chain, exchange) = self.game.play(side, placement).map_err(|error| {
            value_error(format_args!("player {side} cannot play {:?}: {error}", named(placement)))
        })?;
        self.played.push((side, placement));
        let all_clear = self.game.players()[side].field().field.is_empty();
        let fallen = PyTuple::new(py, exchange.fallen)?;
        let cancelled = exchange.cancelled;
        TURN.of(py, (chain.links, chain.score, all_clear, cancelled, exchange.sent, fallen))
    }

    /// Ask the bot for a player's move, as `Tsu.best_move` does with the three visible pairs.
    ///
    /// It builds a chain that sends 30 garbage puyos, and fires sooner if that cancels all that
    /// wait. The budget is `time` in seconds or `nodes`. The match does not change.
    #[pyo3(signature = (side, *, time=None, nodes=None))]
    fn best_move<'py>(
        slf: &Bound<'py, Self>,
        side: Int,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let game = Match::clone(&slf.try_borrow()?.game);
        let player = &game.players()[side_at(side)?];
        if game.loser().is_some() {
            return Err(value_error(MoveError::GameOver));
        }
        let pairs = visible_pairs(player).to_vec();
        advise(slf.py(), *player.field(), pairs, target_of(player), time, nodes)
    }

    /// Return an independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let fields = self.start.each_ref().map(|player| Tsu::from(*player.field()));
        let pairs = (0..128).map(|ahead| colours_of(self.start[0].pair(ahead))).collect();
        let played = self.played.iter().map(|&(side, at)| (side, named(at))).collect();
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (self.seed, fields, pairs, played)))
    }

    /// Pickles name this method, so its arguments may only grow.
    #[classmethod]
    fn _restore(
        class: &Bound<'_, PyType>,
        seed: Int,
        fields: Vec<Bound<'_, PyAny>>,
        pairs: Vec<[Int; 2]>,
        played: Vec<(Int, (Int, String))>,
    ) -> PyResult<Self> {
        let mut game = Self::new(seed, Some(fields), Some(pairs))?;
        for (side, placement) in played {
            game.play(class.py(), side, placement)?;
        }
        Ok(game)
    }

    fn __repr__(&self) -> String {
        let [first, second] = self.game.players().each_ref().map(Player::moves);
        format!("<TsuMatch of seed {}, after {first} and {second} moves>", self.seed)
    }
}
