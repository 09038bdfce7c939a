//! WordsPuzzle: try no swap, each single swap and each pair, about 6,000 words in all.
//!
//! A pair of positions is taken in order, so the pair of words must be taken in both orders.

pub fn count_secret_words(
    main_word: &str,
    secret_words: &[String],
    optional_words: &[String],
) -> i32 {
    let score = |word: &str| secret_words.iter().filter(|secret| word.contains(*secret)).count();
    let mut best = score(main_word);
    for left in 0..main_word.len() {
        let (before, after) = (&main_word[..left], &main_word[left + 1..]);
        for first in optional_words {
            best = best.max(score(&[before, first, after].concat()));
            for right in 0..after.len() {
                for second in optional_words.iter().filter(|&second| second != first) {
                    let word = [before, first, &after[..right], second, &after[right + 1..]];
                    best = best.max(score(&word.concat()));
                }
            }
        }
    }
    best as i32
}
