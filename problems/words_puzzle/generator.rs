use judge::kit::Choices;

pub fn generate(choices: &mut Choices) -> (String, Vec<String>, Vec<String>) {
    let letters = choices.pick(&[2, 3, 26]);
    let word = |choices: &mut Choices, longest| -> String {
        let length = choices.length(1..=longest);
        (0..length).map(|_| char::from(b'A' + choices.int(0..=letters - 1) as u8)).collect()
    };
    let main_word = word(choices, 15);
    let optional_words = distinct(choices, |choices| word(choices, 5));
    // Random words are seldom found, so most secrets are cut from a word with some swaps made.
    let secret_words = distinct(choices, |choices| {
        if choices.weighted(&[1, 3]) == 0 {
            return word(choices, 23);
        }
        let mut swapped = main_word.clone();
        for _ in 0..choices.int(0..=3) {
            let at = choices.int(0..=swapped.len() as i32 - 1) as usize;
            swapped.replace_range(at..=at, &choices.pick(&optional_words));
        }
        let start = choices.length(0..=swapped.len() - 1);
        swapped[start..].chars().take(choices.length(1..=23)).collect()
    });
    (main_word, secret_words, optional_words)
}

fn distinct(choices: &mut Choices, mut draw: impl FnMut(&mut Choices) -> String) -> Vec<String> {
    let mut words = Vec::new();
    for _ in 0..choices.length(1..=8) {
        let word = draw(choices);
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
