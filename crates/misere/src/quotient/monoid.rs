//! A finite commutative monoid with labels, as a table.

use grundy_core::{Error, Result, engine::Budget};

use super::machine::{Machine, Ranking};

/// The identity is 0, and the others are in the order of their least positions.
pub type Element = u16;

/// What the label of an element tells of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// 0 if the player to move loses, and otherwise 1.
    Outcomes,
    /// The misère nim value.
    Values,
}

impl Labels {
    /// The labels below this are exact, and this one stands for all others.
    pub(super) fn cap(self) -> u8 {
        if self == Self::Outcomes { 1 } else { u64::BITS as u8 }
    }
}

/// A monoid in which no two elements are alike.
#[derive(Clone, Debug)]
pub struct Monoid {
    pub(super) machine: Machine,
    pub(super) ranking: Ranking,
    table: Vec<Element>,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        let machine = Machine::trivial();
        Self { ranking: machine.ranking(), machine, table: vec![0] }
    }

    /// The monoid of a machine that is [reduced](Machine::reduced). If letters commute, then adding
    /// the heaps of one state's position to another state is a commutative and associative product.
    pub(super) fn new(machine: Machine, budget: &Budget) -> Result<Self> {
        let order = machine.labels.len();
        if order > Element::MAX.into() {
            return Err(Error::overflow(format!("a quotient of {order} elements")));
        } else if !machine.commutes() {
            return Err(Error::input("the product of a quotient is not commutative"));
        }
        let mut table = Vec::new();
        if Self::bytes_for(order) > budget.memory()
            || table.try_reserve_exact(order * order).is_err()
        {
            return Err(Error::memory(
                budget.memory(),
                format!("a quotient of {order} elements does not fit"),
            ));
        }
        let ranking = machine.ranking();
        table.extend(0..order as Element);
        for (letter, rest) in (1..order).filter_map(|element| ranking.steps(element).next()) {
            budget.check()?;
            let next = &machine.letters[letter].next;
            let start = table.len();
            table.extend_from_within(rest * order..(rest + 1) * order);
            table[start..].iter_mut().for_each(|cell| *cell = next[usize::from(*cell)] as Element);
        }
        Ok(Self { machine, ranking, table })
    }

    fn bytes_for(order: usize) -> usize {
        order.saturating_mul(order).saturating_mul(size_of::<Element>())
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.order())
    }

    /// How many elements it has.
    #[inline]
    pub fn order(&self) -> usize {
        self.machine.labels.len()
    }

    /// The products of an element with each.
    #[inline]
    pub(super) fn row(&self, element: usize) -> &[Element] {
        &self.table[element * self.order()..][..self.order()]
    }

    /// The element of the sum of two positions.
    #[inline]
    pub fn product(&self, a: usize, b: usize) -> usize {
        self.table[a * self.order() + b].into()
    }

    /// Each element's label.
    #[inline]
    pub fn labels(&self) -> &[u8] {
        &self.machine.labels
    }

    /// The least position that has an element.
    pub(super) fn position(&self, element: usize) -> Vec<usize> {
        self.ranking.steps(element).map(|(letter, _)| self.machine.letters[letter].heap).collect()
    }
}
