//! The peer: the best search that a programmer would write without knowing the game.
//!
//! It is alpha-beta with a null window and a map of bounds, on one thread. It makes all the children
//! of a position, and returns at once on one that ends the game well enough or is known to cut off.
//! It sorts the rest by their number of replies, and then by the nodes under their past cut-offs.

use std::{
    cmp::Reverse,
    hash::{Hash, Hasher},
};

use foldhash::HashMap;
use grundy::{Game, Score};

/// Beyond any score of the games here.
const FAR: Score = 1 << 40;

pub struct Blind<'a, G: Game> {
    game: &'a G,
    bounds: HashMap<G::Position, (Score, Score)>,
    history: HashMap<u64, u64>,
    pub nodes: u64,
}

struct Child<P> {
    position: P,
    reward: Score,
    again: bool,
    name: u64,
    rank: (usize, Reverse<u64>),
}

impl<P> Child<P> {
    fn worth(&self, value: Score) -> Score {
        self.reward + if self.again { value } else { -value }
    }
}

impl<'a, G: Game> Blind<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, bounds: HashMap::default(), history: HashMap::default(), nodes: 0 }
    }

    /// The value, moved into the range from `low` to `high`.
    pub fn value(&mut self, position: &G::Position, mut low: Score, mut high: Score) -> Score {
        let mut threshold = 1;
        while low < high {
            let bound = self.test(position, threshold);
            if bound >= threshold {
                low = bound.min(high);
                threshold = low + 1;
            } else {
                high = bound.max(low);
                threshold = high;
            }
        }
        low
    }

    /// A lower bound that reaches `threshold`, or an upper bound that does not.
    fn test(&mut self, position: &G::Position, threshold: Score) -> Score {
        let (low, high) = self.bounds.get(position).copied().unwrap_or((-FAR, FAR));
        if low >= threshold || high < threshold {
            return if low >= threshold { low } else { high };
        }
        self.nodes += 1;
        let best = self.best_child(position, threshold);
        self.bounds
            .insert(position.clone(), if best >= threshold { (best, high) } else { (low, best) });
        best
    }

    fn best_child(&mut self, position: &G::Position, threshold: Score) -> Score {
        let game = self.game;
        let folded = fold(position);
        let mut best = None;
        let mut children = Vec::new();
        for mv in game.moves(position) {
            let next = game.play(position, &mv);
            let name = folded ^ fold(&next);
            let replies = game.moves(&next).into_iter().count();
            let rank = (replies, Reverse(self.history.get(&name).copied().unwrap_or(0)));
            let (reward, again) = (game.reward(position, &mv), game.moves_again(position, &mv));
            let child = Child { position: next, reward, again, name, rank };
            let known = match replies {
                0 => Some([game.payoff(&child.position); 2].into()),
                _ => self.bounds.get(&child.position).copied(),
            };
            let assured = known.map(|(low, high)| child.worth(if again { low } else { high }));
            match assured {
                Some(worth) if worth >= threshold => return worth,
                _ if replies == 0 => best = best.max(assured),
                _ => children.push(child),
            }
        }
        children.sort_by_key(|child| child.rank);
        for child in children {
            let began = self.nodes;
            let needed =
                if child.again { threshold - child.reward } else { child.reward - threshold + 1 };
            let worth = child.worth(self.test(&child.position, needed));
            if worth >= threshold {
                *self.history.entry(child.name).or_default() += 1 + self.nodes - began;
                return worth;
            }
            best = best.max(Some(worth));
        }
        best.unwrap_or_else(|| game.payoff(position))
    }
}

/// The XOR of the words that a position's `Hash` writes.
fn fold(position: &impl Hash) -> u64 {
    struct Fold(u64);

    impl Hasher for Fold {
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                let mut word = [0; 8];
                word[..chunk.len()].copy_from_slice(chunk);
                self.0 ^= u64::from_le_bytes(word);
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut fold = Fold(0);
    position.hash(&mut fold);
    fold.finish()
}
