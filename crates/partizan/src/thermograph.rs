//! How a game's stops change as each move is taxed.
//!
//! With a tax of `t` on each move, Left's stop is the best over her options of Right's stop there,
//! less `t`. As a function of `t` that is her *scaffold*, and Right's is the mirror image. The two
//! draw together as `t` rises. Where they meet nobody wants to move, so from that *temperature* up
//! both stay at the *mean*. A scaffold with this *mast* on top is a *wall*.
//!
//! In `{3|{2|1}}`, Left's scaffold is `3 - t`. Left's wall in `{2|1}` is `2 - t` up to `t = 1/2`, and
//! then 3/2, so Right's scaffold is 2 and then `3/2 + t`. They meet at `t = 3/4`, with mean 9/4.
//!
//! Right's wall is kept negated, so that one code serves both sides. Then every segment has slope
//! 0 or -1: the tax and the change of sides exchange the two, and a maximum brings no other. So
//! every bend is at a dyadic number, and all is exact.
//!
//! Sources: Conway, *On Numbers and Games*, chapter 9; Siegel, *Combinatorial Game Theory*,
//! section II.5.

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

impl Segment {
    /// What moving to an option is worth, where this is the other side's wall in the option.
    fn taxed(&self) -> Result<Self> {
        debug_assert!(matches!(self.slope, -1 | 0));
        let value = (-self.value).plus(-self.from)?;
        Ok(Self { from: self.from, value, slope: -1 - self.slope })
    }
}

/// Segments in order of temperature, from 0. The last has no end.
type Wall = Vec<Segment>;

/// Two walls over a range of temperatures in which neither bends.
struct Stretch {
    segments: [Segment; 2],
    /// The last stretch has none.
    length: Option<Dyadic>,
}

/// The stops of a game at each temperature from 0 up, until they meet in its mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    temperature: Dyadic,
    /// Each ends with the mast.
    walls: [Wall; 2],
}

/// The part of `wall` from temperature `from` up to its next bend.
fn at(wall: &[Segment], from: Dyadic) -> Result<Segment> {
    debug_assert!(wall[0].from == Dyadic::ZERO && from >= Dyadic::ZERO);
    let segment = wall[wall.partition_point(|segment| segment.from <= from) - 1];
    let value = segment.value.plus(from.plus(-segment.from)?.times(segment.slope)?)?;
    Ok(Segment { from, value, ..segment })
}

/// Cuts two walls wherever either bends.
fn stretches(a: &[Segment], b: &[Segment]) -> Result<Vec<Stretch>> {
    let mut bends: Vec<_> = a.iter().chain(b).map(|segment| segment.from).collect();
    bends.sort_unstable();
    bends.dedup();
    let stretch = |(index, &from): (usize, &Dyadic)| {
        let segments = [at(a, from)?, at(b, from)?];
        let length = bends.get(index + 1).map(|to| to.plus(-from)).transpose()?;
        Ok(Stretch { segments, length })
    };
    bends.iter().enumerate().map(stretch).collect()
}

/// The better of two walls at each temperature.
fn envelope(a: &[Segment], b: &[Segment]) -> Result<Wall> {
    let mut wall = Wall::new();
    for Stretch { segments: [a, b], length } in stretches(a, b)? {
        let [upper, lower] = if (a.value, a.slope) >= (b.value, b.slope) { [a, b] } else { [b, a] };
        let gap = upper.value.plus(-lower.value)?;
        wall.push(upper);
        // If the upper one falls and the lower is level, they cross `gap` degrees further on.
        if upper.slope < lower.slope && length.is_none_or(|length| gap < length) {
            wall.push(Segment { from: upper.from.plus(gap)?, ..lower });
        }
    }
    // A wall has no jumps, so neighbours with the same slope are one segment.
    wall.dedup_by_key(|segment| segment.slope);
    Ok(wall)
}

/// The best that `side` gets at each temperature if it must move to one of `options`.
fn scaffold(side: Side, options: &[Rc<Thermograph>]) -> Result<Wall> {
    debug_assert!(!options.is_empty(), "only an integer lacks options");
    let mut best = Wall::new();
    for option in options {
        let replies = option.walls[!side as usize].iter();
        let taxed = replies.map(Segment::taxed).collect::<Result<Wall>>()?;
        best = if best.is_empty() { taxed } else { envelope(&best, &taxed)? };
    }
    Ok(best)
}

/// The lowest temperature at which two scaffolds meet, given that they are apart at 0.
fn meeting_point(left: &[Segment], right: &[Segment]) -> Result<Dyadic> {
    for Stretch { segments: [left, right], length } in stretches(left, right)? {
        // Right's values are negated, so this is Left's stop less Right's.
        let gap = left.value.plus(right.value)?;
        debug_assert!(gap > Dyadic::ZERO);
        let degrees_to_close = match left.slope + right.slope {
            0 => continue,
            -1 => gap,
            _ => gap.half()?,
        };
        if length.is_none_or(|length| degrees_to_close <= length) {
            return left.from.plus(degrees_to_close);
        }
    }
    unreachable!("above the masts of all options both scaffolds fall without end")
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

    /// The thermograph of a game whose stops are equal.
    pub(crate) fn mast(mean: Dyadic, temperature: Dyadic) -> Self {
        Self {
            temperature,
            walls: [mean, -mean].map(|value| vec![Segment { from: Dyadic::ZERO, value, slope: 0 }]),
        }
    }

    /// The thermograph of a game whose stops differ, from those of Left's and Right's options.
    pub(crate) fn of_options([left, right]: &[Vec<Rc<Self>>; 2]) -> Result<Self> {
        let mut walls = [scaffold(Side::Left, left)?, scaffold(Side::Right, right)?];
        let temperature = meeting_point(&walls[0], &walls[1])?;
        for wall in &mut walls {
            let mast = Segment { slope: 0, ..at(wall, temperature)? };
            wall.retain(|segment| segment.from < temperature);
            wall.push(mast);
            wall.shrink_to_fit();
        }
        Ok(Self { temperature, walls })
    }
}
