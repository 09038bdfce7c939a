//! Text to tokens. Each word also gets a plain form, so that the grammar need not know every one.

use crate::constraints::number::Number;

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Number(Number),
    Char(char),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// As it was written.
    pub text: String,
    /// In lower case, singular, and the commonest of its synonyms. A literal has none.
    pub word: String,
    pub literal: Option<Literal>,
    /// No space comes before it.
    pub is_attached: bool,
}

/// Each plain form, with the words that it stands for.
const SYNONYMS: [(&str, &str); 25] = [
    ("be", "is are"),
    ("contain", "has have having containing consist consisting comprise include hold"),
    ("each", "every all"),
    ("a", "an"),
    ("will", "must shall should would do does wil"),
    ("not", "never"),
    ("zero", "zeroes"),
    ("character", "char symbol"),
    ("integer", "int"),
    ("less", "smaller fewer lower"),
    ("greater", "larger bigger more higher"),
    ("largest", "greatest maximum maximal max biggest highest"),
    ("smallest", "minimum minimal min lowest"),
    ("distinct", "unique"),
    ("same", "identical alike"),
    ("duplicate", "duplicated repeated repetition repeat"),
    ("occur", "appear"),
    ("start", "begin"),
    ("separated", "delimited"),
    ("increasing", "ascending"),
    ("decreasing", "descending"),
    ("nonincreasing", "nonascending"),
    ("nondecreasing", "nondescending"),
    ("uppercase", "capital"),
    ("inclusive", "inclusively"),
];
/// A word that is one slip away from one of these is taken for it.
const OFTEN_MISSPELT: [&str; 10] = [
    "between",
    "character",
    "contain",
    "distinct",
    "element",
    "exactly",
    "inclusive",
    "lowercase",
    "separated",
    "uppercase",
];
/// Written as one word, with a hyphen or with a space.
const COMPOUNDS: [&str; 13] = [
    "nonnegative",
    "nonpositive",
    "nonzero",
    "nonempty",
    "nonincreasing",
    "nondecreasing",
    "nonascending",
    "nondescending",
    "lowercase",
    "uppercase",
    "whitespace",
    "selfloop",
    "zeropadded",
];
/// A hyphen beside one of these is no minus sign.
const HYPHENATED: [&str; 14] = [
    "th",
    "st",
    "based",
    "indexed",
    "digit",
    "separated",
    "space",
    "single",
    "non",
    "case",
    "self",
    "padded",
    "character",
    "letter",
];

pub fn tokenize(text: &str) -> Vec<Token> {
    let text = plain_punctuation(text);
    let (mut tokens, mut rest) = (Vec::<Token>::new(), text.as_str());
    while let Some(first) = rest.trim_start().chars().next() {
        let is_attached = !rest.starts_with(char::is_whitespace) && !tokens.is_empty();
        rest = rest.trim_start();
        let follows_word =
            is_attached && tokens.last().is_some_and(|it| it.text.ends_with(char::is_alphanumeric));
        let (length, literal) = match first {
            '\'' | '"' if !follows_word => quoted(rest, first).unwrap_or((1, None)),
            '0'..='9' => number(rest),
            '.' if !is_attached && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                number(rest)
            }
            _ => (word_length(rest, first), None),
        };
        let (text, after) = rest.split_at(length);
        let word = if literal.is_some() { String::new() } else { plain_form(text) };
        // The plural of a literal, as in 'X's and 0's.
        let unplural =
            |ending| after.strip_prefix(ending).filter(|it| !it.starts_with(char::is_alphanumeric));
        rest = unplural("'s").or(unplural("s").filter(|_| literal.is_some())).unwrap_or(after);
        push(&mut tokens, Token { text: text.into(), word, literal, is_attached });
    }
    tokens
}

fn plain_punctuation(text: &str) -> String {
    let replacements = [
        ("‘", "'"),
        ("’", "'"),
        ("“", "\""),
        ("”", "\""),
        ("–", "-"),
        ("−", "-"),
        ("≤", "<="),
        ("≥", ">="),
        ("≠", "!="),
        ("×", "*"),
        ("·", "*"),
        ("…", "..."),
        ("and/or", "or"),
        ("i.e.", " ie "),
        ("I.e.", " ie "),
        ("e.g.", " eg "),
        ("E.g.", " eg "),
        ("cannot", "will not"),
        ("won't", "will not"),
        ("doesn't", "will not"),
        ("# of", "number of"),
        (" and or ", " and "),
    ];
    replacements.iter().fold(text.into(), |text, (old, new)| text.replace(old, new))
}

/// Joins the token to those before it where they make one word.
fn push(tokens: &mut Vec<Token>, token: Token) {
    if let [.., before, mark] = &tokens[..] {
        let is_word_part = |it: &Token| HYPHENATED.contains(&it.word.as_str());
        let is_hyphen = mark.text == "-" && mark.is_attached && token.literal.is_none();
        let is_ordinal = matches!(&*mark.text, "^" | "'") && token.word == "th";
        if is_ordinal || is_hyphen && (is_word_part(before) || is_word_part(&token)) {
            tokens.pop();
        }
    }
    match tokens.last_mut() {
        Some(last)
            if COMPOUNDS.contains(
                &(last.text.to_lowercase() + token.text.trim_end_matches('s'))
                    .to_lowercase()
                    .as_str(),
            ) =>
        {
            last.text += &token.text;
            last.word = plain_form(&last.text);
        }
        _ if matches!(&*token.text, "ith" | "jth" | "kth") => {
            let (letter, ending) = token.text.split_at(1);
            tokens.extend([letter, ending].map(|it| Token {
                text: it.into(),
                word: it.into(),
                ..token.clone()
            }));
        }
        Some(last)
            if last.word == token.word
                && ["between", "will", "be", "the"].contains(&&*token.word) => {}
        Some(last) if last.text == "." && token.word == "inclusive" => *last = token,
        _ => tokens.push(token),
    }
}

fn quoted(text: &str, quote: char) -> Option<(usize, Option<Literal>)> {
    const LONGEST: usize = 200;
    let mut inside = text[1..].char_indices().take(LONGEST);
    let (_, first) = inside.next()?;
    if first == '"' && quote == '"' && !text[2..].starts_with('"') {
        return Some((2, Some(Literal::Text(String::new()))));
    }
    let (end, _) = inside.find(|&(_, character)| character == quote)?;
    let literal = match (quote, &text[1..=end]) {
        ('\'', "\\\\") => Literal::Char('\\'),
        ('\'', _) if end == first.len_utf8() => Literal::Char(first),
        (_, inside) => Literal::Text(inside.into()),
    };
    Some((end + 2, Some(literal)))
}

/// 1,000,000 and 1 000 000, 0.5 and 1e-9.
fn number(text: &str) -> (usize, Option<Literal>) {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    let can_group = end <= 3;
    while can_group
        && (text[end..].starts_with(',') || text[end..].starts_with(" 000"))
        && digits(end + 1) == 3
    {
        end += 4;
    }
    if text[end..].starts_with('.') && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    let exponent = ["e-", "E-", "e+", "E+", "e", "E", " E-"]
        .into_iter()
        .find(|it| text[end..].starts_with(it));
    if let Some(mark) = exponent.filter(|mark| digits(end + mark.len()) > 0) {
        end += mark.len() + digits(end + mark.len());
    }
    let written = text[..end].replace([',', ' '], "");
    let real = Number::Real(written.parse().unwrap_or(f64::INFINITY));
    let number = written.parse().ok().or(real.whole()).map_or(real, Number::Int);
    (end, Some(Literal::Number(number)))
}

/// A name, a placeholder such as `<start time>`, or a mark.
fn word_length(text: &str, first: char) -> usize {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    if is_in_name(first) {
        return text.find(|c| !is_in_name(c)).unwrap_or(text.len());
    }
    let mark =
        ["<=", ">=", "!=", "==", "...", ".."].into_iter().find(|mark| text.starts_with(mark));
    mark.map(str::len).or_else(|| placeholder_length(text)).unwrap_or(first.len_utf8())
}

pub fn placeholder_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('<').filter(|it| it.starts_with(char::is_alphabetic))?;
    let (end, close) = inside
        .char_indices()
        .take(40)
        .find(|&(_, c)| !c.is_alphanumeric() && !" _-".contains(c))?;
    (close == '>' && !inside[..end].ends_with(' ')).then_some(end + 2)
}

fn plain_form(written: &str) -> String {
    let word = written.to_lowercase();
    let synonym =
        |word: &str| SYNONYMS.iter().find(|(_, others)| others.split(' ').any(|it| it == word));
    if let Some((plain, _)) = synonym(&word) {
        return plain.to_string();
    }
    let is_plural =
        word.len() > 3 && !["ss", "us", "is", "always"].iter().any(|it| word.ends_with(it));
    let singular = match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        (Some(stem), _) if is_plural => format!("{stem}y"),
        (_, Some(stem)) if is_plural => stem.into(),
        _ => word,
    };
    let is_slip = |right: &&str| {
        singular.len().abs_diff(right.len()) <= 1
            && singular.len() > 5
            && strsim::damerau_levenshtein(&singular, right) == 1
    };
    let plain =
        synonym(&singular).map(|it| it.0).or_else(|| OFTEN_MISSPELT.into_iter().find(is_slip));
    plain.map_or(singular, String::from)
}

#[test]
fn words_get_plain_forms_and_literals_their_values() {
    let table = [
        ("All elements has betwen", "each element contain between"),
        ("1,000,000 1 000 2,3 1e-9 1e6 .5", "1000000 1000 2 , 3 1e-9 1000000 0.5"),
        ("the i-th, ith and i^th non-negative", "the i th , i th and i th nonnegative"),
        ("n-1 upper case 'X's, 0's and ''' \"a b\"", "n - 1 uppercase 'X' , 0 and '\\'' \"a b\""),
        ("<start time> a<b", "<start time> a < b"),
    ];
    for (text, wanted) in table {
        let show = |token: Token| match token.literal {
            Some(Literal::Number(number)) => number.to_string(),
            Some(Literal::Char(character)) => format!("{character:?}"),
            Some(Literal::Text(text)) => format!("{text:?}"),
            None => token.word,
        };
        assert_eq!(tokenize(text).into_iter().map(show).collect::<Vec<_>>().join(" "), wanted);
    }
}
