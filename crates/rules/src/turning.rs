//! Coin-turning games. Heap n is a head at coin n, counted from 1. A move turns that coin and some
//! before it, and each of those is a heap that the move leaves.

use std::{
    fmt,
    iter::{self, successors},
    sync::Arc,
};

use grundy_core::Result;
use grundy_heap::{
    Families, Heaps, Leaves,
    engine::{Stamps, Values},
    families::{Family, Lister},
};

use crate::mistake::{Read, refuse};

const HINT: &str = "give how many coins turn (3, 1-3 or 1+), then any of C consecutive, C(5) \
    within a span of 5, E equally spaced, S symmetric, F with the first coin";

/// Stands for no bound on a count or a span.
const ANY: u64 = u64::MAX;

/// How the turned coins must lie. Each shape is a special case of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Free,
    Symmetric,
    EquallySpaced,
    Consecutive,
}

/// Which sets of coins may be turned.
#[derive(Clone, Copy, Debug)]
pub struct Turning {
    fewest: u64,
    most: u64,
    /// The most coins from the first that is turned to the last, both included.
    span: u64,
    shape: Shape,
    with_first: bool,
}

/// The part of a code that is still to be read.
struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Cursor<'_> {
    fn at(&self) -> usize {
        self.text.len() - self.rest.trim_start().len()
    }

    fn eat(&mut self, mark: &str) -> bool {
        let rest = self.rest.trim_start();
        let found = rest.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
        if found {
            self.rest = &rest[mark.len()..];
        }
        found
    }

    fn number(&mut self) -> Read<u64> {
        let at = self.at();
        self.rest = self.text[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        match self.text[at..self.text.len() - self.rest.len()].parse::<u32>() {
            Ok(number @ 1..) => Ok(number.into()),
            _ => refuse(at, format!("expected a number of coins, from 1 to {}", u32::MAX), HINT),
        }
    }
}

impl Turning {
    /// Reads the code that begins at the byte `start`.
    pub fn read(text: &str, start: usize) -> Read<Self> {
        let mut cursor = Cursor { text, rest: &text[start..] };
        let fewest = cursor.number()?;
        let most = if cursor.eat("+") {
            ANY
        } else if cursor.eat("-") || cursor.eat("–") || cursor.eat("..") {
            cursor.number()?
        } else {
            fewest
        };
        if most < fewest {
            return refuse(start, "the range of counts runs backwards", HINT);
        }
        let mut turning = Self { fewest, most, span: ANY, shape: Shape::Free, with_first: false };
        while cursor.at() < text.len() {
            turning.read_letter(&mut cursor)?;
        }
        if turning.span < fewest {
            return refuse(start, format!("{fewest} coins do not fit in the span"), HINT);
        }
        turning.most = most.min(turning.span);
        if turning.shape == Shape::Consecutive {
            turning.span = ANY;
        }
        Ok(turning)
    }

    fn read_letter(&mut self, cursor: &mut Cursor) -> Read<()> {
        if cursor.eat("C(") {
            self.span = self.span.min(cursor.number()?);
            if !cursor.eat(")") {
                return refuse(cursor.at(), "expected `)`", HINT);
            }
        } else if cursor.eat("C") {
            self.shape = Shape::Consecutive;
        } else if cursor.eat("E") {
            self.shape = self.shape.max(Shape::EquallySpaced);
        } else if cursor.eat("S") {
            self.shape = self.shape.max(Shape::Symmetric);
        } else if cursor.eat("F") {
            self.with_first = true;
        } else {
            return refuse(cursor.at(), "expected C, E, S or F", HINT);
        }
        Ok(())
    }

    pub fn families(self) -> Families {
        let mut families = Families::new();
        if self.most > 2 || self.with_first {
            return families.with(Family::Listed(Arc::new(self)));
        }
        // To turn one coin is to take a heap whole, and to turn two is to take their distance.
        if self.fewest == 1 {
            families = families.take_leaving(1.., Leaves::Nothing);
        }
        if self.most == 2 {
            let farthest = if self.widest() == ANY { ANY } else { self.widest() - 1 };
            families = families.take_leaving(1..=farthest, Leaves::One);
        }
        families
    }

    /// The most coins that a move spans.
    fn widest(self) -> u64 {
        if self.shape == Shape::Consecutive { self.most } else { self.span }
    }

    /// The first coin and the number of coins, for each kind of move whose last coin is `heap`.
    fn outlines(self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        let narrowest = if self.with_first { heap } else { self.fewest };
        (narrowest..=self.widest().min(heap)).flat_map(move |span| {
            let fewest = if self.shape == Shape::Consecutive { span } else { 1 };
            (self.fewest.max(fewest)..=self.most.min(span))
                .map(move |count| (heap - span + 1, count))
        })
    }

    /// The moves that turn `count` coins, from `first` to `last`. The count is at most their span.
    fn between(self, first: u64, last: u64, count: u64) -> Box<dyn Iterator<Item = Heaps>> {
        if count == 1 {
            return Box::new((first == last).then(Heaps::default).into_iter());
        }
        let distance = last - first;
        let inner = count - 2;
        match self.shape {
            Shape::Free => Box::new(
                choices(distance - 1, inner)
                    .map(move |chosen| iter::once(0).chain(chosen).map(|it| first + it).collect()),
            ),
            Shape::Symmetric if inner.is_multiple_of(2) || distance.is_multiple_of(2) => {
                let middle = (inner % 2 == 1).then_some(distance / 2);
                Box::new(choices((distance - 1) / 2, inner / 2).map(move |chosen| {
                    let mirrored = chosen.iter().rev().map(|offset| distance - offset);
                    let left = iter::once(0).chain(chosen.iter().copied());
                    left.chain(middle).chain(mirrored).map(|offset| first + offset).collect()
                }))
            }
            Shape::EquallySpaced | Shape::Consecutive if distance.is_multiple_of(count - 1) => {
                let step = distance / (count - 1);
                Box::new(iter::once((0..count - 1).map(|index| first + index * step).collect()))
            }
            _ => Box::new(iter::empty()),
        }
    }
}

impl Lister for Turning {
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Result<Heaps>> + '_> {
        let moves =
            self.outlines(heap).flat_map(move |(first, count)| self.between(first, heap, count));
        Box::new(moves.map(Ok))
    }

    /// Moves of three or four coins are the most played, and are made here without a list of choices.
    fn stamp_options(&self, heap: u64, values: &Values, stamps: &mut Stamps) -> Result<()> {
        self.outlines(heap).try_for_each(|(first, count)| match (self.shape, count) {
            (Shape::Free, 3) => {
                stamps.add_all(heap, (first + 1..heap).map(|second| [first, second].into()), values)
            }
            (Shape::Free, 4) => (first + 1..heap).try_for_each(|second| {
                let thirds = second + 1..heap;
                stamps.add_all(heap, thirds.map(|third| [first, second, third].into()), values)
            }),
            (Shape::Symmetric, 4) => {
                let offsets = 1..(heap - first).div_ceil(2);
                let mirrored = offsets.map(|offset| [first, first + offset, heap - offset].into());
                stamps.add_all(heap, mirrored, values)
            }
            _ => stamps.add_all(heap, self.between(first, heap, count), values),
        })
    }
}

/// Every way to choose `count` of the numbers from 1 to `of`, each in rising order.
fn choices(of: u64, count: u64) -> impl Iterator<Item = Vec<u64>> {
    successors((count <= of).then(|| (1..=count).collect()), move |chosen: &Vec<u64>| {
        let can_rise = |&index: &usize| chosen[index] < of - count + 1 + index as u64;
        let index = (0..chosen.len()).rfind(can_rise)?;
        let kept = chosen[..index].iter().copied();
        Some(kept.chain(chosen[index] + 1..).take(chosen.len()).collect())
    })
}

impl fmt::Display for Turning {
    /// Checkpoints record it, so it must never change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            ANY => write!(f, "{}+", self.fewest)?,
            most if most == self.fewest => write!(f, "{most}")?,
            most => write!(f, "{}-{most}", self.fewest)?,
        }
        if self.span != ANY {
            write!(f, "C({})", self.span)?;
        }
        let first = if self.with_first { "F" } else { "" };
        match self.shape {
            Shape::Free => write!(f, "{first}"),
            Shape::Symmetric => write!(f, "{first}S"),
            Shape::EquallySpaced => write!(f, "E{first}"),
            Shape::Consecutive => write!(f, "C{first}"),
        }
    }
}
