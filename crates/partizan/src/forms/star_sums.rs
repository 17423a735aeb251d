//! Adding a large star to a game, without adding every smaller star first.
//!
//! The options of `G + *n` are `G' + *n` for each option `G'`, and `G + *k` for each `k < n`. Those,
//! and all that can replace them when they reverse, are sums `H + *k` with `H` a position of `G`.
//! Two such sums compare as [`Calculator::stars_at_most`] says, so the form is simplified with the
//! sums left unevaluated, a whole set of `k` at a time. Only the options that survive are evaluated.
//!
//! In `{1|0} + *400`, Left's `1 + *400` dominates all 400 of her moves in the star in one step.
//!
//! It is sound to look for a reversing answer among the moves of an unevaluated sum, because each
//! canonical option of a game is matched by a move at least as good in any other form of it.

use std::collections::BTreeMap;

use grundy_core::Result;

use super::{
    Calculator, Id, MANY_OPTIONS, Nus, Options, Stars,
    nus::{MOST_LISTED, too_many_options},
};
use crate::Side;

/// Unevaluated sums: for each game that shows no star, the stars that are added to it.
type Sums = BTreeMap<Id, Stars>;

fn include(sums: &mut Sums, game: Id, stars: &Stars) {
    if !stars.is_empty() {
        let held = sums.entry(game).or_default();
        *held = held.with(stars);
    }
}

impl Calculator<'_> {
    /// The sum of `nus` and a game that is not a [`Nus`].
    #[cold]
    pub(super) fn sum_with_large_star(&mut self, game: Id, nus: Nus) -> Result<Id> {
        if nus.star >= MOST_LISTED {
            return Err(too_many_options(nus.star));
        }
        let rest = self.nus(Nus { star: 0, ..nus })?;
        let game = self.sum(game, rest)?;
        self.plus_large_star(game, nus.star)
    }

    /// Whether it is known to be a simpler game and a large star.
    #[inline]
    pub(super) fn is_starred(&self, id: Id) -> bool {
        self.cache.starred.contains_key(&id)
    }

    /// A sum in which the stars are added last, so that only the simpler games meet each other.
    #[cold]
    pub(super) fn sum_of_starred(&mut self, a: Id, b: Id) -> Result<Id> {
        let mut split = |id| match (self.cache.starred.get(&id), self.form(id).nus) {
            (Some(&parts), _) => Ok(parts),
            (_, Some(nus)) if nus.star >= MOST_LISTED => Err(too_many_options(nus.star)),
            _ => self.without_star(id),
        };
        let (a, star) = split(a)?;
        let (b, other_star) = split(b)?;
        self.deeper(|this| {
            let game = this.sum(a, b)?;
            this.plus_star(game, star ^ other_star)
        })
    }

    /// `game + *star`, where the star may be the sum of two that are below the limit.
    pub(super) fn plus_star(&mut self, game: Id, star: u32) -> Result<Id> {
        if star >= MOST_LISTED && self.form(game).nus.is_none() {
            return self.plus_large_star(game, star);
        }
        let star = self.nus(Nus { star, ..Nus::default() })?;
        self.sum(game, star)
    }

    fn plus_large_star(&mut self, game: Id, star: u32) -> Result<Id> {
        let mut options = [Options::new(), Options::new()];
        for side in Side::BOTH {
            for (option, stars) in self.canonical_sums(side, game, star)? {
                for star in stars.iter() {
                    options[side as usize].push(self.deeper(|this| this.plus_star(option, star))?);
                }
            }
        }
        let width = options[0].len() + options[1].len();
        let own_width =
            self.options(game, Side::Left)?.len() + self.options(game, Side::Right)?.len();
        let sum = self.canonical(options)?;
        // Taking off a remembered star always leads to an older value, and so it ends.
        if width >= MANY_OPTIONS + own_width && game < sum {
            self.remember_starred(sum, game, star);
        }
        Ok(sum)
    }

    /// The canonical options of `side` in `game + *star`.
    #[inline(never)]
    fn canonical_sums(&mut self, side: Side, game: Id, star: u32) -> Result<Sums> {
        let mut waiting = Sums::new();
        self.include_moves(&mut waiting, side, game, &Stars::one(star))?;
        self.drop_dominated_sums(side, &mut waiting)?;
        let mut met = Sums::new();
        let mut kept = Sums::new();
        while let Some((option, stars)) = waiting.pop_last() {
            let mut stars = stars.without(met.entry(option).or_default());
            include(&mut met, option, &stars);
            // The answers that move in the game, and leave the star.
            let mut open = self.stars_beside_moves(option, &stars);
            for &answer in self.options(option, !side)? {
                if open.is_empty() {
                    break;
                }
                let reversing = self.stars_no_better(side, answer, game)?.plus(star);
                let reversed = open.without(&reversing.complement());
                if !reversed.is_empty() {
                    self.include_moves(&mut waiting, side, answer, &reversed)?;
                    open = open.without(&reversed);
                    stars = stars.without(&reversed);
                }
            }
            // The answers that move in the star.
            if let Some(least) = self.stars_no_better(side, option, game)?.plus(star).least()
                && stars.greatest() > Some(least)
            {
                self.include_moves(&mut waiting, side, option, &Stars::one(least))?;
                stars = stars.without(&Stars::below(least + 1).complement());
            }
            include(&mut kept, option, &stars);
        }
        self.drop_dominated_sums(side, &mut kept)?;
        Ok(kept)
    }

    /// Those of `stars` beside which `game` has moves. A number has none beside a star but `*0`.
    fn stars_beside_moves(&self, game: Id, stars: &Stars) -> Stars {
        match self.form(game).as_number() {
            Some(_) => Stars::below(stars.contains(0).into()),
            None => stars.clone(),
        }
    }

    /// Includes the moves of `side` from `game + *k`, for each `k` in `stars`.
    fn include_moves(
        &mut self,
        sums: &mut Sums,
        side: Side,
        game: Id,
        stars: &Stars,
    ) -> Result<()> {
        let (game, own_star) = self.without_star(game)?;
        let stars = stars.plus(own_star);
        let greatest = stars.greatest().unwrap_or(0);
        // Adding two stars that may be listed can give one up to the next power of two.
        if greatest >= MOST_LISTED.next_power_of_two() {
            return Err(too_many_options(greatest));
        }
        include(sums, game, &Stars::below(greatest));
        let stars = self.stars_beside_moves(game, &stars);
        let mut moves = BTreeMap::<Id, Vec<_>>::new();
        for &option in self.options(game, side)? {
            let (option, star) = self.without_star(option)?;
            moves.entry(option).or_default().extend(Stars::one(star).runs());
        }
        for (option, own_stars) in moves {
            include(sums, option, &stars.plus_each(&Stars::from_runs(own_stars)));
        }
        Ok(())
    }

    /// Sums with the same game are confused. Two with different games may be equal, and then one
    /// survives, because a sum that has been dropped dominates nothing.
    fn drop_dominated_sums(&mut self, side: Side, sums: &mut Sums) -> Result<()> {
        for game in Vec::from_iter(sums.keys().copied()) {
            let mut stars = sums.remove(&game).unwrap_or_default();
            for (&rival, rival_stars) in &*sums {
                let differences = self.stars_no_better(side, game, rival)?;
                if !differences.is_empty() {
                    stars = stars.without(&differences.plus_each(rival_stars));
                }
                if stars.is_empty() {
                    break;
                }
            }
            include(sums, game, &stars);
        }
        Ok(())
    }
}
