//! Games and rules by name, and whole jobs on them. This is all that a front end needs.
//!
//! Each job gives a struct whose fields are the keys of the command's JSON, and which serializes to
//! that. The solver that suits a game is chosen here, and a game of your own gets the same jobs.
//!
//! ```
//! use grundy_catalogue::games::{AnyGame, Details};
//! use grundy_core::Limits;
//!
//! let (game, position) = AnyGame::named("cram", "3x4", &Limits::new())?;
//! let solution = game.solver(false, &Limits::new()).solve(&position, Details::default())?;
//! assert_eq!(solution.grundy, Some(1));
//! assert!(serde_json::to_string(&solution).unwrap().starts_with(r#"{"outcome":"win","value":1"#));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod aim;
mod forms;
pub mod games;
pub mod graph;
pub mod grid;
pub mod heaps;
pub mod misere;
pub mod period;
pub mod pots;
pub mod survey;
pub mod table;
pub mod value;
pub mod winner;

/// How long a front end lets a job run that might never end, unless its user sets a limit.
pub const OPEN_ENDED: std::time::Duration = std::time::Duration::from_secs(60);
