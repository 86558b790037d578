//! Draws the queries of link and of its variant with any number of turns.

use tilefall_core::Grid;
use tilefall_core::link::Query;
use tilefall_formats::link;

use crate::harness::{Action, Case, Mismatch, Player, Session, solo};
use tilefall_draw::Style;

/// Draws the queries that the session wants. Those on a small board are checked as an `input` of
/// their own. On a large one, `engine` alone answers them.
pub(crate) fn draw_queries<Input: Case, A: Action, P: Player<A>>(
    cases: &[link::Case],
    input: fn(Vec<link::Case>) -> Input,
    action: fn(Query, &Grid) -> A,
    engine: fn(&Grid) -> P,
    style: Style,
    session: &mut Session,
) -> Result<(), Mismatch> {
    for link::Case { grid, queries } in cases {
        session.draw_board(queries.len(), |wanted, session| {
            session.skip_moves(wanted.start, 0);
            if !solo::is_large(grid) {
                let case = link::Case { grid: grid.clone(), queries: queries[wanted].to_vec() };
                return input(vec![case]).check(Input::SHIPPED, session);
            }
            let mut engine = engine(grid);
            for index in wanted {
                let query = action(queries[index], grid);
                session.add_scene(solo::draw_query(&mut engine, &query, index + 1, grid, style));
            }
            Ok(())
        })?;
    }
    Ok(())
}
