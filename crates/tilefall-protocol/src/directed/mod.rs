//! The games that are played first, because random ones may miss what they reach: every entry of
//! every table of scores, every ending and every shape of path.

mod link;
mod puyo;
mod samegame;

use tilefall_core::Game;
use tilefall_core::samegame::Rules;
use tilefall_core::shisen::Direction;
use tilefall_lockstep::games;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{
    Action, Case, EngineUnderTest, Engines, Failure, Property, Session,
};

use super::cases::Sample;
use super::options::Options;
use super::reach::{self, Observer};
use super::script::Script;

/// The stream of choices, which no numbered case has.
const STREAM: u64 = u64::MAX;
/// The most moves of a long game, which is more than a byte counts.
const MOST_MOVES: usize = 300;
/// Rules in which no two entries of a table are alike, so that a wrong index shows.
const OTHER_TSU_RULES: &str = "--hidden-garbage-pops --colour-bonus 1,2,4,8,16 \
    --chain-power 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19 \
    --group-bonus 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24";

/// Rules in which every coefficient counts.
const OWN_SAMEGAME_RULES: &str =
    "schadd --score (n^3+9n^2-4n+30)/6 --clear-bonus 77 --leftover-penalty 2n^3-3n^2+5n-7";

/// Lists the directed games that keep to the options. The seed changes their colours and places.
pub(super) fn games(options: &Options) -> Vec<Sample> {
    let choices = &mut Choices::seeded(options.seed, STREAM);
    let bounds = &options.bounds();
    let scripts = match options.game {
        Game::Samegame | Game::Popstar => {
            samegame::games(bounds, options.samegame_rules(), choices)
        }
        Game::Tsu | Game::Puyo => puyo::games(bounds, options.game, choices),
        Game::Link => link::games(bounds, options.link_rules(), choices),
    };
    let fitted = scripts.into_iter().filter_map(|script| Sample::fit_new(script, options));
    fitted.filter(|sample| sample.requests.len() > 1).collect()
}

/// The directed games of one game under each of its rules, for our own back ends.
pub struct DirectedJob(Vec<Options>);

impl DirectedJob {
    /// The games that have such a job. PopStar is among the rules of SameGame.
    pub const GAMES: [Game; 4] = [Game::Samegame, Game::Tsu, Game::Puyo, Game::Link];

    /// Tsu fields with chains of every length and groups of every size, each with the pair that sets
    /// it off. Such a field takes seconds to find, so they are kept.
    pub const FIELDS: &str = include_str!("fields.txt");

    /// Makes the job of one of those games.
    ///
    /// # Panics
    ///
    /// It panics if the rules that it names do not parse, which is a bug in Tilefall.
    pub fn new(game: Game, seed: u64) -> Self {
        let plain = Options { seed, ..Options::new(game) };
        let scored = |&rules| Options { rules: Some(rules), ..plain };
        Self(match game {
            Game::Samegame => {
                let own = OWN_SAMEGAME_RULES.parse().expect("these are rules");
                Rules::ALL.iter().chain([&own]).map(scored).collect()
            }
            Game::Link => {
                let falling = |&direction| Options { gravity: true, direction, ..plain };
                let still =
                    [plain, Options { margin: false, ..plain }, Options { walls: true, ..plain }];
                still.into_iter().chain(Direction::ALL.iter().map(falling)).collect()
            }
            Game::Tsu => {
                let tsu_rules = OTHER_TSU_RULES.parse().expect("these are rules");
                vec![plain, Options { tsu_rules, ..plain }]
            }
            _ => vec![plain],
        })
    }

    /// Counts its cases, each of which is all the games under one set of rules.
    pub fn cases(&self) -> u64 {
        self.0.len() as u64
    }

    /// Lists the points that its games are made to reach.
    pub fn coverage_points(&self) -> Vec<&'static str> {
        reach::directed_points(&self.0[0])
    }

    /// Checks every back end on one case.
    ///
    /// # Errors
    ///
    /// It returns the first disagreement, shrunk.
    pub fn verify(&self, case: u64, session: &mut Session) -> Result<(), Box<Failure>> {
        for Sample { script, .. } in self.0.get(case as usize).into_iter().flat_map(games) {
            let observer = Observer::new(&script, Default::default());
            match &script {
                Script::Samegame(case) => {
                    verify(case, games::samegame::FreePlay::NAME, observer, session)
                }
                Script::Tsu(case) => verify(case, games::tsu::Chains::NAME, observer, session),
                Script::Puyo(case) => verify(case, games::puyo::Drops::NAME, observer, session),
                Script::Link(case) => {
                    verify(case, games::shisen::Removals::NAME, observer, session)
                }
            }?;
        }
        Ok(())
    }
}

/// Checks every back end on a case of a property, with the observer beside them.
fn verify<Start: 'static, A: Action, C: Case<Subject = Engines<Start, A>>>(
    case: &C,
    property: &'static str,
    observer: Observer,
    session: &mut Session,
) -> Result<(), Box<Failure>>
where
    Observer: EngineUnderTest<A>,
{
    let engines = move |start: &Start| {
        let mut engines = C::SHIPPED(start);
        engines.push(Box::new(observer.clone()));
        engines
    };
    let Err(mismatch) = case.check(&engines, session) else { return Ok(()) };
    // This fails too, and shrinks the case.
    case.verify(property, session)?;
    Err(Box::new(Failure::new(property, case.to_string(), mismatch)))
}
