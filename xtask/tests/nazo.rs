//! `verify --nazo` fails on a wrong count or line, and on a table that checks nothing.

use tilefall_testkit::Folder;

#[test]
fn a_table_of_nazo_answers_is_checked() {
    let folder = Folder::new(env!("CARGO_BIN_EXE_xtask"), &[]);
    let link = "https://ishikawapuyo.net/simu/pn.html?900_01__200";
    for (row, code, message) in [
        (format!("{link}\t6\t12|3N"), 0, "known-nazo"),
        (format!("{link}\t7\t12"), 1, "the known count"),
        (format!("{link}\t6\t12|6N"), 1, "the known answer 6N"),
        (format!("{link}\t6\t1S"), 1, "no such line"),
        (format!("{link}\tsix\t"), 2, "line 2"),
        (String::new(), 2, "no puzzle to check"),
    ] {
        folder.write("table", &format!("url\tanswers\tlines\n{row}\n"));
        let ran = folder.exits("verify --only nazo --case 0 --nazo table", code);
        assert!(ran.out.contains(message) || ran.err.contains(message), "{ran:?}");
    }
}
