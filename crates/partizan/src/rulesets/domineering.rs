//! Domineering.

use grundy_boards::{Domino, Region};

use crate::rules::{Partizan, Side};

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

    #[inline(always)]
    fn canonical(&self, region: Region) -> Region {
        region.least_image(false)
    }

    #[inline(always)]
    fn split(&self, region: Region) -> impl IntoIterator<Item = Region> {
        region.parts()
    }
}
