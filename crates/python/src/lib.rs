//! `grundy._native`, the compiled part of the Python package.
//!
//! Each function runs one job of `grundy-catalogue`, and gives its answer as plain Python data. The
//! package's own modules, in `../python/grundy`, check the arguments and make the public objects.

mod convert;
mod errors;
mod jobs;
mod own;
mod rules;
mod run;
mod values;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        jobs::{
            boards::{graph, read_graph, solve, strategy, winner},
            heaps::{heaps, misere, period, pots},
            surveys::{merge, rule_count, survey},
            tables::{draw_grid, draw_table, genus, grid, grid_summary, summary, table},
        },
        own::{
            Analysis, Decider, Evaluator, Negamax, SpragueGrundy, check_game, check_impartial,
            check_partizan,
        },
        run::Run,
        values::Form,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
