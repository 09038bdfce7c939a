pub fn validate(
    main_word: &str,
    secret_words: &[String],
    optional_words: &[String],
) -> Result<(), String> {
    word("mainWord", main_word, 15)?;
    list("secretWords", secret_words, 23)?;
    list("optionalWords", optional_words, 5)
}

fn list(name: &str, words: &[String], longest: usize) -> Result<(), String> {
    if !(1..=8).contains(&words.len()) {
        return Err(format!("{name} must hold between 1 and 8 words"));
    }
    if (1..words.len()).any(|index| words[..index].contains(&words[index])) {
        return Err(format!("{name} must not hold a word twice"));
    }
    words.iter().try_for_each(|each| word(&format!("each of {name}"), each, longest))
}

fn word(name: &str, word: &str, longest: usize) -> Result<(), String> {
    match (1..=longest).contains(&word.len()) && word.bytes().all(|c| c.is_ascii_uppercase()) {
        true => Ok(()),
        false => Err(format!("{name} must be between 1 and {longest} letters from A to Z")),
    }
}
