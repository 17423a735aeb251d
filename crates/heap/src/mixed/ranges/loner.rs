//! A range that jumps about. It has a record of its own, which rests while the range is empty.

use std::ops::Range;

use grundy_core::Result;

use super::{
    places::Places,
    pyramid::{Pyramid, mark_singly},
    tally::Tally,
};
use crate::mixed::{
    marks::Marks,
    part::{Job, Method},
};

/// Sliding past a heap costs about as much as marking this many.
const MARKS_A_SLIDE: usize = 2;

pub(super) struct Loner {
    record: Record,
    /// Whether the record describes the range of the present heap.
    current: bool,
}

enum Record {
    /// For as long as the upper end has not fallen.
    Places(Places),
    Tally {
        tally: Tally,
        held: Range<usize>,
        /// What marking has cost since the last slide, in heaps.
        marked: usize,
    },
}

impl Default for Loner {
    fn default() -> Self {
        Self { record: Record::Places(Places::default()), current: false }
    }
}

impl Loner {
    pub fn enter(
        &mut self,
        range: Range<usize>,
        pyramid: Option<&mut Pyramid>,
        job: &Job,
        marks: &mut Marks,
    ) -> Result<()> {
        self.current = !range.is_empty();
        marks.note_move(self.current);
        match &mut self.record {
            _ if range.is_empty() => Ok(()),
            Record::Places(places) if places.can_follow(&range) => {
                job.settings.note(Method::LastPlaces);
                places.move_to(range, job)
            }
            Record::Places(_) => {
                self.record = Record::Tally { tally: Tally::default(), held: 0..0, marked: 0 };
                self.enter(range, pyramid, job, marks)
            }
            // The tally stays behind until marking has cost as much as the slide would. That is
            // within a small factor of the best choice, wherever the range goes next.
            Record::Tally { tally, held, marked } => {
                *marked +=
                    if pyramid.is_some() { Pyramid::cost(&range, job.step) } else { range.len() };
                if MARKS_A_SLIDE * Tally::distance(held, &range) <= *marked {
                    job.settings.note(Method::OwnTally);
                    *marked = 0;
                    return tally.slide(held, range, job);
                }
                job.settings.note(Method::MarkedRange);
                self.current = false;
                match pyramid {
                    Some(pyramid) => pyramid.mark(range, job, marks),
                    None => mark_singly(range, job, marks),
                }
            }
        }
    }

    pub fn word(&self, index: usize) -> u64 {
        match &self.record {
            _ if !self.current => 0,
            Record::Places(places) => places.word(index),
            Record::Tally { tally, .. } => tally.present.word(index),
        }
    }

    pub fn skip(&self, index: usize) -> usize {
        match &self.record {
            _ if !self.current => index,
            Record::Places(places) => places.skip(index),
            Record::Tally { tally, .. } => tally.present.skip(index),
        }
    }
}
