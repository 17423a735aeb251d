#![doc = include_str!("../README.md")]

pub use grundy_core::{
    Analysis, Cancel, Coverage, Either, Error, Fate, Game, Impartial, Kept, Layered, Limits,
    Misere, Negamax, Nimber, Outcome, Progress, Result, Retrograde, Score, SpragueGrundy, Sum,
    Union, Work, check_game, check_impartial,
};

/// Board games, and games on a graph.
pub mod boards {
    pub use grundy_boards::{
        Bite, Board, Chomp, ChompBar, ConnectFour, ConnectFourBoard, Cram, Domino, Euclid,
        FibonacciNim, Graph, Kalah, KalahBoard, LargeWythoff, Marks, MooreNim, NodeKayles, Region,
        Shown, Solved, Staircase, TicTacToe, Vertices, Word, Wythoff,
    };
}

/// Heap games: their rules, tables, periods and sums.
pub mod heap {
    pub use grundy_grid::{
        TwoHeapRule, TwoHeapSummary, TwoHeapTable, Vectors, check_two_heap_rule,
    };
    pub use grundy_heap::{
        Amounts, Block, Families, HeapGame, HeapMove, HeapRule, HeapSolver, Heaps, Leaves, Natural,
        Pattern, Period, RareValues, Resumed, Stream, Summary, Table, TableKind, Verdict,
        WinningMove, check_heap_rule,
    };
    pub use grundy_octal::{GrundysGame, Octal};
    pub use grundy_rules::Rule;
    pub use grundy_subtraction::Subtraction;
    pub use grundy_survey::{Shard, Survey, SurveyRow};
}

/// Misère play of impartial games: canonical forms, the genus, and quotients.
pub mod misere {
    pub use grundy_heap::Quotient;
    pub use grundy_misere::{Form, Forms, Genus, Growth};
}

/// Partizan games: canonical forms, sums and temperatures.
pub mod partizan {
    pub use grundy_partizan::{
        Alternating, Amazons, Clobber, Colouring, Decider, Domineering, Dyadic, Evaluator,
        Hackenbush, OwnedValue, Partizan, PartizanSubtraction, PartizanSum, Pieces, Side, Store,
        Strip, Symmetric, TermMove, Thermograph, ToadsAndFrogs, Uncoloured, Value, Winner,
        check_partizan,
    };
}

/// Pots of gold.
pub mod pots {
    pub use grundy_pots::{End, Pick, Player, Pots, Row, Solution, Take};
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/defining-a-game.md")]
#[doc = include_str!("../docs/heap-games.md")]
#[doc = include_str!("../docs/two-heaps.md")]
#[doc = include_str!("../docs/misere.md")]
#[doc = include_str!("../docs/partizan-values.md")]
mod manual {}
