//! Proposes link rules for an engine: the margin either way, and gravity in each direction.

use tilefall_core::shisen::Direction;

use super::Variant;
use crate::options::Options;

/// Lists the rules that an option or two would give, with the smaller change first.
pub(super) fn propose(given: Options) -> Vec<Variant> {
    let other_margin = |options| Options { margin: !given.margin, ..options };
    let margin_flag = if given.margin { "--no-margin" } else { "--margin" };
    let mut single = vec![Variant { options: other_margin(given), flags: margin_flag.to_owned() }];
    let mut double = Vec::new();
    for &direction in Direction::ALL {
        let options = Options { gravity: true, direction, ..given };
        let flags = match direction {
            _ if options == given => continue,
            Direction::Down => "--gravity".to_owned(),
            _ => format!("--gravity={direction}"),
        };
        double.push(Variant {
            options: other_margin(options),
            flags: format!("{margin_flag} {flags}"),
        });
        single.push(Variant { options, flags });
    }
    single.into_iter().chain(double).collect()
}
