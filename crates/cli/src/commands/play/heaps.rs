//! `grundy play heaps`.

use grundy::{
    Game,
    boards::Board,
    heap::{HeapGame, HeapMove, HeapSolver, Heaps, Natural},
};

use super::Args;
use crate::{
    args::size,
    failure::{Failure, Result},
    output::join,
    rule::Rule,
    run::Run,
};

/// A move is found by listing them all, which is quick up to here.
const LARGEST_HEAP: u64 = 100_000;

/// A heap game with names for its moves.
struct Named<'a>(HeapGame<&'a Rule>);

pub fn play(args: &Args, run: &Run) -> Result {
    let Some((rule, sizes @ [_, ..])) = args.position.split_first() else {
        return Err(Failure::input(
            "`play heaps` takes a rule and sizes\n  hint: try grundy play heaps nim 3 4 5",
        ));
    };
    let rule = Rule::parse(rule)?;
    let (board, mut solver) =
        (Named(HeapGame::new(&rule)), HeapSolver::new(&rule).limits(&run.limits));
    let best = |heaps: &Heaps| {
        let sizes = heaps.iter().copied();
        let verdict = if args.misere { solver.solve_misere(sizes) } else { solver.solve(sizes) }?;
        let winning = verdict.winning_moves.first().map(|winning| HeapMove {
            size: heaps[winning.heap],
            leaves: winning.leaves.iter().filter_map(Natural::to_u64).collect(),
        });
        Ok(winning.or_else(|| board.moves(heaps).into_iter().next()))
    };
    args.play(&board, board.read(&sizes.join(" "))?, best, run)
}

impl Game for Named<'_> {
    type Position = Heaps;
    type Move = HeapMove;

    fn moves(&self, heaps: &Heaps) -> impl IntoIterator<Item = HeapMove> {
        self.0.moves(heaps)
    }
    fn play(&self, heaps: &Heaps, mv: &HeapMove) -> Heaps {
        self.0.play(heaps, mv)
    }
}

impl Board for Named<'_> {
    fn read(&self, text: &str) -> grundy::Result<Heaps> {
        let too_large = format!("`play heaps` takes heaps of at most {LARGEST_HEAP}");
        let heap = |text| {
            size(text).and_then(
                |heap| if heap > LARGEST_HEAP { Err(too_large.clone()) } else { Ok(heap) },
            )
        };
        text.split_whitespace().map(heap).collect::<Result<_, _>>().map_err(grundy::Error::input)
    }

    fn draw(&self, heaps: &Heaps) -> String {
        if heaps.is_empty() {
            "no heaps are left".into()
        } else {
            format!("heaps: {}", join(heaps.iter(), " "))
        }
    }

    /// The size of a heap, and what is left of it.
    fn move_name(&self, _: &Heaps, HeapMove { size, leaves }: &HeapMove) -> String {
        format!(
            "{size} -> {}",
            if leaves.is_empty() { "0".into() } else { join(leaves.iter(), " ") }
        )
    }

    fn find_move(&self, heaps: &Heaps, name: &str) -> Option<HeapMove> {
        let numbers =
            name.split([' ', ',', '-', '>', '+', ':']).filter(|word| !["", "to"].contains(word));
        let numbers: Vec<u64> = numbers.map(str::parse).collect::<Result<_, _>>().ok()?;
        let (&size, leaves) = numbers.split_first().filter(|(_, leaves)| !leaves.is_empty())?;
        let wanted = HeapMove { size, leaves: leaves.iter().copied().collect() };
        self.moves(heaps).into_iter().find(|mv| *mv == wanted)
    }
}
