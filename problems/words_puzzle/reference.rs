//! Writes the result out letter by letter, down every branch, and ticks off each secret word at
//! the moment when its last letter is written.

pub fn count_secret_words(
    main_word: &str,
    secret_words: &[String],
    optional_words: &[String],
) -> i32 {
    let mut writer = Writer { secret_words, optional_words, text: String::new() };
    writer.best(main_word, 0, 0) as i32
}

struct Writer<'a> {
    secret_words: &'a [String],
    optional_words: &'a [String],
    text: String,
}

impl Writer<'_> {
    /// `used` and `found` are sets of optional and of secret words.
    fn best(&mut self, unread: &str, used: u32, found: u32) -> u32 {
        if unread.is_empty() {
            return found.count_ones();
        }
        let (letter, rest) = unread.split_at(1);
        let mut best = self.write(letter, rest, used, found);
        for (index, word) in self.optional_words.iter().enumerate() {
            if used.count_ones() < 2 && used >> index & 1 == 0 {
                best = best.max(self.write(word, rest, used | 1 << index, found));
            }
        }
        best
    }

    fn write(&mut self, piece: &str, unread: &str, used: u32, mut found: u32) -> u32 {
        let length = self.text.len();
        for letter in piece.chars() {
            self.text.push(letter);
            for (index, secret) in self.secret_words.iter().enumerate() {
                found |= u32::from(self.text.ends_with(secret)) << index;
            }
        }
        let best = self.best(unread, used, found);
        self.text.truncate(length);
        best
    }
}
