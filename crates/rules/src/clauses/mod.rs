//! Rules written as clauses, such as `take 1..n/2; split`.
//!
//! The text is cut into `tokens`, which `read` and `read_expr` make into the `syntax` of clauses.
//! Each item of a clause is a `strand`, whose moves `listing` can always give. `compile` finds a
//! tighter family for a strand where there is one, by what `shape` can tell about expressions.

mod batch;
mod compile;
mod counting;
mod divisors;
mod expr;
mod fault;
mod listing;
mod read;
mod read_expr;
mod shape;
mod strand;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

pub use read::are_like;
pub use syntax::Clauses;
