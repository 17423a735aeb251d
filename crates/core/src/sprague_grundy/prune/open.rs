//! Opening a query: making a part's options, and learning what can be learned without a search.

use super::{
    OpenQuery, Pruner, Query,
    options::{Choice, Part, Table, put_in_order},
};
use crate::{
    Impartial, Result,
    engine::Frame,
    sprague_grundy::{normal_options, possible::Possible},
};

/// The options that are made before any is looked up. More give the prefetch longer, and fewer
/// waste less when one of them has the value sought.
const LOOKAHEAD: usize = 4;

impl<G: Impartial> Pruner<'_, G> {
    /// Pushes a frame for a query, and returns whether a tick is due.
    #[inline(always)]
    pub(super) fn open(&mut self, query: Query, table: &mut Table<G::Position>) -> Result<bool> {
        debug_assert!(query.asked < Possible::LIMIT);
        let first_item = self.stack.items.len();
        let first_choice = self.choices.len();
        let (options, possible) = self.list_options(query, table)?;
        let part = &mut self.stack.items[query.part];
        let met_before = part.known != Possible::ANY;
        part.known = part.known.and(possible);
        let hash = part.hash;
        if !part.known.settles(query.asked) {
            put_in_order(&mut self.choices[first_choice..], &mut self.stack.items);
        }
        let state = OpenQuery { query, sought: query.asked, first_choice, cursor: first_choice };
        let first_node = self.stack.assignment.nodes;
        self.stack.frames.push(Frame { state, hash, first_item, first_node });
        Ok(self.stack.assignment.count_node(options, met_before))
    }

    /// Adds a choice for each option of unknown nimber, until a known one has the nimber asked.
    /// Returns how many options it made, and what the known ones leave possible.
    #[inline(always)]
    fn list_options(
        &mut self,
        query: Query,
        table: &mut Table<G::Position>,
    ) -> Result<(usize, Possible)> {
        let game = self.game;
        let position = self.stack.items[query.part].position.clone();
        let first_choice = self.choices.len();
        let mut options = normal_options(game, &position);
        let mut made = 0;
        let mut unseen = Possible::ANY;
        while unseen.allows(query.asked) {
            let first_new = self.choices.len();
            let mut batch = 0;
            while batch < LOOKAHEAD
                && let Some(option) = options.next()
            {
                let first = self.stack.items.len();
                for part in game.split(option?) {
                    self.stack.items.push(Part::new(game, part, table));
                }
                self.choices.push(Choice::new(first, self.stack.items.len()));
                batch += 1;
            }
            made += batch;
            unseen = unseen.and(self.drop_known_choices(first_new, table));
            if batch < LOOKAHEAD {
                // That was every option. With u unknown ones, the mex is among the u + 1 least unseen values.
                let unknown = self.choices.len() - first_choice;
                return Ok((made, unseen.lowest(unknown + 1)));
            }
        }
        Ok((made, unseen))
    }

    /// Looks up the parts of the choices from `first` on, and drops those whose nimbers are known.
    /// Returns the values that none of those has.
    #[inline(always)]
    fn drop_known_choices(&mut self, first: usize, table: &mut Table<G::Position>) -> Possible {
        let mut unseen = Possible::ANY;
        let mut kept = first;
        for index in first..self.choices.len() {
            let mut choice = self.choices[index];
            for part in (choice.first..choice.end).rev() {
                if let Some(nimber) = self.recall(part, table).exact() {
                    choice.resolve_last(nimber);
                    self.stack.items.swap(part, choice.end);
                }
            }
            if let Some(nimber) = choice.nimber() {
                unseen = unseen.without(nimber);
            } else {
                self.choices[kept] = choice;
                kept += 1;
            }
        }
        self.choices.truncate(kept);
        unseen
    }
}
