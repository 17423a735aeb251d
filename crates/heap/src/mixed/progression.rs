//! Amounts at equal steps for ever, that leave one heap.
//!
//! A heap has every option of the heap one step before it, and one more for each progression. So
//! the heaps with the same remainder by the step share a set of values, which only grows.

use grundy_core::Result;

use super::{
    marks::Marks,
    part::{Guard, Job, Method, Part, Step},
    tree::BitTree,
};

/// Some progressions with the same step.
pub(super) struct Progressions {
    pub guard: Guard,
    pub step: usize,
    /// The least amount of each, which is not 0.
    pub firsts: Vec<usize>,
    classes: Vec<Class>,
    /// The remainder of the present heap, if it has these moves.
    present: Option<usize>,
}

/// The heaps with one remainder.
struct Class {
    /// The first of them whose options are not yet among `values`.
    next: usize,
    values: BitTree,
    has_moves: bool,
}

impl Progressions {
    pub fn new(step: usize, first: usize, guard: Guard) -> Self {
        Self { guard, step, firsts: vec![first], classes: Vec::new(), present: None }
    }
}

impl Part for Progressions {
    fn enter(&mut self, job: &Job, marks: &mut Marks) -> Result<()> {
        self.present = job.allows(self.guard).then(|| job.heap % self.step);
        let Some(remainder) = self.present else { return Ok(()) };
        job.settings.note(Method::Progression);
        if self.classes.is_empty() {
            let class = |next| Class { next, values: BitTree::default(), has_moves: false };
            self.classes = (0..self.step).map(class).collect();
        }
        let class = &mut self.classes[remainder];
        let mut round = 0;
        while class.next <= job.heap {
            for &first in self.firsts.iter().filter(|&&first| first < class.next) {
                class.values.insert(job.value(class.next - first));
                class.has_moves = true;
            }
            class.next += self.step;
            round += 1;
            job.tick(round)?;
        }
        marks.note_move(class.has_moves);
        Ok(())
    }

    fn word(&self, _: &Job, index: usize, _: u64) -> u64 {
        self.present.map_or(0, |class| self.classes[class].values.word(index))
    }

    fn skip(&self, index: usize) -> usize {
        self.present.map_or(index, |class| self.classes[class].values.skip(index))
    }

    fn bytes(&self, step: Step) -> usize {
        self.step.saturating_mul(size_of::<Class>() + BitTree::bytes(step.bound))
    }
}
