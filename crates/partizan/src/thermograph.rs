//! How a game's stops change as each move is taxed.

use std::rc::Rc;

use grundy_core::Result;

use crate::{Dyadic, Side};

/// A wall from one temperature up, seen from its own side, so that larger is better for that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Segment {
    from: Dyadic,
    value: Dyadic,
    /// 0 or -1.
    slope: i8,
}

type Wall = Vec<Segment>;

/// The stops of a game at each temperature from 0 up, until they meet in its mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    temperature: Dyadic,
    /// Each ends with the mast.
    walls: [Wall; 2],
}

/// The part of `wall` from temperature `from` up to its next bend.
fn at(wall: &[Segment], from: Dyadic) -> Result<Segment> {
    let segment = wall[wall.partition_point(|segment| segment.from <= from) - 1];
    let value = segment.value.plus(from.plus(-segment.from)?.times(segment.slope)?)?;
    Ok(Segment { from, value, ..segment })
}

/// Both walls on each stretch where neither bends, with the length of the stretch if it ends.
fn stretches(a: &[Segment], b: &[Segment]) -> Result<Vec<(Segment, Segment, Option<Dyadic>)>> {
    let mut bends: Vec<_> = a.iter().chain(b).map(|segment| segment.from).collect();
    bends.sort_unstable();
    bends.dedup();
    let stretch = |(index, &from): (usize, &Dyadic)| {
        Ok((at(a, from)?, at(b, from)?, bends.get(index + 1).map(|to| to.plus(-from)).transpose()?))
    };
    bends.iter().enumerate().map(stretch).collect()
}

/// The better of two walls at each temperature.
fn envelope(a: &[Segment], b: &[Segment]) -> Result<Wall> {
    let mut wall = Wall::new();
    for (a, b, length) in stretches(a, b)? {
        let (upper, lower) = if (a.value, a.slope) >= (b.value, b.slope) { (a, b) } else { (b, a) };
        let gap = upper.value.plus(-lower.value)?;
        wall.push(upper);
        if upper.slope < lower.slope && length.is_none_or(|length| gap < length) {
            wall.push(Segment { from: upper.from.plus(gap)?, ..lower });
        }
    }
    wall.dedup_by_key(|segment| segment.slope);
    Ok(wall)
}

impl Thermograph {
    /// The temperature at which the walls meet. An integer has -1, and a fraction minus one over
    /// its denominator.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// Where the walls meet.
    pub fn mean(&self) -> Dyadic {
        self.walls[0].last().map_or(Dyadic::ZERO, |mast| mast.value)
    }

    /// The corners of one wall as (temperature, stop), from temperature 0 to the foot of the mast.
    pub fn wall(&self, side: Side) -> impl Iterator<Item = (Dyadic, Dyadic)> + '_ {
        let corners = self.walls[side as usize].iter();
        corners.map(move |corner| {
            (corner.from, if side == Side::Left { corner.value } else { -corner.value })
        })
    }

    /// The bytes of each wall.
    pub(crate) fn wall_bytes(&self) -> [usize; 2] {
        self.walls.each_ref().map(|wall| wall.capacity() * size_of::<Segment>())
    }

    pub(crate) fn mast(mean: Dyadic, temperature: Dyadic) -> Self {
        Self {
            temperature,
            walls: [mean, -mean].map(|value| vec![Segment { from: Dyadic::ZERO, value, slope: 0 }]),
        }
    }

    /// The thermograph of a game that is not a number, and so has options on both sides.
    pub(crate) fn of_options(options: &[Vec<Rc<Self>>; 2]) -> Result<Self> {
        // Moving costs the tax, and leaves the other side to move.
        let taxed = |segment: &Segment| {
            Ok(Segment {
                value: (-segment.value).plus(-segment.from)?,
                slope: -1 - segment.slope,
                ..*segment
            })
        };
        let mut walls = [Wall::new(), Wall::new()];
        for (side, wall) in walls.iter_mut().enumerate() {
            for option in &options[side] {
                let next = option.walls[1 - side].iter().map(taxed).collect::<Result<Wall>>()?;
                *wall = if wall.is_empty() { next } else { envelope(wall, &next)? };
            }
        }
        let mut temperature = Dyadic::ZERO;
        for (left, right, length) in stretches(&walls[0], &walls[1])? {
            let gap = left.value.plus(right.value)?;
            let closing = match left.slope + right.slope {
                0 => continue,
                -1 => gap,
                _ => gap.half()?,
            };
            if length.is_none_or(|length| closing <= length) {
                temperature = left.from.plus(closing)?;
                break;
            }
        }
        for wall in &mut walls {
            let mast = Segment { slope: 0, ..at(wall, temperature)? };
            wall.retain(|segment| segment.from < temperature);
            wall.push(mast);
            wall.shrink_to_fit();
        }
        Ok(Self { temperature, walls })
    }
}
