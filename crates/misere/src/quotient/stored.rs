//! A quotient as the payload of a checkpoint. `docs/formats.md` has the layout.

use grundy_core::{Result, engine::Budget};

use super::{
    machine::{Letter, Machine},
    monoid::{Element, Labels},
    options::Rule,
    tower::Tower,
};

impl Tower {
    /// The verified quotient, as bytes.
    pub fn encode(&self) -> Vec<u8> {
        let Machine { letters, labels } = &self.monoid().machine;
        let mut numbers = Vec::from([labels.len(), letters.len()].map(|count| count as u32));
        numbers.extend(labels.iter().map(|&label| u32::from(label)));
        for letter in letters {
            numbers.push(letter.heap as u32);
            numbers.extend(&letter.next);
        }
        numbers.extend(self.heaps().iter().map(|&element| u32::from(element)));
        numbers.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// The quotient of outcomes in `bytes`, if they are one and the verifier passes it for this rule.
    pub fn decode(bytes: &[u8], rule: &dyn Rule, budget: &Budget) -> Result<Option<Self>> {
        let Some((machine, heaps)) = parts(bytes) else { return Ok(None) };
        Self::checked(&machine, &heaps, rule, Labels::Outcomes, budget)
    }
}

fn parts(bytes: &[u8]) -> Option<(Machine, Vec<Element>)> {
    let (words, []) = bytes.as_chunks() else { return None };
    let numbers = Vec::from_iter(words.iter().copied().map(u32::from_le_bytes));
    let (&[order, count], rest) = numbers.split_first_chunk()?;
    let (labels, rest) = rest.split_at_checked(order as usize)?;
    let (letters, heaps) =
        rest.split_at_checked((count as usize).checked_mul(labels.len() + 1)?)?;
    let letter = |numbers: &[u32]| Letter { heap: numbers[0] as usize, next: numbers[1..].into() };
    let letters = Vec::from_iter(letters.chunks(labels.len() + 1).map(letter));
    let mut elements = letters.iter().flat_map(|letter| &letter.next).chain(heaps);
    let is_sound = (1..=Element::MAX.into()).contains(&order)
        && elements.all(|&element| element < order)
        && labels.iter().all(|&label| label <= 1)
        && letters.is_sorted_by(|a, b| a.heap < b.heap)
        && !heaps.is_empty();
    let machine = Machine { letters, labels: labels.iter().map(|&label| label as u8).collect() };
    (is_sound && machine.commutes())
        .then(|| (machine, heaps.iter().map(|&it| it as Element).collect()))
}
