//! Many games that are played in one call, for the vector environments.
//!
//! A batch has no randomness and counts no steps. `tilefall.envs` chooses the seeds and decides when
//! an episode restarts, so that a vector environment plays just what single ones would.

mod samegame;
mod tsu;

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::convert::{Int, value_error};

const MOST_GAMES: usize = 1 << 20;

/// One of a batch's games.
trait Game: Send + Sync {
    /// Starts the episode that this seed deals.
    fn restart(&mut self, seed: u64);

    /// Plays an action, and returns its reward and whether the game has ended. An action that is
    /// not legal changes nothing.
    fn play(&mut self, action: usize) -> (i64, bool);

    /// Writes the observation, and 1 for each legal action. Both slices hold zeros before.
    fn observe(&self, observation: &mut [u8], mask: &mut [u8]);
}

/// An observation and a mask for each game, a game to a row.
type Views<'py> = (Bound<'py, PyArray2<u8>>, Bound<'py, PyArray2<u8>>);

/// A reward for each game, and whether it has ended.
type Outcomes<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>);

/// The games of a vector environment. Use it through `gymnasium.make_vec`.
#[pyclass(module = "tilefall._native")]
pub(crate) struct Batch {
    games: Vec<Box<dyn Game>>,
    observation_size: usize,
    actions: usize,
}

impl Batch {
    fn of<G: Game + Clone + 'static>(
        game: &G,
        count: Int,
        observation_size: usize,
        actions: usize,
    ) -> PyResult<Self> {
        let count = count.within(1..=MOST_GAMES, "num_envs")?;
        let games = (0..count).map(|_| Box::new(game.clone()) as Box<dyn Game>).collect();
        Ok(Self { games, observation_size, actions })
    }
}

#[pymethods]
impl Batch {
    /// Make a batch of SameGame boards. An observation is the cells, and an action is one of them.
    #[staticmethod]
    fn samegame(count: Int, width: Int, height: Int, colours: Int, rules: &str) -> PyResult<Self> {
        let game = samegame::Episode::new(width, height, colours, rules)?;
        Self::of(&game, count, game.cells(), game.cells())
    }

    /// Make a batch of Tsu fields. An observation is the cells, and then the next three pairs.
    #[staticmethod]
    fn tsu(count: Int) -> PyResult<Self> {
        Self::of(&tsu::Episode::new(0), count, tsu::OBSERVATION_SIZE, tsu::ACTIONS)
    }

    /// Start a new episode in each game that is listed as `(index, seed)`.
    fn restart(&mut self, seeds: Vec<(Int, Int)>) -> PyResult<()> {
        for (index, seed) in seeds {
            let index = index.within(0..=self.games.len() - 1, "the index")?;
            self.games[index].restart(seed.seed()?);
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
}
