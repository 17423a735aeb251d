//! One representative of a region's shifted, mirrored and turned copies.

use super::Region;
use crate::grid::ones;

/// Exchanges the bits under `mask` with those `distance` above them.
#[inline(always)]
fn exchange(bits: u64, mask: u64, distance: u32) -> u64 {
    let difference = (bits ^ bits >> distance) & mask;
    bits ^ difference ^ difference << distance
}

#[inline(always)]
fn transpose(bits: u64) -> u64 {
    let bits = exchange(exchange(bits, 0x00aa_00aa_00aa_00aa, 7), 0x0000_cccc_0000_cccc, 14);
    exchange(bits, 0x0000_0000_f0f0_f0f0, 28)
}

/// The least mirror image of a shape in the corner of 8×8, with `spare` empty rows and columns.
#[inline(always)]
fn least_mirror(bits: u64, spare_rows: u32, spare_columns: u32) -> u64 {
    let turned = bits.reverse_bits() >> (8 * spare_rows + spare_columns);
    let upside_down = |bits: u64| bits.swap_bytes() >> (8 * spare_rows);
    bits.min(turned).min(upside_down(bits).min(upside_down(turned)))
}

#[inline(always)]
fn least_small(bits: u64, may_turn: bool) -> u64 {
    let columns = bits | bits >> 32;
    let columns = columns | columns >> 16;
    let columns = (columns | columns >> 8) as u8;
    let bits = bits >> (bits.trailing_zeros() / 8 * 8 + columns.trailing_zeros());
    let (spare_rows, spare_columns) =
        (bits.leading_zeros() / 8, columns.leading_zeros() + columns.trailing_zeros());
    // An image with fewer rows is the smaller number.
    if !may_turn || spare_rows > spare_columns {
        return least_mirror(bits, spare_rows, spare_columns);
    }
    let turned = least_mirror(transpose(bits), spare_columns, spare_rows);
    if spare_rows < spare_columns {
        turned
    } else {
        turned.min(least_mirror(bits, spare_rows, spare_columns))
    }
}

#[doc(hidden)]
impl Region {
    /// The representative under shifts and mirrors, and quarter turns too if `may_turn`.
    #[inline(always)]
    pub fn least_image(self, may_turn: bool) -> Self {
        match self.small() {
            Some(0) => self,
            Some(bits) => Self(least_small(bits, may_turn), self.1),
            None => self.least_large(may_turn),
        }
    }

    fn least_large(self, may_turn: bool) -> Self {
        let (squares, stride) = (self.squares(), self.stride());
        if squares == 0 {
            return Self::new(0, 8);
        }
        let squares = squares >> (squares.trailing_zeros() / stride * stride);
        let height = squares.ilog2() / stride + 1;
        let row = |row: u32| squares >> (row * stride) & ((1 << stride) - 1);
        let columns = (0..height).fold(0, |columns, at| columns | row(at));
        let (first, width) =
            (columns.trailing_zeros(), columns.ilog2() + 1 - columns.trailing_zeros());
        let pack = |stride: u32| {
            (0..height).fold(0, |packed, at| packed | row(at) >> first << (at * stride))
        };
        if width.max(height) <= 8 {
            return Self::new(least_small(pack(8) as u64, may_turn).into(), 8);
        } else if may_turn && height > width {
            let turned =
                ones(pack(width)).map(|square| 1 << (square % width * height + square / width));
            return Self::new(turned.sum(), height).least_large(false);
        }
        let upside_down = |bits: u128| {
            (0..height)
                .fold(0, |flipped, at| flipped << width | bits >> (at * width) & ((1 << width) - 1))
        };
        let (bits, spare) = (pack(width), 128 - width * height);
        let turned = bits.reverse_bits() >> spare;
        Self::new(bits.min(turned).min(upside_down(bits).min(upside_down(turned))), width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mirrored_and_shifted_copies_share_a_representative() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (rows, columns) = [
                (random.usize(1..8), random.usize(1..9)),
                (random.usize(1..5), random.usize(9..20)),
            ][random.usize(..2)];
            let squares: Vec<_> =
                (0..rows * columns).map(|_| ['.', '.', '#'][random.usize(..3)]).collect();
            let image =
                |rows: usize, columns: usize, at: &dyn Fn(usize, usize) -> char, may_turn| {
                    let row = |row| (0..columns).map(|column| at(row, column)).collect::<String>();
                    (0..rows)
                        .map(row)
                        .collect::<Vec<_>>()
                        .join("|")
                        .parse::<Region>()
                        .unwrap()
                        .least_image(may_turn)
                };
            let at =
                |row: usize, column: usize| *squares.get(row * columns + column).unwrap_or(&'#');
            let plain = image(rows, columns, &at, false);
            assert_eq!(
                plain.squares().count_ones() as usize,
                squares.iter().filter(|&&it| it == '.').count()
            );
            assert_eq!(
                plain,
                image(rows + 1, columns, &|row, column| at(rows - row, column), false)
            );
            assert_eq!(
                plain,
                image(rows, columns, &|row, column| at(row, columns - 1 - column), false)
            );
            assert_eq!(
                plain.least_image(true),
                image(columns, rows, &|row, column| at(column, row), true)
            );
        }
    }
}
