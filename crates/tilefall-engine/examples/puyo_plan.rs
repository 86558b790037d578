//! Plans the drops that build a Puyo target, and replays them with a watcher for each step.
//!
//! ```sh
//! cargo run -p tilefall-engine --example puyo_plan
//! ```

use tilefall_engine::puyo::{Field, Target, plan};
use tilefall_engine::{Grid, Tiles};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The number of tiles is odd, so the plan has to pop some fillers.
    let grid: Grid = "1..\n3..\n221".parse()?;
    let colours = 3;
    let mut field = Field::new(grid.width(), grid.height());
    let target = Target::new(grid, colours)?;
    for pair in plan(&target) {
        println!("{pair:?}");
        field.drop_pair_with(pair, |step, tiles| println!("{step:?}\n{}", tiles.to_grid()))?;
    }
    assert_eq!(&field.to_grid(), target.grid());
    Ok(())
}
