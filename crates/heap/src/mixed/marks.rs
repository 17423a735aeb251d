//! The option values of one heap, gathered one by one.

/// A set of values that is emptied in a time that depends on its size, and not on their range.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    /// The words that are not 0.
    touched: Vec<u32>,
    /// Whether the heap has a move whose value is kept elsewhere.
    other_moves: bool,
}

impl Marks {
    /// The memory for a set of so many words.
    pub fn bytes(words: usize) -> usize {
        words * (size_of::<u64>() + size_of::<u32>())
    }

    /// Empties the set, and makes room for so many words.
    #[inline]
    pub fn reset(&mut self, words: usize) {
        self.touched.drain(..).for_each(|index| self.words[index as usize] = 0);
        self.other_moves = false;
        if words > self.words.len() {
            self.words = vec![0; words];
            self.touched = Vec::with_capacity(words);
        }
    }

    #[inline]
    pub fn insert(&mut self, value: usize) {
        self.insert_word(value / 64, 1 << (value % 64));
    }

    #[inline]
    pub fn insert_word(&mut self, index: usize, values: u64) {
        let word = &mut self.words[index];
        if *word == 0 && values != 0 {
            self.touched.push(index as u32);
        }
        *word |= values;
    }

    /// Adds all the values of another set, which has no more room than this.
    pub fn insert_all(&mut self, other: &Self) {
        for &index in &other.touched {
            self.insert_word(index as usize, other.words[index as usize]);
        }
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    /// Records, if `found`, that the heap has a move whose value is not put here.
    #[inline]
    pub fn note_move(&mut self, found: bool) {
        self.other_moves |= found;
    }

    /// Whether a move was marked or noted. Only misère play asks, so splits are not noted.
    pub fn found_a_move(&self) -> bool {
        self.other_moves || !self.touched.is_empty()
    }
}
