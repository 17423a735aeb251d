//! Domineering.

use std::ops::RangeInclusive;

use grundy_boards::{Domino, Region};
use grundy_core::Result;

use super::opened::{Opened, Request, Visitor};
use crate::{Dyadic, Partizan, Side};

/// Left places vertical dominoes on a [`Region`], and Right horizontal ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Domineering;

impl Partizan for Domineering {
    type Position = Region;
    type Move = Domino;

    #[inline(always)]
    fn moves(&self, region: &Region, side: Side) -> impl IntoIterator<Item = Domino> {
        region.dominoes(side == Side::Left, side == Side::Right)
    }

    #[inline(always)]
    fn play(&self, region: &Region, _: Side, domino: &Domino) -> Region {
        region.without(*domino)
    }

    fn position_bytes(&self, region: &Region) -> Option<Vec<u8>> {
        Some(region.bytes())
    }

    #[inline(always)]
    fn canonical(&self, region: Region) -> Region {
        region.least_image(false)
    }

    #[inline(always)]
    fn split(&self, region: Region) -> impl IntoIterator<Item = Region> {
        region.parts()
    }

    #[inline]
    fn bounds(&self, region: &Region) -> Option<RangeInclusive<Dyadic>> {
        let [left, right] = region.assured_leads();
        Some(left.into()..=(-right).into())
    }

    #[inline]
    fn estimate(&self, region: &Region) -> Option<f64> {
        Some(region.likely_lead())
    }
}

pub(super) fn open<V: Visitor>(Request { text, visitor, .. }: Request<V>) -> Result<V::Output> {
    let sides = ["Left (vertical)", "Right (horizontal)"];
    let opened = Opened::on_grid(Domineering, text, sides, Region::to_string);
    Ok(visitor.visit(opened.named(|_, region, &domino| region.name(domino))))
}
