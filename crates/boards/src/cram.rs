//! Cram.

use grundy_core::{Game, Impartial, Result};

use crate::{Board, Domino, Region};

/// Place a domino, either way up, on two empty squares; whoever cannot loses.
///
/// A position is a [`Region`], read from `ROWSxCOLUMNS` or from a grid such as `..#|...`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cram;

impl Game for Cram {
    type Position = Region;
    type Move = Domino;

    #[inline(always)]
    fn moves(&self, region: &Region) -> impl IntoIterator<Item = Domino> {
        region.dominoes(true, true)
    }

    #[inline(always)]
    fn play(&self, region: &Region, domino: &Domino) -> Region {
        region.without(*domino)
    }

    fn position_bytes(&self, region: &Region) -> Option<Vec<u8>> {
        Some(region.bytes())
    }

    #[inline(always)]
    fn canonical(&self, region: Region) -> Region {
        region.least_image(true)
    }
}

impl Impartial for Cram {
    #[inline(always)]
    fn split(&self, region: Region) -> impl IntoIterator<Item = Region> {
        region.without_twin_stubs().parts()
    }

    /// Compact shapes are reached in many ways, so their searches overlap more than those of
    /// winding ones with as many moves.
    #[inline(always)]
    fn difficulty(&self, region: &Region) -> f32 {
        let [dominoes, blocks, corridors] = region.shape();
        (4 * dominoes + 2 * corridors - blocks) as f32 / 4.0
    }
}

impl Board for Cram {
    fn read(&self, text: &str) -> Result<Region> {
        text.parse()
    }

    fn draw(&self, region: &Region) -> String {
        region.to_string()
    }

    fn move_name(&self, region: &Region, domino: &Domino) -> String {
        region.name(*domino)
    }
}
