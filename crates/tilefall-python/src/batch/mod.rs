//! Many games that are played in one call, for the vector environments.
//!
//! A batch has no randomness and counts no steps. `tilefall.envs` chooses the seeds and decides when
//! an episode restarts, so that a vector environment plays just what single ones would.

mod samegame;
mod shisen;
mod tsu;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{Int, value_error};
use crate::samegame::SameGame;
use crate::shisen::Shisen;

const MOST_GAMES: usize = 1 << 20;
/// A failed allocation would abort Python, and a Shisen-Sho mask can have a million entries.
const MOST_MASK_BYTES: usize = 1 << 30;

/// One of a batch's games.
trait Game: Send + Sync {
    /// Returns the length of an observation, and the number of actions.
    fn sizes(&self) -> (usize, usize);

    /// Starts the episode that this seed deals.
    fn restart(&mut self, seed: u64) -> PyResult<()>;

    /// Plays an action, and returns its reward and whether the game has ended. An action that is
    /// not legal changes nothing.
    fn play(&mut self, action: usize) -> (i64, bool);

    /// Writes the observation, and 1 for each legal action. Both slices hold zeros before.
    fn observe(&self, observation: &mut [u8], mask: &mut [u8]);

    /// Returns the game as a single environment holds it.
    fn state(&self, py: Python<'_>) -> PyResult<Py<PyAny>>;

    /// Returns a game with these settings that is in `state`, or an error if that does not fit them.
    fn in_state(&self, state: &Bound<'_, PyAny>) -> PyResult<Box<dyn Game>>;

    fn boxed_clone(&self) -> Box<dyn Game>;
}

fn expect_shape((height, width): (usize, usize), found: (usize, usize)) -> PyResult<()> {
    if found == (height, width) {
        return Ok(());
    }
    let (rows, columns) = found;
    let reason = format!("the board must have {height} rows of {width}, not {rows} of {columns}");
    Err(value_error(reason))
}

/// The class, its arguments, and the state of each game.
type Pickled<'py> = (Bound<'py, PyType>, (Py<PyAny>, usize, u8), Vec<Py<PyAny>>);

/// An observation and a mask for each game, a game to a row.
type Views<'py> = (Bound<'py, PyArray2<u8>>, Bound<'py, PyArray2<u8>>);

/// A reward for each game, and whether it has ended.
type Outcomes<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>);

/// The games of a vector environment. Use it through `gymnasium.make_vec`.
///
/// They all start in `state`, which is a `SameGame`, a `Shisen`, or a `Tsu` with its 128 pairs.
/// `colours` is the number that SameGame boards are dealt in.
#[pyclass(module = "tilefall._native")]
pub(crate) struct Batch {
    games: Vec<Box<dyn Game>>,
    colours: u8,
    observation_size: usize,
    actions: usize,
}

impl Batch {
    fn index(&self, index: Int) -> PyResult<usize> {
        index.within(0..=self.games.len() - 1, "the index")
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(state: &Bound<'_, PyAny>, count: Int, colours: Int) -> PyResult<Self> {
        let game: Box<dyn Game> = if let Ok(game) = state.cast::<SameGame>() {
            Box::new(samegame::Episode::new(&game.borrow(), colours)?)
        } else if let Ok(game) = state.cast::<Shisen>() {
            Box::new(shisen::Episode::new(&game.borrow())?)
        } else {
            Box::new(tsu::Episode::new(state)?)
        };
        let (observation_size, actions) = game.sizes();
        let count = count.within(1..=MOST_GAMES.min(MOST_MASK_BYTES / actions), "num_envs")?;
        let games = (0..count).map(|_| game.boxed_clone()).collect();
        let colours = colours.within(0..=u8::MAX, "colours")?;
        Ok(Self { games, colours, observation_size, actions })
    }

    /// Start a new episode in each game that is listed as `(index, seed)`.
    fn restart(&mut self, seeds: Vec<(Int, Int)>) -> PyResult<()> {
        for (index, seed) in seeds {
            let index = self.index(index)?;
            self.games[index].restart(seed.seed()?)?;
        }
        Ok(())
    }

    /// Return a copy of each game's state.
    fn states(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.games.iter().map(|game| game.state(py)).collect()
    }

    /// Replace each game that is listed as `(index, state)`. If any does not fit, none is replaced.
    fn load(&mut self, states: Vec<(Int, Bound<'_, PyAny>)>) -> PyResult<()> {
        let mut loaded = Vec::with_capacity(states.len());
        for (index, state) in states {
            let index = self.index(index)?;
            loaded.push((index, self.games[index].in_state(&state)?));
        }
        for (index, game) in loaded {
            self.games[index] = game;
        }
        Ok(())
    }

    /// Play an action in every game, and return the rewards and which games have ended.
    ///
    /// If any action is out of range, none is played.
    fn play<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Outcomes<'py>> {
        let py = actions.py();
        let count = self.games.len();
        if actions.len() != count {
            return Err(value_error(format_args!(
                "expected {count} actions, not {}",
                actions.len()
            )));
        }
        let check = |&action: &i64| Int(action.into()).within(0..=self.actions - 1, "an action");
        let actions: Vec<usize> = actions.as_array().iter().map(check).collect::<PyResult<_>>()?;
        let (rewards, ended): (Vec<f64>, Vec<bool>) = py.detach(|| {
            let outcomes =
                self.games.iter_mut().zip(actions).map(|(game, action)| game.play(action));
            outcomes.map(|(reward, has_ended)| (reward as f64, has_ended)).unzip()
        });
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, ended)))
    }

    /// Return new arrays of the observations and the action masks, with a row for each game.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Views<'py>> {
        let count = self.games.len();
        let size = self.observation_size;
        let actions = self.actions;
        let mut observations = vec![0; count * size];
        let mut masks = vec![0; count * actions];
        py.detach(|| {
            let rows = observations.chunks_exact_mut(size).zip(masks.chunks_exact_mut(actions));
            for (game, (observation, mask)) in self.games.iter().zip(rows) {
                game.observe(observation, mask);
            }
        });
        let observations = PyArray1::from_vec(py, observations).reshape([count, size])?;
        Ok((observations, PyArray1::from_vec(py, masks).reshape([count, actions])?))
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { games: self.games.iter().map(|game| game.boxed_clone()).collect(), ..*self }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        let arguments = (self.games[0].state(py)?, self.games.len(), self.colours);
        Ok((py.get_type::<Self>(), arguments, self.states(py)?))
    }

    fn __setstate__(&mut self, states: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        self.load((0..).map(Int).zip(states).collect())
    }
}
