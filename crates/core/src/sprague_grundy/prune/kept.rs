//! What the search takes from a checkpoint, and the notes that it leaves there.
//!
//! The order of options depends on what is in the transposition table, so a search that resumes
//! would not take the options that the stopped one took. A frame that is looked up therefore moves
//! those to the front.

use super::Pruner;
use crate::{
    Impartial, Result,
    engine::{Frame, Round},
    sprague_grundy::possible::Possible,
    store::{Due, Fact, Store},
};

/// How soon an option is to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// The nimber of its hardest part is known, so it is quickly done.
    Solved,
    /// An earlier search was inside it when it stopped.
    Unfinished,
    Other,
}

impl<G: Impartial> Pruner<'_, G> {
    /// Notes the queries that have proved long, and looks up those that are due.
    pub(super) fn consult_store(&mut self, round: &Round) -> Result<()> {
        let nodes = self.stack.assignment.nodes;
        let Some(Due { store, to_look_up, to_note }) =
            self.watch.due(&self.stack.frames, nodes, round.budget())
        else {
            return Ok(());
        };
        for depth in to_note {
            let Frame { state: open, first_node, .. } = &self.stack.frames[depth];
            let part = &self.stack.items[open.query.part].position;
            store.keep(self.game, part, Fact::Begun(open.query.asked.into()), nodes - first_node);
        }
        for depth in to_look_up {
            if depth < self.stack.depth() {
                self.look_up(depth, store, round);
            }
        }
        store.tick()
    }

    /// Adds what the store knows to a part, and returns its turn.
    fn learn_of(&mut self, part: usize, store: &Store) -> Turn {
        let part = &mut self.stack.items[part];
        let kept = store.known(self.game, &part.position);
        part.known = part.known.and(kept.into());
        let is_open = |asked: i64| u32::try_from(asked).is_ok_and(|it| !part.known.settles(it));
        if Possible::from(kept).exact().is_some() {
            Turn::Solved
        } else if kept.begun.is_some_and(is_open) {
            Turn::Unfinished
        } else {
            Turn::Other
        }
    }

    /// Looks up the part of a frame, and those of the options that it has yet to finish. The frames
    /// above it are abandoned if it is settled, or has a better option to try.
    fn look_up(&mut self, depth: usize, store: &Store, round: &Round) {
        let open = &self.stack.frames[depth].state;
        let (query, cursor) = (open.query, open.cursor);
        self.learn_of(query.part, store);
        if self.stack.items[query.part].known.settles(query.asked) {
            return self.unwind(depth + 1, round);
        }
        let above = self.stack.frames.get(depth + 1);
        let end = above.map_or(self.choices.len(), |frame| frame.state.first_choice);
        let mut ranked = Vec::new();
        for index in cursor..end {
            let choice = self.choices[index];
            // The hardest part comes first, and is looked up last.
            let turns = (choice.first..choice.end).rev().map(|part| self.learn_of(part, store));
            ranked.push((turns.fold(Turn::Solved, |_, turn| turn), choice));
        }
        if !ranked.is_sorted_by_key(|&(turn, _)| turn) {
            self.unwind(depth + 1, round);
            ranked.sort_by_key(|&(turn, _)| turn);
            self.choices.splice(cursor.., ranked.into_iter().map(|(_, choice)| choice));
        }
    }
}
