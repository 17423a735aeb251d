//! A rule's moves in families, for each of which a table has a quick method.

mod amounts;
mod code;
mod declared;
mod leaves;

pub use amounts::{Amounts, Run, Set};
pub use code::{Code, Digit};
pub use declared::{Families, Family, Lister, Takes};
pub use leaves::Leaves;
