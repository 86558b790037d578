//! Each test names a small input, and `../FOLDER/NAME.snap` holds its story.
//!
//! To add one, add a line to a module here and run `cargo xtask snapshots --accept`.
#![cfg(test)]

use tilefall_judge::{Engine, problem_named};
use tilefall_lockstep::harness::Session;

/// A test for each `name: text`, whose snapshot lies in the folder that the module is named for.
macro_rules! snapshots {
    ($($name:ident: $text:expr;)*) => {$(
        #[test]
        fn $name() {
            let folder = module_path!().rsplit("::").next().unwrap();
            let mut settings = insta::Settings::clone_current();
            settings.set_snapshot_path(format!("../{folder}"));
            settings.set_prepend_module_to_snapshot(false);
            settings.set_omit_expression(true);
            settings.bind(|| insta::assert_snapshot!(stringify!($name), $text));
        }
    )*};
}

mod boj11559;
mod changed;
mod errata;
mod errors;
mod link;
mod mooyo;
mod nazo;
mod popstar;
mod puyo;
mod reports;
mod samegame;
mod shisen;
mod tsu;
mod uva710;

/// Inputs are written on one line here, with ` / ` between their lines.
fn lines(input: &str) -> String {
    input.replace(" / ", "\n") + "\n"
}

/// The input and its moves. It is drawn by the oracle, so engines that disagree leave no snapshot.
fn story(property: &str, input: &str) -> String {
    let input = lines(input);
    let mut session = Session::drawing(0..usize::MAX);
    let verify = tilefall_verify::property_named(property).unwrap().written;
    if let Err(failure) = verify(input.as_bytes(), &mut session).unwrap() {
        panic!("the engines disagree\n\n{failure}");
    }
    format!("{input}\n{}", session.into_story())
}

/// A judge's input, its moves as the oracle draws them, and the output that both engines print.
fn judged(problem: &str, input: &str) -> String {
    let printed = agreed_output(problem, input);
    let input = lines(input);
    let read = problem_named(problem).unwrap().read(input.as_bytes()).unwrap();
    format!("{input}\n{}\n{printed}", read.story(None, 0..usize::MAX).unwrap())
}

/// The [`output`] of the fast engine, which must be the reference's too.
fn agreed_output(problem: &str, input: &str) -> String {
    let fast = output(problem, Engine::Fast, input);
    assert_eq!(fast, output(problem, Engine::Reference, input));
    fast
}

/// What `tilefall run` prints, and then what it says.
fn output(problem: &str, engine: Engine, input: &str) -> String {
    let mut printed = Vec::new();
    let result = problem_named(problem).unwrap().run(engine, lines(input).as_bytes(), &mut printed);
    let said: String = match result {
        Ok(notes) => {
            notes.errata.iter().map(|erratum| format!("erratum: {}\n", erratum.name())).collect()
        }
        Err(error) => format!("error: {error}\n"),
    };
    String::from_utf8(printed).unwrap() + &said
}
