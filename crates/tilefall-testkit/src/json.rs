//! Reads JSON, and compares what a release printed with today's, which may have gained keys.

use serde_json::Value;

/// What must be the same, besides the keys.
#[derive(Clone, Copy, PartialEq)]
pub enum Same {
    /// For results that may change, such as times and what a search finds. Each of today's
    /// elements of an array must have the form of the first saved one.
    Types,
    /// For results that the rules fix.
    Values,
}

/// Reads a JSON value from each line.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// Checks that `today` has every key of `saved`.
#[track_caller]
pub fn assert_kept(saved: &Value, today: &Value, same: Same) {
    assert!(saved.as_object().is_some_and(|keys| !keys.is_empty()), "no keys are saved: {saved}");
    let changes = changes("", saved, today, same);
    assert!(changes.is_empty(), "{changes:#?}\nsaved: {saved}\ntoday: {today}");
}

fn changes(path: &str, saved: &Value, today: &Value, same: Same) -> Vec<String> {
    match (saved, today) {
        (Value::Object(saved), Value::Object(today)) => (saved.iter())
            .flat_map(|(key, saved)| match today.get(key) {
                Some(today) => changes(&format!("{path}.{key}"), saved, today, same),
                None => vec![format!("{path}.{key} is missing")],
            })
            .collect(),
        (Value::Array(saved), Value::Array(today)) => {
            let comparable = match same {
                Same::Types => saved.is_empty() || !today.is_empty(),
                Same::Values => saved.len() == today.len(),
            };
            if !comparable {
                return vec![format!("{path} has {} elements, not {}", today.len(), saved.len())];
            }
            let model = |index| saved.get(if same == Same::Values { index } else { 0 });
            (today.iter().enumerate())
                .filter_map(|(index, today)| Some((index, model(index)?, today)))
                .flat_map(|(index, saved, today)| {
                    changes(&format!("{path}[{index}]"), saved, today, same)
                })
                .collect()
        }
        _ if type_name(saved) != type_name(today) => {
            vec![format!("{path} is {}, not {}", type_name(today), type_name(saved))]
        }
        _ if same == Same::Values && saved != today => {
            vec![format!("{path} is {today}, not {saved}")]
        }
        _ => Vec::new(),
    }
}

/// Integers are a type of their own, because a reader that expects one refuses `1.0`.
fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_f64() => "a float",
        Value::Number(_) => "an integer",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_kind_of_change_is_reported() {
        use Same::{Types, Values};
        let saved = json!({ "a": { "b": 1 }, "c": [{ "d": "x" }] });
        for (key, value, same, expected) in [
            ("new", json!(1), Values, &[][..]),
            ("a", json!({ "b": 1, "new": 1 }), Values, &[]),
            ("a", json!({ "b": 2 }), Types, &[]),
            ("a", json!({ "b": 2 }), Values, &[".a.b is 2, not 1"]),
            ("a", json!({ "renamed": 1 }), Types, &[".a.b is missing"]),
            ("a", json!({ "b": "1" }), Types, &[".a.b is a string, not an integer"]),
            ("a", json!({ "b": 1.0 }), Types, &[".a.b is a float, not an integer"]),
            ("a", json!(null), Types, &[".a is null, not an object"]),
            ("c", json!([]), Types, &[".c has 0 elements, not 1"]),
            ("c", json!([{ "d": "y" }, {}]), Types, &[".c[1].d is missing"]),
            ("c", json!([{ "d": "y" }]), Values, &[r#".c[0].d is "y", not "x""#]),
            ("c", json!([{ "d": "x" }, { "d": "x" }]), Values, &[".c has 2 elements, not 1"]),
        ] {
            let mut today = saved.clone();
            today[key] = value;
            assert_eq!(changes("", &saved, &today, same), expected, "{today}");
        }
    }

    #[test]
    #[should_panic(expected = ".a is missing")]
    fn a_change_fails() {
        assert_kept(&json!({ "a": 1 }), &json!({}), Same::Types);
    }

    #[test]
    #[should_panic(expected = "no keys are saved")]
    fn comparing_nothing_fails() {
        assert_kept(&json!({}), &json!({}), Same::Types);
    }
}
