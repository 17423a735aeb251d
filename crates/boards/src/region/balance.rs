//! How many moves ahead a player of Domineering is sure to be.
//!
//! She marks out areas that do not overlap, and answers each move of his with one of the same kind.
//! That assures her a number of moves, even if he begins, and leaves him only so many squares, two
//! for each move of his. The value is at least her moves less his.
//!
//! | Area | What it is | What she gets |
//! |---|---|---|
//! | Safe | A place for her domino that he cannot touch | Each one |
//! | Protective | 2×2 against a wall, where her domino makes a safe one. No move of his touches two | One in two, with both its moves |
//! | Lone | Any other place, if no move of his touches both it and another area | One in two |
//! | Crowded | Any other place. He can spoil two at once | One in three |
//! | Option | A square of his at the end of a safe area, which she can cover by sliding that domino | Every other one |
//!
//! If he spoils a crowded place and half of a protective area at once, the other half replaces the
//! place. On the empty 4×2 board Left has two protective areas. So she makes two moves and leaves
//! Right four squares, and the value is at least 0.
//!
//! Source: Bullock, *Domineering: Solving Large Combinatorial Search Spaces*, ICGA Journal 25 (2002).

use num_traits::{ConstZero, PrimInt, WrappingNeg};

use super::{Region, small_pairs};

/// A set of squares. A region that fits 8×8 takes the narrower integer, which is twice as fast.
trait Squares: PrimInt + ConstZero + WrappingNeg {}

impl Squares for u64 {}
impl Squares for u128 {}

/// One player's direction. A domino is known by its upper or left square.
#[derive(Clone, Copy)]
struct Axis<W> {
    /// The dominoes that fit.
    dominoes: W,
    /// The distance from a domino's first square to its second.
    step: usize,
}

impl<W: Squares> Axis<W> {
    /// The empty squares that follow these.
    #[inline(always)]
    fn after(self, squares: W) -> W {
        (squares & self.dominoes) << self.step
    }

    /// The empty squares that come before these.
    #[inline(always)]
    fn before(self, squares: W) -> W {
        squares >> self.step & self.dominoes
    }

    #[inline(always)]
    fn beside(self, squares: W) -> W {
        self.after(squares) | self.before(squares)
    }

    #[inline(always)]
    fn covered_by(self, dominoes: W) -> W {
        dominoes | dominoes << self.step
    }

    /// The squares that some domino could cover.
    #[inline(always)]
    fn reach(self) -> W {
        self.covered_by(self.dominoes)
    }

    /// The dominoes with both squares among these.
    #[inline(always)]
    fn within(self, squares: W) -> W {
        squares & self.before(squares)
    }

    /// As many dominoes as can lie among these squares together.
    #[inline(always)]
    fn pack(self, squares: W) -> W {
        let mut open = self.within(squares);
        let mut packed = W::ZERO;
        while open != W::ZERO {
            let first_of_each_run = open & !(open << self.step);
            packed = packed | first_of_each_run;
            open = open & !self.covered_by(first_of_each_run);
        }
        packed
    }
}

#[inline(always)]
fn count(squares: impl Squares) -> i32 {
    squares.count_ones() as i32
}

#[inline(always)]
fn first<W: Squares>(squares: W) -> W {
    squares & squares.wrapping_neg()
}

/// The squares of an even number of protective areas among those that are `free`.
#[inline(always)]
fn protective_areas<W: Squares>(hers: Axis<W>, his: Axis<W>, free: W) -> W {
    let places = hers.within(free);
    let walled_before = hers.within(!(his.dominoes << his.step));
    let walled_after = hers.within(!his.dominoes);
    let mut corners = his.within(places) & (walled_before | walled_after >> his.step);
    let mut paired = W::ZERO;
    let mut all = W::ZERO;
    while corners != W::ZERO {
        let area = his.covered_by(hers.covered_by(first(corners)));
        corners = corners ^ first(corners);
        if (area | his.beside(area)) & all == W::ZERO {
            let completes_a_pair = all != paired;
            all = all | area;
            if completes_a_pair {
                paired = all;
            }
        }
    }
    paired
}

/// The squares that her options take from him. Each is one of `open`, and takes with it the
/// neighbours that have no other. `safe` has her safe dominoes.
#[inline(always)]
fn squares_of_options<W: Squares>(
    hers: Axis<W>,
    his: Axis<W>,
    safe: W,
    open: W,
    she_begins: bool,
) -> i32 {
    let dead_ends = his.dominoes ^ his.dominoes << his.step;
    let mut unused = hers.covered_by(safe);
    let mut ends = hers.beside(unused) & open;
    let mut by_size = [0; 3];
    while ends != W::ZERO {
        let end = first(ends);
        let near = his.beside(end);
        ends = ends & !(end | near | his.beside(near & dead_ends));
        let owner = hers.beside(end) & unused;
        if owner != W::ZERO {
            unused = unused & !hers.covered_by(safe & (owner | owner >> hers.step));
            by_size[count(near & dead_ends) as usize] += 1;
        }
    }
    // They take the options in turn, the largest first.
    let share = |options: i32| (options + i32::from(she_begins)) / 2;
    let [small, middling, large] = by_size;
    share(small + middling + large) + share(middling + large) + share(large)
}

/// How many more moves than him she is sure of, if he begins.
#[inline(always)]
fn assured_lead<W: Squares>(hers: Axis<W>, his: Axis<W>) -> i32 {
    let exposed = his.reach();
    let safe = hers.pack(!exposed);
    let free = !hers.covered_by(safe);
    let protective = protective_areas(hers, his, free);
    let places = hers.pack(free & !protective);
    let marked = protective | hers.covered_by(places);
    let near_marked = his.beside(marked);
    let lone = places & hers.within(!near_marked);
    let crowded = places ^ lone;

    // With one of each kind left over, he can spoil only one of them.
    let odd_ones = |lone: W, crowded: W| [count(lone) % 2 != 0, count(crowded) % 3 != 0];
    let taken = |lone: W, crowded: W, with_odd_ones: bool| {
        let has_both = with_odd_ones && odd_ones(lone, crowded) == [true; 2];
        count(lone) / 2 + count(crowded) / 3 + i32::from(has_both)
    };
    let places_taken = taken(lone, crowded, true);
    let moves = count(safe) + count(protective) / 4 + places_taken;

    // Each place that she takes costs him a square, and she prefers those that cost him two.
    let wide = hers.within(exposed);
    let wide_taken = taken(lone & wide, crowded & wide, crowded & !wide == W::ZERO);
    // With just one left over, he loses more by leaving it than by leaving the best option.
    let [odd_lone, odd_crowded] = odd_ones(lone, crowded);
    let open = exposed & !marked & !near_marked;
    let options = squares_of_options(hers, his, safe, open, odd_lone != odd_crowded);
    let squares = count(exposed) - count(protective) / 2 - places_taken - wide_taken - options;
    moves - (squares / 2).min(count(his.pack(exposed)))
}

/// Her room: the most moves that she could make, and those that he cannot take from her.
#[inline(always)]
fn prospects<W: Squares>(hers: Axis<W>, his: Axis<W>) -> i32 {
    count(hers.pack(!W::ZERO)) + count(hers.pack(!his.reach()))
}

/// The directions of the vertical and of the horizontal player.
#[inline(always)]
fn axes<W>((down, right): (W, W), stride: u32) -> [Axis<W>; 2] {
    [Axis { dominoes: down, step: stride as usize }, Axis { dominoes: right, step: 1 }]
}

/// Measures both players, the vertical one first, in whichever integer holds the region.
macro_rules! of_both {
    ($measure:ident, $region:expr) => {
        if let Some(squares) = $region.small() {
            let [vertical, horizontal] = axes(small_pairs(squares), 8);
            [$measure(vertical, horizontal), $measure(horizontal, vertical)]
        } else {
            let [vertical, horizontal] = axes($region.pairs(), $region.stride());
            [$measure(vertical, horizontal), $measure(horizontal, vertical)]
        }
    };
}

#[doc(hidden)]
impl Region {
    /// How many moves ahead the vertical player is sure to be, and the horizontal one.
    pub fn assured_leads(self) -> [i32; 2] {
        of_both!(assured_lead, self)
    }

    /// About how many moves ahead the vertical player is, if each gets half of the moves in doubt.
    pub fn likely_lead(self) -> f64 {
        let [vertical, horizontal] = of_both!(prospects, self);
        f64::from(vertical - horizontal) / 2.0
    }
}
