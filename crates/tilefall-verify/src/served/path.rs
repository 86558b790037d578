//! The check of a path in a reply, for which there is no one right value.

use serde_json::Value;
use tilefall_core::{Cell, EMPTY, Grid};

/// Walks a path in the protocol's own coordinates, and returns the first rule that it breaks.
pub(super) fn walk(
    grid: &Grid,
    margin: bool,
    request: &Value,
    path: &Value,
) -> Result<(), &'static str> {
    let points: Vec<[i64; 2]> =
        serde_json::from_value(path.clone()).map_err(|_| "a list of cells")?;
    if !(2..=4).contains(&points.len()) {
        return Err("two ends and at most two corners");
    }
    if path[0] != request["from"] || path[points.len() - 1] != request["to"] {
        return Err("a path from `from` to `to`");
    }
    let height = grid.height() as i64;
    let width = grid.width() as i64;
    let is_free = |[row, column]: [i64; 2]| {
        if (0..height).contains(&row) && (0..width).contains(&column) {
            return grid[Cell::new(column as usize, (height - 1 - row) as usize)] == EMPTY;
        }
        margin && (-1..=height).contains(&row) && (-1..=width).contains(&column)
    };
    let mut at = points[0];
    let mut last_axis = None;
    for (index, &corner) in points.iter().enumerate().skip(1) {
        let axis = usize::from(corner[0] == at[0]);
        if corner == at || corner[1 - axis] != at[1 - axis] || last_axis.replace(axis) == Some(axis)
        {
            return Err("straight lines, with a turn at each corner");
        }
        while at != corner {
            at[axis] += (corner[axis] - at[axis]).signum();
            let is_end = at == corner && index == points.len() - 1;
            if !is_end && !is_free(at) {
                return Err("a path over empty cells, and the margin if there is one");
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_kind_of_wrong_path_is_refused() {
        let grid = Grid::from_rows([[1, 2, 1], [0, 0, 0]]).unwrap();
        let request = json!({ "from": [0, 0], "to": [0, 2] });
        let is_right = |margin, path| walk(&grid, margin, &request, &path).is_ok();
        assert!(is_right(false, json!([[0, 0], [1, 0], [1, 2], [0, 2]])));
        assert!(is_right(true, json!([[0, 0], [-1, 0], [-1, 2], [0, 2]])));
        assert!(!is_right(false, json!([[0, 0], [-1, 0], [-1, 2], [0, 2]])));
        for path in [
            json!(null),
            json!([[0, 0], [0, 2]]),
            json!([[0, 0], [1, 1], [0, 2]]),
            json!([[0, 2], [1, 2], [1, 0], [0, 0]]),
            json!([[0, 0], [-2, 0], [-2, 2], [0, 2]]),
            json!([[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]),
        ] {
            assert!(!is_right(true, path.clone()), "{path}");
        }
    }
}
