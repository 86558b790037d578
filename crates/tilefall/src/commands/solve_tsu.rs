//! `tilefall solve tsu`, which finds the best move for building a chain.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilefall_core::tsu::{Entry, Event, Move, Pair, Reader, WIDTH, puyop_url};
use tilefall_core::{Colour, Tiles};
use tilefall_engine::tsu::{Field, MatchField};
use tilefall_lockstep::games::tsu::Round;
use tilefall_lockstep::harness::Case;
use tilefall_solve::Budget;
use tilefall_solve::tsu::{Advice, Bot, MOST_PAIRS};

use crate::answer::AnswerOptions;
use crate::files::Source;
use crate::options::Pairs;
use crate::{reading, seconds, signals, terminal};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Find the best move for building a long Puyo Puyo Tsu chain
///
/// The bot sees only the pairs that it is given, and guesses those that follow. A URL's moves are
/// played first. Ctrl-C prints the best move so far.
#[derive(clap::Args)]
pub struct Args {
    /// The fields, or a URL, as `chain` reads them [default: standard input]
    #[arg(value_name = "FILE|URL")]
    field: Option<PathBuf>,
    /// The pair in hand and those that follow, each as axis and child [default: those that end the URL]
    #[arg(long, value_name = "RG,BY")]
    pairs: Option<Pairs>,
    /// The columns, from 1, that start with a puyo in row 14
    #[arg(long, value_name = "1,6", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=6))]
    row_14: Vec<u8>,
    /// Fire a chain as soon as it is sure to score this much
    #[arg(long, value_name = "POINTS", default_value_t = Bot::DEFAULT_TARGET)]
    target: u32,
    /// Positions to look at. The answer is the same on every run of one release
    #[arg(long, value_name = "N", default_value_t = Bot::DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Seconds for each field, in place of --nodes
    #[arg(long, value_name = "S", conflicts_with = "nodes", value_parser = seconds::parse)]
    time: Option<Duration>,
    #[command(flatten)]
    output: AnswerOptions,
}

/// A field, and the pairs that its player sees.
struct Question {
    field: MatchField,
    pairs: Vec<Pair>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.html.check()?;
        let source = Source::file_or_url(self.field.as_deref());
        let mut reader = Reader::new(source.open()?).map_err(|error| source.error(error))?;
        let mut questions = Vec::new();
        while let Some(entry) = reader.next_entry().map_err(|error| source.error(error))? {
            let place = format!("{}, field {}", source.name(), questions.len() + 1);
            reading::print_notes(&entry.notes, None);
            questions.push((self.question(&entry).context(place)?, entry.symbols));
        }
        reading::print_notes(&reader.take_notes(), None);
        let count = questions.len();
        self.output.html.check_one_game(&source, count)?;
        signals::on_stop(|| INTERRUPTED.store(true, Relaxed))?;
        let budget = self.time.map_or(Budget::Nodes(self.nodes), Budget::Time);
        let bot = Bot::new(budget).target(self.target).stop_on(&INTERRUPTED);

        for (number, (Question { field, pairs }, symbols)) in (1..).zip(&questions) {
            let layout = field.field.layout();
            let answer = self.output.start_field(&layout, number, count);
            let advice = bot.best_move(field, pairs)?;
            answer.print(describe(field, &advice)?, to_json(field, &advice))?;
            let guessed = advice.plan.guessed;
            let title = format!("best move: {}, with {guessed} guessed pair(s)", source.name());
            self.output.html.write_game(&title, symbols, || {
                Round::new(layout, advice.plan.moves.clone()).story(0..usize::MAX)
            })?;
            if INTERRUPTED.load(Relaxed) {
                terminal::note(format_args!("stopped early, on field {number} of {count}"));
                let is_done = signals::was_ctrl_c() && number == count;
                return Ok(signals::exit_code().filter(|_| !is_done).unwrap_or(0).into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Plays an entry's events as `chain` does, but with row 14, and picks the pairs to come.
    fn question(&self, entry: &Entry) -> Result<Question> {
        let row_14 = std::array::from_fn(|column| self.row_14.contains(&(column as u8 + 1)));
        let mut field = MatchField::new(Field::new(&entry.layout), row_14);
        if field.field.to_grid() != entry.layout.to_grid() {
            terminal::note("the field has floating puyos, which were settled first");
        }
        if field.field.resolve_count() > 0 {
            terminal::note("the field has a chain of its own, which was played first");
        }
        let mut pairs = Vec::new();
        for event in &entry.events {
            match *event {
                _ if field.field.is_lost() => break,
                Event::Unplaced(pair) => pairs.push(pair),
                Event::Garbage(counts) => field.field.drop_garbage(counts),
                Event::Move(Move { pair, placement }) => {
                    field.play(pair, placement);
                    pairs.clear();
                }
            }
        }
        ensure!(!field.field.is_lost(), "the game is lost: column 3, row 12 is filled");
        if let Some(Pairs(given)) = &self.pairs {
            if !pairs.is_empty() {
                terminal::note("--pairs takes the place of the pairs that end the URL");
            }
            pairs.clone_from(given);
        }
        ensure!(!pairs.is_empty(), "there is no pair to place; give some, as in `--pairs RG,BY`");
        if pairs.len() > MOST_PAIRS {
            terminal::note(format_args!("the bot looks at the first {MOST_PAIRS} pairs only"));
        }
        Ok(Question { field, pairs })
    }
}

fn link(field: &MatchField, advice: &Advice) -> String {
    puyop_url(&field.field.layout(), &advice.plan.moves)
}

fn describe(field: &MatchField, advice: &Advice) -> Result<String> {
    let plan = &advice.plan;
    let mut text = format!("{:#}\nbest: {}\n", field.field, plan.moves[0]);
    if advice.is_doomed {
        text += "every line loses within the given pairs\n";
    }
    if plan.chain.links == 0 {
        text += "plan: no chain was found\n";
    } else {
        let basis = match plan.guessed {
            0 => "with the given pairs alone".to_owned(),
            guessed => format!("if {guessed} guessed pair(s) come"),
        };
        let chain = plan.chain;
        writeln!(text, "plan: a chain of {} for {} points, {basis}", chain.links, chain.score)?;
        for (number, dropped) in (1..).zip(&plan.moves) {
            let mark = if number + plan.guessed > plan.moves.len() { " (guessed)" } else { "" };
            writeln!(text, "move {number}: {dropped}{mark}")?;
        }
    }
    writeln!(text, "link: {}", link(field, advice))?;
    Ok(text)
}

fn to_json(field: &MatchField, advice: &Advice) -> Value {
    let as_json = |Move { pair, placement }: &Move| {
        json!({
            "pair": [pair.axis as Colour, pair.child as Colour],
            "column": placement.column(),
            "rotation": format!("{:?}", placement.rotation()).to_lowercase(),
        })
    };
    let plan = &advice.plan;
    json!({
        "field": field.field.to_string(),
        "row_14": Vec::from_iter((0..WIDTH).filter(|&column| field.row_14()[column])),
        "best": as_json(&plan.moves[0]),
        "moves": Vec::from_iter(plan.moves.iter().map(as_json)),
        "guessed": plan.guessed,
        "chains": plan.chain.links,
        "score": plan.chain.score,
        "doomed": advice.is_doomed,
        "nodes": advice.nodes,
        "link": link(field, advice),
    })
}
