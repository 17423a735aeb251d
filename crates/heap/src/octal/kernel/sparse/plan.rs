//! The anchors, sorted by when and how they are applied during one step of a table.

use std::ops::Range;

use fearless_simd::Level;

use super::sheets::{SHEET, Sheets};
use crate::{
    engine::{Anchor, BLOCK, Mask, Moves, Narrow, Octet, page},
    octal::kernel::{anchors::Witness, codes::Codes},
};

/// The anchors applied to all blocks of a task in turn, so that what they read is still in the cache.
const BAND: usize = 128;

pub(super) struct Plan {
    level: Level,
    pub mask: Mask,
    pub codes: Codes,
    /// Every anchor, and every heap that one reads, is worth less than this multiple of 16.
    pub span: usize,
    /// The rare parts are recorded for the values below this, and looked through for larger ones.
    pub complete: usize,
    /// The octets that a block has for the codes of each class.
    pub octets: usize,
    /// Anchors from this distance on are not recorded, since the sheets do not go back so far.
    pub reach: usize,
    /// Those at distances below a block.
    pub near: Vec<Anchor>,
    groups: Vec<Group>,
}

/// Anchors that read the same sheets, for the same codes.
struct Group {
    /// Whether their parts are rare, so that they give common values.
    gives_common: bool,
    codes: Range<usize>,
    /// The sheet of their own codes.
    sheet: usize,
    /// In rising order of distance. Each has its place on that sheet, XOR the place of the first of
    /// `codes`, for a value.
    anchors: Vec<Anchor>,
}

impl Plan {
    /// A plan with no anchors yet.
    pub fn new(level: Level, mask: Mask, span: usize, complete: usize, reach: usize) -> Self {
        debug_assert!(span.is_multiple_of(16) && (1..=span).contains(&complete));
        let codes = Codes::new(mask);
        // A pass may round its codes up to a multiple of 32.
        let octets = if codes.end(span) <= 16 { 2 } else { codes.end(span).div_ceil(32) * 4 };
        let (near, groups) = Default::default();
        Self { level, mask, codes, span, complete, octets, reach, near, groups }
    }

    /// How many sheets hold the codes of the values below `span`.
    pub fn sheet_count(mask: Mask, span: usize) -> usize {
        Codes::new(mask).end(span).div_ceil(SHEET)
    }

    pub fn add_rare(&mut self, anchor: Anchor) {
        if anchor.distance < self.reach {
            self.add(anchor, true, 0..self.codes.end(self.complete));
        }
    }

    /// Returns whether it is new. It is recorded only for the page of the value that it showed.
    pub fn add_witness(&mut self, Witness { anchor, shown }: Witness) -> bool {
        let page = page(self.level);
        let first = self.codes.of(shown) / page * page;
        let codes = first..self.codes.end(self.span).min(first + page);
        let is_of_use = !codes.is_empty() && usize::from(anchor.value) < self.span;
        is_of_use && anchor.distance < self.reach && self.add(anchor, false, codes)
    }

    fn add(&mut self, anchor: Anchor, gives_common: bool, codes: Range<usize>) -> bool {
        if anchor.distance < BLOCK {
            return insert(&mut self.near, anchor);
        }
        let code = self.codes.of(anchor.value.into());
        let (sheet, value) = (code / SHEET, ((code ^ codes.start) % SHEET) as u16);
        let is_home = |group: &Group| {
            group.gives_common == gives_common && group.codes == codes && group.sheet == sheet
        };
        let place = self.groups.iter().position(is_home).unwrap_or_else(|| {
            self.groups.push(Group { gives_common, codes, sheet, anchors: Vec::new() });
            self.groups.len() - 1
        });
        insert(&mut self.groups[place].anchors, Anchor { value, ..anchor })
    }

    /// The passes that recording the anchors at these distances takes, as anchors and their codes.
    pub fn work(&self, distances: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        self.groups.iter().map(move |group| (group.at(&distances).len(), group.codes.len()))
    }

    /// What it takes to record the anchors at these distances.
    pub fn passes(&self, distances: Range<usize>) -> Vec<Pass<'_>> {
        let all_codes = self.codes.end(self.span);
        let mut passes = Vec::new();
        for group in &self.groups {
            for first in group.codes.clone().step_by(SHEET) {
                let sheet = (first / SHEET) ^ group.sheet;
                let codes = (group.codes.end - first).min(SHEET);
                let octet = first / 8 + if group.gives_common { 0 } else { self.octets };
                for band in group.at(&distances).chunks(BAND).filter(|_| sheet * SHEET < all_codes)
                {
                    let moves = if all_codes <= 16 {
                        Moves::SmallAnchors(band)
                    } else {
                        Moves::Anchors(band)
                    };
                    passes.push(Pass { moves, sheet, codes, octet });
                }
            }
        }
        passes
    }

    /// Records for the blocks from the heap `first` on. Each has octets for the common codes in `seen`,
    /// and then for the rare ones.
    pub fn record(&self, passes: &[Pass], sheets: &Sheets, first: usize, seen: &mut [Octet]) {
        for &Pass { moves, sheet, codes, octet } in passes {
            let sheet = &sheets.sheets[sheet];
            let firsts = (first - sheets.origin..).step_by(BLOCK);
            for (first, seen) in firsts.zip(seen.chunks_exact_mut(2 * self.octets)) {
                u8::record(self.level, sheet, first, moves, codes, &mut seen[octet..]);
            }
        }
    }
}

/// Some anchors, the sheet that they read, and how many codes they record from which octet on.
pub(super) struct Pass<'a> {
    moves: Moves<'a>,
    sheet: usize,
    codes: usize,
    octet: usize,
}

impl Group {
    fn at(&self, distances: &Range<usize>) -> &[Anchor] {
        let below = |distance| self.anchors.partition_point(|anchor| anchor.distance < distance);
        &self.anchors[below(distances.start)..below(distances.end.max(distances.start))]
    }
}

/// Adds an anchor to a sorted list, and returns whether it is new.
fn insert(anchors: &mut Vec<Anchor>, anchor: Anchor) -> bool {
    let Err(place) = anchors.binary_search(&anchor) else { return false };
    anchors.insert(place, anchor);
    true
}
