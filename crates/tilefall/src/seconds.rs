//! Reads a length of time from the command line.

use std::time::Duration;

use fundu::DurationParser;
use fundu::TimeUnit::{Hour, MilliSecond, Minute, Second};

/// A longer time could overflow the clock that it is added to.
const LONGEST: Duration = Duration::from_secs(1000 * 365 * 24 * 3600);

/// Reads a positive number of seconds, or a number with `ms`, `s`, `m` or `h` after it.
///
/// # Errors
/// If the text is anything else.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let time = DurationParser::with_time_units(&[MilliSecond, Second, Minute, Hour]).parse(text);
    (time.ok().and_then(|time| Duration::try_from(time).ok()))
        .filter(|time| !time.is_zero() && *time <= LONGEST)
        .ok_or("expected a positive number of seconds, such as 2 or 0.25")
}

#[test]
fn reads_positive_times_only() {
    for text in ["0.25", "0.25s", ".25", "+0.25", "25e-2", "250ms"] {
        assert_eq!(parse(text), Ok(Duration::from_millis(250)), "{text}");
    }
    for text in ["0", "-1", "nan", "inf", "1e30", "", "s"] {
        assert!(parse(text).is_err(), "{text}");
    }
}
