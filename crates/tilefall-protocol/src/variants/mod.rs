//! Names the rules under which an engine that has failed does agree.
//!
//! A game's module only proposes variants. One is named once a whole run has passed under it.

mod link;
mod samegame;
mod tsu;

use std::io;

use tilefall_core::Game;
use tilefall_lockstep::harness::Session;

use super::cases::{self, Sample};
use super::client::Client;
use super::difference::Difference;
use super::directed;
use super::message::Reply;
use super::options::Options;

/// The random games that are played after the directed ones, to see the scores in more mixtures.
const RANDOM_GAMES: u64 = 100;

/// Other rules that an engine may have.
struct Variant {
    /// The run's options, with those rules.
    options: Options,
    /// What must be added to the command to get them.
    flags: String,
}

/// Other rules under which a whole run agrees in all keys but one.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct NearVariant {
    /// The options, as they are typed.
    pub(super) options: String,
    /// The key that is still wrong.
    pub(super) but_for: String,
}

/// A game, and the engine's reply to each of its requests.
type Answered = (Sample, Vec<Reply>);

/// How a whole run ends.
enum Trial {
    Passed,
    /// It failed, on this key if a key was at fault.
    Failed(Option<String>),
}

/// Adds to a failure the rules under which the engine agrees, or else those that leave one other key wrong.
pub(super) fn name(client: &Client, options: Options, failure: &mut Difference) -> io::Result<()> {
    let variants = match options.game {
        Game::Tsu => tsu::propose(client, options)?,
        Game::Samegame | Game::Popstar => samegame::propose(client, options)?,
        Game::Link => link::propose(options),
        Game::Puyo => Vec::new(),
    };
    let mut near = Vec::new();
    for variant in variants {
        match try_out(client, variant.options)? {
            Trial::Passed => {
                failure.agrees_under = Some(variant.flags);
                return Ok(());
            }
            Trial::Failed(Some(key)) if failure.key() != Some(&key) => near.push((variant, key)),
            Trial::Failed(_) => {}
        }
    }
    for (variant, key) in near {
        let mut lenient = client.clone();
        lenient.ignored.push(key.clone());
        if matches!(try_out(&lenient, variant.options)?, Trial::Passed) {
            failure.nearly_agrees_under =
                Some(NearVariant { options: variant.flags, but_for: key });
            break;
        }
    }
    Ok(())
}

/// Collects the engine's replies to many games, right or not. It returns nothing if the engine stops answering.
fn interview(client: &Client, options: Options) -> io::Result<Option<Vec<Answered>>> {
    let mut engine = client.engine.borrow_mut();
    engine.restart();
    let mut games = Vec::new();
    for (_, sample) in
        cases::numbered(options, 0..directed::games(&options).len() as u64 + RANDOM_GAMES)
    {
        let mut replies = Vec::new();
        for request in &sample.requests {
            let Ok((mut reply, _)) = engine.ask(request)? else { return Ok(None) };
            client.ignored.iter().for_each(|key| reply.remove(key));
            replies.push(reply);
        }
        games.push((sample, replies));
    }
    Ok(Some(games))
}

/// Plays a whole run in a fresh process, and shrinks nothing.
fn try_out(client: &Client, options: Options) -> io::Result<Trial> {
    client.engine.borrow_mut().restart();
    client.ledger.take();
    let mut session = Session::default();
    for (_, sample) in cases::of_run(options) {
        if let Some(failure) = client.play(&sample, &mut session)? {
            return Ok(Trial::Failed(failure.key().map(str::to_owned)));
        }
    }
    Ok(client.engine.borrow_mut().finish().map_or(Trial::Failed(None), |_| Trial::Passed))
}
