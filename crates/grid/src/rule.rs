//! The trait for games on two heaps, and the rule that is a list of vectors and rays.

use std::fmt;

use grundy_core::{Error, Result};

/// The most vectors and rays in one rule.
pub(crate) const MOST_MOVES: usize = 1_000;

pub(crate) const TAKES_NOTHING: &str =
    "(0,0) cannot be a move, because taking nothing never ends the game";

/// The rule of a game on two heaps, in which a move makes one or both smaller and neither larger.
///
/// ```
/// use grundy_grid::{TwoHeapRule, TwoHeapTable};
///
/// /// Take from the larger heap a multiple of the smaller.
/// struct Euclid;
///
/// impl TwoHeapRule for Euclid {
///     fn name(&self) -> String {
///         "euclid".into()
///     }
///     fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
///         let most = a.max(b).checked_div(a.min(b)).unwrap_or(0);
///         (1..=most).map(move |k| if a < b { (a, b - k * a) } else { (a - k * b, b) })
///     }
/// }
///
/// assert_eq!(TwoHeapTable::nimbers(Euclid, 30, 30)?.get(15, 24), Some(0));
/// # Ok::<(), grundy_core::Error>(())
/// ```
pub trait TwoHeapRule: Send + Sync {
    /// A name that no other rule has, parameters included. A checkpoint records it.
    fn name(&self) -> String;

    /// The two heaps that each move leaves of the heaps `a` and `b`.
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)>;

    /// All of the same moves, if they are the same vectors and rays at every position. A table is
    /// then computed from these, many times faster.
    ///
    /// [`check_two_heap_rule`](crate::check_two_heap_rule) compares them with `options`.
    fn vectors(&self) -> Option<Vectors> {
        None
    }
}

impl<R: TwoHeapRule> TwoHeapRule for &R {
    fn name(&self) -> String {
        R::name(self)
    }
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        R::options(self, a, b)
    }
    fn vectors(&self) -> Option<Vectors> {
        R::vectors(self)
    }
}

/// The rule whose moves take fixed amounts from two heaps.
///
/// The vector `(1,2)` takes 1 from the first heap and 2 from the second. The ray `(1,2)..` takes any
/// multiple of that. The name `wythoff` stands for `(1,0)..,(0,1)..,(1,1)..`.
///
/// ```
/// use grundy_grid::Vectors;
///
/// assert_eq!("(2,1), (1,2)..".parse::<Vectors>()?, Vectors::new([(2, 1)], [(1, 2)])?);
/// # Ok::<(), grundy_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vectors {
    /// Both lists are sorted, and have nothing that lies on another of the rays.
    pub(crate) singles: Vec<(u64, u64)>,
    pub(crate) rays: Vec<(u64, u64)>,
}

/// The most times that `step`, which is not (0,0), can be taken from `heaps`.
#[inline]
pub(crate) fn multiples(step: (u64, u64), heaps: (u64, u64)) -> u64 {
    let times = |heap: u64, amount| heap.checked_div(amount).unwrap_or(u64::MAX);
    times(heaps.0, step.0).min(times(heaps.1, step.1))
}

fn lies_on(ray: (u64, u64), vector: (u64, u64)) -> bool {
    let times = multiples(ray, vector);
    (times * ray.0, times * ray.1) == vector
}

impl Vectors {
    /// The rule with these single vectors and these rays: from 1 to 1,000 in all, and none (0,0).
    pub fn new(
        singles: impl IntoIterator<Item = (u64, u64)>,
        rays: impl IntoIterator<Item = (u64, u64)>,
    ) -> Result<Self> {
        let singles = singles.into_iter().take(MOST_MOVES + 1).collect();
        let rays = rays.into_iter().take(MOST_MOVES + 1).collect();
        Self { singles, rays }.tidied()
    }

    fn tidied(mut self) -> Result<Self> {
        if !(1..=MOST_MOVES).contains(&(self.singles.len() + self.rays.len())) {
            return Err(Error::input(format!("a rule has 1 to {MOST_MOVES} vectors and rays")));
        }
        for list in [&mut self.singles, &mut self.rays] {
            if list.contains(&(0, 0)) {
                return Err(Error::input(TAKES_NOTHING));
            }
            list.sort();
            list.dedup();
        }
        let rays = self.rays.clone();
        self.singles.retain(|&single| !rays.iter().any(|&ray| lies_on(ray, single)));
        self.rays.retain(|&ray| !rays.iter().any(|&other| other != ray && lies_on(other, ray)));
        Ok(self)
    }
}

impl TwoHeapRule for Vectors {
    fn name(&self) -> String {
        self.to_string()
    }

    #[inline]
    fn options(&self, a: u64, b: u64) -> impl IntoIterator<Item = (u64, u64)> {
        let once = move |&(p, q): &(u64, u64)| a.checked_sub(p).zip(b.checked_sub(q));
        let along = move |&(p, q): &(u64, u64)| {
            (1..=multiples((p, q), (a, b))).map(move |times| (a - times * p, b - times * q))
        };
        self.singles.iter().filter_map(once).chain(self.rays.iter().flat_map(along))
    }

    fn vectors(&self) -> Option<Vectors> {
        Some(self.clone())
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let singles = self.singles.iter().map(|(p, q)| format!("({p},{q})"));
        let rays = self.rays.iter().map(|(p, q)| format!("({p},{q}).."));
        f.pad(&Vec::from_iter(singles.chain(rays)).join(","))
    }
}

/// Fails unless each of the `options` of a position has a smaller heap and no larger one.
pub(crate) fn check_smaller(options: &[(u64, u64)], (a, b): (u64, u64)) -> Result<()> {
    let Some(left) = options.iter().find(|&&(x, y)| x > a || y > b || (x, y) == (a, b)) else {
        return Ok(());
    };
    let reason = format!("a move leaves {left:?}, but must make a heap smaller and neither larger");
    Err(Error::rules(reason, &(a, b)))
}
