//! Numbered families of rules. Their order and titles are in checkpoints, and must never change.

use grundy_core::{
    Error, Limits, Result,
    engine::{Budget, instruction_set},
};
use grundy_heap::{HeapRule, Table, TableKind};
use grundy_octal::Octal;
use grundy_subtraction::Subtraction;

use crate::{Finding, lanes};

pub(crate) trait Family: Send + Sync {
    fn title(&self) -> String;
    fn count(&self) -> u64;
    fn name(&self, index: u64) -> String;
    fn examine_one(&self, index: u64, limit: u64, limits: &Limits) -> Result<Finding>;

    fn examine(
        &self,
        indices: &[u64],
        limit: u64,
        limits: &Limits,
        out: &mut [Finding],
    ) -> Result<()> {
        for (&index, out) in indices.iter().zip(out) {
            *out = self.examine_one(index, limit, limits)?;
        }
        Ok(())
    }

    /// For each rule, one that is sure to have the same finding, if the family knows of such twins.
    fn twins(&self, _indices: &[u64], _budget: &Budget) -> Option<Result<Vec<u64>>> {
        None
    }

    /// How many rules are worth handing to a thread together.
    fn task(&self) -> usize {
        1
    }
}

fn by_table(rule: impl HeapRule, limit: u64, limits: &Limits) -> Result<Finding> {
    let mut table = Table::new(rule, TableKind::Nimbers).limits(limits);
    if !table.can_prove_period() {
        return Ok((None, 0));
    }
    Ok((table.find_period(limit)?, table.len() - 1))
}

pub(crate) struct Listed<'a, R>(pub &'a [R]);

impl<R: HeapRule> Family for Listed<'_, R> {
    fn title(&self) -> String {
        let mut names = crc32fast::Hasher::new();
        self.0.iter().for_each(|rule| names.update((rule.name() + "\n").as_bytes()));
        format!("list of {} crc {:08x}", self.0.len(), names.finalize())
    }
    fn count(&self) -> u64 {
        self.0.len() as u64
    }
    fn name(&self, index: u64) -> String {
        self.0[index as usize].name()
    }
    fn examine_one(&self, index: u64, limit: u64, limits: &Limits) -> Result<Finding> {
        by_table(&self.0[index as usize], limit, limits)
    }
}

pub(crate) struct OctalCodes(u32);

impl OctalCodes {
    pub fn new(digits: u32) -> Result<Self> {
        (1..=20)
            .contains(&digits)
            .then_some(Self(digits))
            .ok_or_else(|| Error::input("a survey takes codes of 1 to 20 digits"))
    }

    fn code(&self, index: u64) -> Result<Octal> {
        let half = self.count() / 2;
        format!("{}.{:02$o}", index / half * 4, index % half, self.0 as usize).parse()
    }

    /// The code with every move added, up to its last digit, that changes no value. Most hard
    /// codes share this with several others.
    fn saturated(&self, index: u64) -> Result<u64> {
        let shift = |take: u64| 3 * (u64::from(self.0) - take);
        let digit =
            |take| if take == 0 { (index >> shift(0)) * 4 } else { index >> shift(take) & 7 };
        let last = (1..=self.0.into()).rfind(|&take| digit(take) > 0).unwrap_or(0);
        let mut table = Table::new(self.code(index)?, TableKind::Nimbers).threads(1);
        table.extend_to(last)?;
        let is_zero = |heap| table.get(heap) == Some(0);
        Ok((1..=last).fold(index, |code, take| {
            // A heap that is not worth 0 has an option that is, so it may as well be taken whole.
            let whole = !is_zero(take);
            // To split off a part worth 0 is as good as to take it.
            let single = (0..take).any(|less| digit(less) & 4 != 0 && is_zero(take - less));
            code | (u64::from(whole) + 2 * u64::from(single)) << shift(take)
        }))
    }
}

impl Family for OctalCodes {
    fn title(&self) -> String {
        format!("octal digits {}", self.0)
    }
    fn count(&self) -> u64 {
        2 << (3 * self.0)
    }
    fn name(&self, index: u64) -> String {
        self.code(index).map(|code| code.name()).unwrap_or_default()
    }
    fn examine_one(&self, index: u64, limit: u64, limits: &Limits) -> Result<Finding> {
        by_table(self.code(index)?, limit, limits)
    }
    fn twins(&self, indices: &[u64], budget: &Budget) -> Option<Result<Vec<u64>>> {
        Some(budget.map(indices, |&index| self.saturated(index)))
    }
}

pub(crate) struct Subsets {
    max_move: u32,
    size: Option<u32>,
    /// Pascal's triangle.
    choose: Vec<[u64; 64]>,
}

fn moves(bits: u64) -> impl Iterator<Item = u64> {
    (1..64).filter(move |size| bits >> (size - 1) & 1 == 1)
}

impl Subsets {
    pub fn new(max_move: u32, size: Option<u32>) -> Result<Self> {
        if !(1..=63).contains(&max_move) || size.is_some_and(|size| !(1..=max_move).contains(&size))
        {
            return Err(Error::input(
                "a survey needs a largest move from 1 to 63, and a size from 1 to that",
            ));
        }
        let next = |row: &[u64; 64]| {
            Some(std::array::from_fn(|k| if k == 0 { 1 } else { row[k - 1] + row[k] }))
        };
        let choose = std::iter::successors(Some(std::array::from_fn(|k| u64::from(k == 0))), next)
            .take(64)
            .collect();
        Ok(Self { max_move, size, choose })
    }

    /// The set, with bit k for the move k + 1.
    fn bits(&self, mut index: u64) -> u64 {
        let Some(mut size) = self.size else { return index + 1 };
        let mut bits = 0;
        for bit in (0..self.max_move).rev() {
            if let Some(rest) =
                index.checked_sub(self.choose[bit as usize][size as usize]).filter(|_| size > 0)
            {
                (bits, index, size) = (bits | 1 << bit, rest, size - 1);
            }
        }
        bits
    }
}

impl Family for Subsets {
    fn title(&self) -> String {
        let size = self.size.map(|size| format!(" size {size}")).unwrap_or_default();
        format!("subtraction max-move {}{size}", self.max_move)
    }
    fn count(&self) -> u64 {
        self.size.map_or((1 << self.max_move) - 1, |size| {
            self.choose[self.max_move as usize][size as usize]
        })
    }
    /// Every move is written out, so that a program need not read ranges.
    fn name(&self, index: u64) -> String {
        let mut name = String::with_capacity(64);
        for size in moves(self.bits(index)) {
            name.extend(char::from_digit(size as u32 / 10, 10).filter(|_| size >= 10));
            name.extend([char::from(b'0' + size as u8 % 10), ',']);
        }
        name.pop();
        name
    }
    fn examine_one(&self, index: u64, limit: u64, limits: &Limits) -> Result<Finding> {
        by_table(Subtraction::new(moves(self.bits(index)))?, limit, limits)
    }
    fn task(&self) -> usize {
        4096
    }
    fn examine(
        &self,
        indices: &[u64],
        limit: u64,
        limits: &Limits,
        out: &mut [Finding],
    ) -> Result<()> {
        let sets = Vec::from_iter(indices.iter().map(|&index| self.bits(index)));
        let periods = lanes::periods(instruction_set(), &sets);
        for (place, (out, period)) in out.iter_mut().zip(periods).enumerate() {
            // The proof is a repeated window as long as the largest move.
            let window = u64::from(sets[place].ilog2());
            *out = match period.map(|found| found.preperiod + found.period + window) {
                Some(needed) if needed <= limit => (period, needed),
                Some(_) => (None, limit),
                None => self.examine_one(indices[place], limit, limits)?,
            };
        }
        Ok(())
    }
}
