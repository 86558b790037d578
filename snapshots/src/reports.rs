use tilefall_core::popstar::Answer;
use tilefall_core::puyo::Target;
use tilefall_core::{Grid, Position, Step, Tiles};
use tilefall_lockstep::games::popstar;
use tilefall_lockstep::harness::{Case, Failure, InProcess, Player, Session, Watch};

use crate::lines;

/// Removes the clicked colour wherever it is, and lets nothing fall.
struct Weightless(Grid);

impl Player<popstar::Move> for Weightless {
    fn play(&mut self, click: &popstar::Move, watch: Option<Watch<'_>>) -> Answer {
        let colour = self.0.get(click.0.cell().unwrap());
        let group: Vec<_> = self.0.tiles().filter(|&cell| self.0[cell] == colour).collect();
        if group.len() < 2 {
            return if group.is_empty() { Answer::Empty } else { Answer::Single };
        }
        group.iter().for_each(|&cell| self.0[cell] = 0);
        let watch = watch.unwrap();
        [Step::Pop, Step::Fall, Step::Shift].into_iter().for_each(|step| watch(step, &self.0));
        Answer::Removed(group.len())
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.0
    }
}

fn report<C: Case>(property: &'static str, input: &str, wrong: &C::Subject) -> String {
    let case = C::parse(lines(input).as_bytes()).unwrap();
    // A fault in the shipped engine could end up in the report, and must not be blessed there.
    case.check(C::SHIPPED, &mut Session::default()).unwrap();
    let (case, mismatch) = case.shrink(wrong).unwrap();
    Failure::new(property, case.to_string(), mismatch).to_string()
}

snapshots! {
    tiles_that_do_not_fall: report::<tilefall_formats::popstar::Input>(
        "popstar",
        "3 2 / 4 5 6 / 7 2 3 / 1 1 1 / 3 3 / 1 1",
        &|board: &Position| vec![InProcess::watched("weightless", Weightless(board.grid().clone()))],
    );
    plan_that_builds_nothing: report::<Target>("puyo-plan", "2 3 3 / 1 0 2 / 3 1 2", &|_| Vec::new());
}
