//! Lists a position's candidates, with a look at each before any is searched.
//!
//! A late candidate may be known to reach the threshold, from the game's bounds or from the table,
//! and then the earlier ones need no search. This is the enhanced transposition cut-off of Plaat,
//! Schaeffer, Pijls and de Bruin, "Exploiting graph properties of game trees", AAAI 1996.
//!
//! Where the first candidate is nearly always good enough, looking at the others is wasted. So each
//! thread keeps a [`Credit`], and in such a game looks only now and then.
//!
//! Nor does it pay where moves have rewards. A position is then met with many thresholds, and a
//! bound that only just settles one of them is of less use later than that of the best candidate.

use super::{AlphaBeta, Child, Step, Table};
use crate::{Game, Score};

/// What listing the candidates found. Those that may need a search are on the stack.
pub(super) struct Preview {
    /// The candidates that were listed.
    pub moves: usize,
    /// The best bound among those that need no search.
    pub best: Score,
    /// Whether the game's bounds are known to decide none of the others.
    pub screened: bool,
}

/// What looking ahead has saved lately, less what it has cost.
#[derive(Default)]
pub(super) struct Credit(i64);

impl Credit {
    /// The cost of a look at one candidate. A node without looks earns 1, so a greater cost makes
    /// trials rarer in a game where they fail.
    const LOOK: i64 = 16;
    /// What a spared search earns. Looking goes on while one look in 64 spares one.
    const SPARED: i64 = 64 * Self::LOOK;
    /// Enough to outlast a run of bad luck, and soon spent if the game changes its nature.
    const MOST: i64 = 64 * Self::SPARED;

    /// More debt than any search can work off.
    const NEVER: Self = Self(i64::MIN / 2);

    #[inline(always)]
    fn allows_looking(&self) -> bool {
        self.0 >= 0
    }

    #[inline(always)]
    fn add(&mut self, amount: i64) {
        self.0 = (self.0 + amount).min(Self::MOST);
    }
}

impl<G: Game> AlphaBeta<'_, G> {
    /// The result of a test of `threshold`, if the game's bounds decide it.
    #[inline(always)]
    pub(super) fn hinted_bound(&self, position: &G::Position, threshold: Score) -> Option<Score> {
        let (low, high) = self.game.bounds(position).into_inner();
        if low >= threshold { Some(low) } else { (high < threshold).then_some(high) }
    }

    /// Adds the candidates of a position to the stack, unless the game suggests none.
    #[inline(always)]
    pub(super) fn list_candidates(
        &mut self,
        position: &G::Position,
        threshold: Score,
        table: &mut Table<G>,
    ) -> Option<Preview> {
        let (game, first) = (self.game, self.stack.items.len());
        let looking = self.credit.allows_looking();
        let (mut moves, mut best, mut screened) = (0, Score::MIN, looking);
        for mv in game.candidates(position) {
            moves += 1;
            let step = Step::of(game, position, &mv);
            if step.reward != 0 {
                self.credit = Credit::NEVER;
                table.do_without_tags();
            }
            let next = game.play(position, &mv);
            if looking
                && let Some(test) = step.threshold(threshold)
                && let Some(bound) = self.hinted_bound(&next, test)
            {
                match step.checked_value(bound) {
                    Some(worth) if worth >= threshold => {
                        best = worth;
                        break;
                    }
                    Some(worth) => {
                        best = best.max(worth);
                        continue;
                    }
                    // A score out of range is left for the search to find.
                    None => screened = false,
                }
            }
            let position = game.canonical(next);
            let hash = self.glance_at(&position, table);
            if !looking || self.stack.items.len() == first {
                self.prefetch(hash, table);
            }
            self.stack.items.push(Child::new(position, hash, step));
        }
        if moves == 0 {
            return None;
        } else if !looking {
            self.credit.add(1);
            return Some(Preview { moves, best, screened });
        }
        let listed = &self.stack.items[first..];
        let mut spared = best >= threshold && !listed.is_empty();
        // The table comes second, which has given its buckets time to arrive.
        if best < threshold
            && let Some(worth) = self.stored_cut_off(listed, threshold, table)
        {
            (best, spared) = (worth, true);
        }
        self.credit.add(i64::from(spared) * Credit::SPARED - moves as i64 * Credit::LOOK);
        Some(Preview { moves, best, screened })
    }

    /// The worth of a child that the table shows to reach `threshold`. The first is left out, since
    /// it is about to be entered anyway.
    #[inline(always)]
    fn stored_cut_off(
        &self,
        children: &[Child<G::Position>],
        threshold: Score,
        table: &mut Table<G>,
    ) -> Option<Score> {
        for child in children.iter().skip(1) {
            self.prefetch_if_stored(child.hash, table);
        }
        for child in children.iter().skip(1) {
            if let Some(worth) = self.stored_worth(child, threshold, table)
                && worth >= threshold
            {
                return Some(worth);
            }
        }
        None
    }
}
