//! A sum of heaps as a game to play.

use grundy_boards::Board;
use grundy_core::{Error, Game, Result, distance::Values};
use grundy_heap::{HeapGame, HeapMove, HeapSolver, Heaps, Natural, Verdict};
use grundy_rules::Rule;

use super::{
    any::{AnyGame, Choice, Plain},
    strategy::{Strategy, Worth},
};

/// A move is found by listing them all, which is quick up to here.
const LARGEST_HEAP: u64 = 100_000;

impl AnyGame<'static> {
    /// Sums of heaps under a rule. A position is their sizes, each up to 100,000.
    pub fn heaps(rule: Rule) -> Self {
        let choose: Choice<HeapBoard> = |aim, limits| {
            let solver = HeapSolver::new(aim.game.rule.clone()).limits(limits);
            Box::new(ByTable { solver, misere: aim.misere })
        };
        let board = HeapBoard { game: HeapGame::new(rule.clone()), rule };
        Self::of(Plain { board, choose, remembers_all: false })
    }
}

struct HeapBoard {
    rule: Rule,
    game: HeapGame<Rule>,
}

impl Game for HeapBoard {
    type Position = Heaps;
    type Move = HeapMove;

    fn moves(&self, heaps: &Heaps) -> impl IntoIterator<Item = HeapMove> {
        self.game.moves(heaps)
    }
    fn play(&self, heaps: &Heaps, mv: &HeapMove) -> Heaps {
        self.game.play(heaps, mv)
    }
    fn owned_bytes(&self, heaps: &Heaps) -> usize {
        self.game.owned_bytes(heaps)
    }
}

impl Board for HeapBoard {
    fn read(&self, text: &str) -> Result<Heaps> {
        let too_large = || Error::input(format!("a heap in play may have at most {LARGEST_HEAP}"));
        let heap = |size: Natural| size.to_u64().filter(|&heap| heap <= LARGEST_HEAP);
        Natural::list(text)?.into_iter().map(|size| heap(size).ok_or_else(too_large)).collect()
    }

    fn draw(&self, heaps: &Heaps) -> String {
        heaps.picture()
    }

    fn move_name(&self, _: &Heaps, mv: &HeapMove) -> String {
        mv.name()
    }

    fn find_move(&self, heaps: &Heaps, name: &str) -> Option<HeapMove> {
        let words = name.split([' ', ',', '-', '>', '+', ':']);
        let numbers = words.filter(|word| !["", "to"].contains(word)).map(|word| word.parse().ok());
        let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
        let (&size, leaves) = numbers.split_first().filter(|(_, leaves)| !leaves.is_empty())?;
        let wanted = HeapMove { size, leaves: leaves.iter().copied().collect() };
        self.moves(heaps).into_iter().find(|mv| *mv == wanted)
    }
}

struct ByTable {
    solver: HeapSolver<Rule>,
    misere: bool,
}

impl ByTable {
    fn verdict(&mut self, heaps: &Heaps) -> Result<Verdict> {
        let sizes = heaps.iter().copied();
        if self.misere { self.solver.solve_misere(sizes) } else { self.solver.solve(sizes) }
    }
}

impl Strategy<HeapBoard> for ByTable {
    fn values(&mut self, _: &HeapBoard, positions: &[Heaps]) -> Result<Vec<Worth>> {
        positions.iter().map(|heaps| Ok(Worth::of_outcome(self.verdict(heaps)?.outcome))).collect()
    }

    fn best_move(&mut self, board: &HeapBoard, heaps: &Heaps) -> Result<Option<HeapMove>> {
        let winning = self.verdict(heaps)?.winning_moves.first().map(|winning| HeapMove {
            size: heaps[winning.heap],
            leaves: winning.leaves.iter().filter_map(Natural::to_u64).collect(),
        });
        Ok(winning.or_else(|| board.moves(heaps).into_iter().next()))
    }

    fn range(&self) -> Values {
        Values::Outcomes
    }

    /// A table is no search.
    fn nodes(&self) -> u64 {
        0
    }
}
