//! The little that the judge needs to know of a source file's text.

/// Blanks what the Arena's plugins remove before submitting. Lines keep their numbers.
pub fn without_cut_regions(text: &str) -> String {
    const REGIONS: [(&str, &str); 2] =
        [("BEGIN CUT HERE", "END CUT HERE"), ("CUT begin", "CUT end")];
    const KAWIGI: (&str, &str) = ("BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING");
    let mut lines: Vec<_> = text.split('\n').collect();
    for (begin, end) in REGIONS.into_iter().chain([KAWIGI]) {
        let mut first = None;
        for index in 0..lines.len() {
            if is_marker(lines[index], begin) {
                first.get_or_insert(index);
            } else if let Some(first) = first.take_if(|_| is_marker(lines[index], end)) {
                lines[first..=index].fill("");
            }
        }
    }
    lines.join("\n")
}

fn is_marker(line: &str, marker: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['/', '#'])
        && line.trim_start_matches(['/', '#', ' ', '\t']).starts_with(marker)
}

/// The words and punctuation marks of C-like code, without its comments and literals.
pub fn tokens(mut code: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let past = |skipped: usize, end: &str| {
            code[skipped..].find(end).map_or(code.len(), |at| skipped + at + end.len())
        };
        let length = match first {
            '/' if code.starts_with("//") => past(2, "\n"),
            '/' if code.starts_with("/*") => past(2, "*/"),
            '"' if code.starts_with("\"\"\"") => past(3, "\"\"\""),
            '"' | '\'' => literal_length(code, first),
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                let word = code.find(|c| !is_in_word(c)).unwrap_or(code.len());
                tokens.push(&code[..word.max(first.len_utf8())]);
                word.max(first.len_utf8())
            }
        };
        code = &code[length..];
    }
    tokens
}

/// A quote that is not closed on its line, such as a digit separator, stands alone.
fn literal_length(code: &str, quote: char) -> usize {
    let mut characters = code.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    1
}

/// The words that follow `keyword`, as the names of all classes follow `class`.
pub fn named_by<'a>(keyword: &str, code: &'a str) -> Vec<&'a str> {
    tokens(code).windows(2).filter(|pair| pair[0] == keyword).map(|pair| pair[1]).collect()
}

/// The same for `TwoWords` and `two_words`.
pub fn spelling_free(name: &str) -> String {
    name.replace(['_', '-'], "").to_lowercase()
}
