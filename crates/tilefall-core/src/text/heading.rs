//! The headings that come along when a sample is copied from a judge's page.

const KEYWORDS: [&str; 12] = [
    "input", "output", "sample", "example", "copy", "stdin", "输入", "输出", "样例", "입력",
    "예제", "入力",
];

/// Returns whether the line is a heading such as `Sample Input`, `Input #2:` or `输入样例`.
///
/// A heading may end in one number. A line with more than that could be data, which must never be
/// skipped silently.
pub(super) fn is_heading(line: &str) -> bool {
    let line = line.to_lowercase();
    let (title, rest) =
        line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
    let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let leftover = after_number.replace("copy", "").replace("复制", "").replace("복사", "");
    KEYWORDS.iter().any(|keyword| title.contains(keyword))
        && !leftover.contains(char::is_alphanumeric)
}
