//! Values of partizan games: canonical forms, sums and temperatures.
//!
//! Programs depend on `grundy`, which re-exports the stable part of this crate.

mod adapters;
mod conformance;
mod decider;
mod dyadic;
mod evaluator;
mod expression;
mod forms;
mod mixed;
mod owned;
mod rules;
#[doc(hidden)]
pub mod rulesets;
mod side;
mod store;
mod thermograph;
mod value;

pub use adapters::{Alternating, Symmetric};
pub use conformance::check_partizan;
pub use decider::Decider;
pub use dyadic::Dyadic;
pub use evaluator::Evaluator;
#[doc(hidden)]
pub use expression::open_sum;
pub use mixed::{PartizanSum, TermMove};
pub use owned::OwnedValue;
pub use rules::Partizan;
pub use rulesets::{
    Amazons, Clobber, Colouring, Domineering, Hackenbush, PartizanSubtraction, Pieces, Strip,
    ToadsAndFrogs, Uncoloured,
};
pub use side::Side;
pub use store::Store;
pub use thermograph::Thermograph;
pub use value::{Value, Winner};
