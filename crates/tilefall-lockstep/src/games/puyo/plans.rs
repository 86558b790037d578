//! Checks both planners by replay. Each plan is printed, parsed, and played in both simulators.

use tilefall_core::puyo::{Pair, Target};
use tilefall_core::text::Scanner;
use tilefall_core::{Grid, ReadError};
use tilefall_formats::puyo::{read_plan, read_target, write_plan};
use tilefall_reference::{Errata, Mode, puyo as reference};

use super::drops::Replay;
use super::shrink::smaller_targets;
use crate::generate::boards;
use crate::harness::{Case, Mismatch, Session};
use tilefall_draw::Style;

impl Case for Target {
    type Subject = dyn Fn(&Target) -> Vec<Pair>;
    const SHIPPED: &'static Self::Subject = &tilefall_engine::puyo::plan;

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        read_target(&mut Scanner::new(text)?)
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        smaller_targets(self).map(|(target, _)| target)
    }

    fn compare(&self, planner: &Self::Subject, session: &mut Session) -> Result<(), Mismatch> {
        let mut errata = Errata::new(Mode::Corrected);
        let corrected = reference::plan(self, &mut errata)
            .map_err(|undefined| Mismatch::new("reference", "planning", "a plan", undefined))?;
        session.without_drawing(|session| replay(self, "reference", &corrected, session))?;
        errata.fired().for_each(|erratum| session.cover(erratum.name()));

        let literal = reference::plan(self, &mut Errata::new(Mode::Literal));
        if let (Ok(literal), None) = (literal, errata.fired().next()) {
            session.cover("literal");
            session.expect_equal("literal", "planning, with no erratum", &corrected, &literal)?;
        }

        let plan = planner(self);
        replay(self, "engine", &plan, session)?;
        let most = most_drops(self.grid(), session);
        if session.compared(plan.len() <= most) {
            return Ok(());
        }
        Err(Mismatch::new("engine", "the number of drops", format!("at most {most}"), plan.len()))
    }
}

fn replay(
    target: &Target,
    planner: &str,
    plan: &[Pair],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let mut text = Vec::new();
    write_plan(plan, &mut text);
    let unreadable =
        |error| Mismatch::new(planner, "reading the printed plan", "a valid plan", error);
    let mut scanner = Scanner::without_headings(&text[..]).map_err(unreadable)?;
    let parsed = read_plan(&mut scanner, target).map_err(unreadable)?;
    let replay = Replay::of_plan(target, parsed);
    let built = replay.play(Replay::SHIPPED, session)?;
    if session.compared(built == *target.grid()) {
        return Ok(());
    }
    let drops: Vec<String> = plan.iter().map(Pair::to_string).collect();
    let step = format!("the field after the drops [{}]", drops.join(", "));
    Err(Mismatch::of_boards(
        planner,
        step,
        Style::Numbers,
        [replay.start.grid(), target.grid(), &built],
    ))
}

/// Returns (tiles + 5 x odd runs) / 2, where a run is a range of neighbouring columns with tiles.
fn most_drops(grid: &Grid, session: &mut Session) -> usize {
    let heights = boards::heights(grid);
    let runs = heights.split(|&height| height == 0).filter(|run| !run.is_empty());
    let runs: Vec<usize> = runs.map(|run| run.iter().sum()).collect();
    let odd_runs = runs.iter().filter(|&&tiles| tiles % 2 == 1).count();
    session.cover_if(odd_runs > 0, "odd run");
    session.cover_if(odd_runs < runs.len(), "even run");
    session.cover_if(runs.len() > 1, "several runs");
    (grid.tile_count() + 5 * odd_runs) / 2
}
