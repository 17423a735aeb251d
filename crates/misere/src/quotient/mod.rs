//! Misère quotients of heap games.
//!
//! Two positions are alike if they have the same outcome beside any third position of the game. The
//! classes form a commutative monoid, the *quotient*, which is often finite. With each heap's element
//! and the list of losing elements, it gives the outcome of any sum by a few multiplications.
//!
//! | File | Its job |
//! |---|---|
//! | `verifier` | The two checks that prove a monoid right. Nothing else needs to be trusted but `monoid` |
//! | `monoid`, `machine` | A monoid as a table, and as the least automaton with its outcomes |
//! | `guess` | A better monoid, from the least position that one gets wrong |
//! | `tower` | The quotients of heaps up to 1, 2, 3…, each from the one before |
//! | `presentation` | Generators and relations |
//! | `stored` | A quotient as bytes |
//!
//! Each element has a *label*: its misère nim value, or with [`Labels::Outcomes`] just 0 for a loss and
//! 1 for a win. A position is its heaps from the largest down, and positions are ordered as those
//! lists are, so every move leads to a smaller one.
//!
//! Source: Plambeck and Siegel, *Misère quotients for impartial games* (2008), and its supplement.

mod bits;
mod guess;
mod machine;
mod monoid;
mod options;
mod presentation;
mod stored;
#[cfg(test)]
mod tests;
mod tower;
mod verifier;

pub use monoid::{Element, Labels, Monoid};
pub use options::{Options, Rule};
pub use presentation::Growth;
pub use tower::Tower;
