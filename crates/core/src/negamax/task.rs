//! What the two searches are given to do.

use super::Question;
use crate::{
    Game,
    engine::{ArrayMemo, Budget},
    store::Store,
};

/// To answer `questions[n]` about `roots[n]`, for each `n`.
pub(super) struct Task<'a, G: Game> {
    pub game: &'a G,
    pub roots: &'a [G::Position],
    pub questions: &'a [Question],
    pub array_memo: &'a ArrayMemo,
    pub store: Option<&'a Store>,
    pub budget: &'a Budget,
}
