//! A game on two heaps, solved and played from its table.

use grundy_boards::Board;
use grundy_core::{Error, Game, Limits, Nimber, Result, distance::Values};
use grundy_grid::{AnyRule, TwoHeapTable};
use grundy_heap::{Natural, TableKind};

use super::{
    any::{AnyGame, Choice, Plain},
    strategy::{Strategy, Worth},
};

/// A move is found by listing them all, which is quick up to here.
const LARGEST_HEAP: u64 = 100_000;

type Pair = (u64, u64);

impl AnyGame<'static> {
    /// Two heaps under a rule. A position is their sizes, each up to 100,000, and a move is named by
    /// the sizes that it leaves.
    pub fn two_heaps(rule: AnyRule<'static>) -> Self {
        let choose: Choice<TwoHeaps> = |aim, limits| {
            let kind = if aim.misere { TableKind::MisereOutcomes } else { TableKind::Nimbers };
            let table = TwoHeapTable::of(aim.game.0.clone(), kind, (0, 0));
            Box::new(ByTable { table, limits: limits.clone() })
        };
        Self::of(Plain { board: TwoHeaps(rule), choose, remembers_all: false })
    }
}

struct TwoHeaps(AnyRule<'static>);

impl Game for TwoHeaps {
    type Position = Pair;
    type Move = Pair;

    fn moves(&self, &(a, b): &Pair) -> impl IntoIterator<Item = Pair> {
        self.0.options(a, b)
    }
    fn play(&self, _: &Pair, left: &Pair) -> Pair {
        *left
    }
}

impl Board for TwoHeaps {
    fn read(&self, text: &str) -> Result<Pair> {
        let words = text.split(|c: char| c.is_whitespace() || ",;xX×()[]".contains(c));
        let [a, b] = Vec::from_iter(words.filter(|word| !word.is_empty()))[..] else {
            return Err(Error::input("the position is the sizes of two heaps, as in 10,20"));
        };
        let too_large = || Error::input(format!("each heap may have at most {LARGEST_HEAP}"));
        let heap = |text: &str| {
            let size = text.parse::<Natural>()?.to_u64();
            size.filter(|&size| size <= LARGEST_HEAP).ok_or_else(too_large)
        };
        Ok((heap(a)?, heap(b)?))
    }

    fn draw(&self, (a, b): &Pair) -> String {
        format!("heaps of {a} and {b}")
    }

    fn move_name(&self, _: &Pair, (a, b): &Pair) -> String {
        format!("{a},{b}")
    }
}

struct ByTable {
    table: TwoHeapTable<'static>,
    limits: Limits,
}

impl ByTable {
    /// A value from the table, which is replaced if it does not reach the position.
    fn value(&mut self, game: &TwoHeaps, (a, b): Pair) -> Result<Nimber> {
        loop {
            if let Some(value) = self.table.get(a, b) {
                return Ok(value.into());
            }
            self.table =
                TwoHeapTable::of(game.0.clone(), self.table.kind(), (a, b)).limits(&self.limits);
            self.table.fill()?;
        }
    }
}

impl Strategy<TwoHeaps> for ByTable {
    fn values(&mut self, game: &TwoHeaps, positions: &[Pair]) -> Result<Vec<Worth>> {
        // One table serves them all, unless it is larger than theirs together or does not fit.
        let area = |&(a, b): &Pair| (a + 1) * (b + 1);
        let corner = positions.iter().fold((0, 0), |(a, b), &(x, y)| (x.max(a), y.max(b)));
        if area(&corner) <= positions.iter().map(area).sum() {
            match self.value(game, corner) {
                Ok(_) | Err(Error::Memory { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let is_normal = self.table.kind() == TableKind::Nimbers;
        let worth = |&position: &Pair| {
            let value = self.value(game, position)?;
            Ok(if is_normal { Worth::of_nimber(value) } else { Worth::of_outcome(value.outcome()) })
        };
        positions.iter().map(worth).collect()
    }

    fn range(&self) -> Values {
        Values::Table
    }

    /// A table is no search.
    fn nodes(&self) -> u64 {
        0
    }
}
