//! Scores a Puyo Puyo Tsu chain a step at a time. The arguments are the field's rows, from the top.
//! Without any, it scores a chain of three steps.
//!
//! ```sh
//! cargo run -p tilefall-engine --example tsu_chain -- G..... RRRR.. GGGB..
//! ```

use std::process::ExitCode;

use tilefall_engine::tsu::{Chain, Field, Layout, attack};

const STAIRS: &str = ".GB...\nRRGB..\nRGBB..\nRGYY..";

fn main() -> ExitCode {
    let rows: Vec<String> = std::env::args().skip(1).collect();
    let text = if rows.is_empty() { STAIRS.to_owned() } else { rows.join("\n") };
    let layout: Layout = match text.parse() {
        Ok(layout) => layout,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    println!("{layout:#}");

    let mut field = Field::new(&layout);
    let mut chain = Chain::default();
    while let Some(step) = field.pop(&mut chain) {
        println!("step {}: {step}", chain.links);
    }
    let garbage = attack(u64::from(chain.score)).garbage;
    println!("{} points, which send {garbage} garbage", chain.score);
    ExitCode::SUCCESS
}
