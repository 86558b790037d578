//! What a fuzzer relies on: its bytes are the case, and a small edit makes a small change.

use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::{Case, Property};

fn text<P: Property>(bytes: &[u8]) -> String {
    P::FROM_BYTES(&mut arbitrary::Unstructured::new(bytes)).to_string()
}

/// Seeds of a fair length, each with a source of choices for editing it.
fn seeds<P: Property>() -> impl Iterator<Item = (Vec<u8>, Choices<'static>)> {
    let seed = |number| {
        let mut choices = Choices::seeded(1, number);
        (P::STARTING_BYTES(&mut choices), choices)
    };
    (0..).map(seed).filter(|(bytes, _)| (50..300).contains(&bytes.len())).take(101)
}

/// The characters that two texts share, as a percentage of the longer. They count where they are in
/// the same place, or else at the start and the end, which survives an insertion.
fn likeness(a: &str, b: &str) -> usize {
    let a = a.as_bytes();
    let b = b.as_bytes();
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let end =
        a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let in_place = a.iter().zip(b).filter(|(a, b)| a == b).count();
    100 * in_place.max(start + end) / a.len().max(b.len())
}

pub fn assert_bytes_steer<P: Property>() {
    let mut likenesses = Vec::new();
    let mut changed = 0;
    for (mut bytes, mut choices) in seeds::<P>() {
        let before = text::<P>(&bytes);
        let quarter = text::<P>(&bytes[..bytes.len() / 4]);
        // A whole Tsu field may print as a URL, which is shorter than a part of it in rows.
        assert!(
            quarter.len() <= before.len().max(100),
            "fewer bytes made more:\n{quarter}\n{before}"
        );

        let index = choices.below(bytes.len());
        bytes[index] = choices.below(0xC0) as u8;
        let after = text::<P>(&bytes);
        assert_eq!(P::Case::parse(after.as_bytes()).unwrap().to_string(), after);
        changed += usize::from(after != before);
        likenesses.push(likeness(&before, &after));
    }
    likenesses.sort_unstable();
    assert!(changed >= 50, "only {changed} of 101 edits changed the case");
    assert!(likenesses[50] >= 85, "the median edit kept only {}% of the case", likenesses[50]);
    assert!(text::<P>(&[]).len() < 40, "no bytes made a large case");
}
