//! Node Kayles.

use grundy_core::{Error, Game, Impartial, Result};

use crate::{
    Board, Graph,
    board::replay,
    grid::{self, Grid},
};

/// The most vertices.
const MOST: usize = 256;

/// Choose a vertex of a graph, and remove it with its neighbours. Whoever cannot move loses.
///
/// On a board a position is read from `ROWSxCOLUMNS` or from a grid such as `..#|...`, which may be
/// smaller than the board. On any other graph it is the vertices that have been chosen.
#[derive(Clone, Debug)]
pub struct NodeKayles {
    /// What choosing each vertex removes.
    removed: Vec<Vertices>,
    layout: Layout,
}

#[derive(Clone, Debug)]
enum Layout {
    /// Whether two squares are neighbours depends only on how far apart they are, so a position can
    /// be shifted, mirrored and turned.
    Board {
        rows: usize,
        columns: usize,
    },
    Named(Vec<String>),
}

/// A position of [`NodeKayles`]: the vertices that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertices([u64; MOST / 64]);

impl Vertices {
    #[inline]
    fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64 % (MOST / 64)] |= 1 << (vertex % 64);
    }

    fn contains(&self, vertex: usize) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    #[inline]
    fn without(self, others: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !others.0[word]))
    }

    #[inline]
    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Removes the lowest.
    #[inline]
    fn pop(&mut self) -> Option<u8> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let vertex = 64 * index as u32 + word.trailing_zeros();
        *word &= *word - 1;
        Some(vertex as u8)
    }

    #[inline]
    fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }

    fn of(vertices: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::default();
        vertices.for_each(|vertex| set.insert(vertex));
        set
    }
}

fn too_large() -> Error {
    Error::input(format!("node Kayles takes from 1 to {MOST} vertices"))
}

impl NodeKayles {
    /// On a grid, whose squares are neighbours if they share a side.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        Self::on_board(rows, columns, |down, across| down + across <= 1)
    }

    /// On a chessboard, where a move places a queen that no other attacks.
    pub fn queens(rows: usize, columns: usize) -> Result<Self> {
        Self::on_board(rows, columns, |down, across| down == 0 || across == 0 || down == across)
    }

    fn on_board(rows: usize, columns: usize, removes: fn(usize, usize) -> bool) -> Result<Self> {
        let count = Some(rows.saturating_mul(columns)).filter(|count| (1..=MOST).contains(count));
        let count = count.ok_or_else(too_large)?;
        let removed = |a: usize| {
            let is_removed = |&b: &usize| {
                removes((a / columns).abs_diff(b / columns), (a % columns).abs_diff(b % columns))
            };
            Vertices::of((0..count).filter(is_removed))
        };
        Ok(Self {
            removed: (0..count).map(removed).collect(),
            layout: Layout::Board { rows, columns },
        })
    }

    /// On a graph, whatever the directions of its edges.
    pub fn graph(graph: &Graph) -> Result<Self> {
        if !(1..=MOST).contains(&graph.nodes().len()) {
            return Err(too_large());
        }
        let mut removed = vec![Vertices::default(); graph.nodes().len()];
        for from in graph.nodes() {
            for to in graph.moves(&from).into_iter().chain([from]) {
                removed[from as usize].insert(to as usize);
                removed[to as usize].insert(from as usize);
            }
        }
        let names = graph.nodes().map(|node| graph.move_name(&node, &node)).collect();
        Ok(Self { removed, layout: Layout::Named(names) })
    }

    /// The whole graph.
    pub fn start(&self) -> Vertices {
        Vertices::of(0..self.removed.len())
    }
}

impl Game for NodeKayles {
    type Position = Vertices;
    type Move = u8;

    #[inline]
    fn moves(&self, left: &Vertices) -> impl IntoIterator<Item = u8> {
        left.iter()
    }

    #[inline]
    fn play(&self, left: &Vertices, &vertex: &u8) -> Vertices {
        left.without(&self.removed[usize::from(vertex)])
    }

    fn position_bytes(&self, left: &Vertices) -> Option<Vec<u8>> {
        Some(left.0.map(u64::to_le_bytes).concat())
    }

    /// On a board, the least of its mirrored and turned copies, each shifted to the top left.
    fn canonical(&self, left: Vertices) -> Vertices {
        let Layout::Board { rows, columns } = self.layout else { return left };
        let place =
            |vertex| (u32::from(vertex) / columns as u32, u32::from(vertex) % columns as u32);
        let (mut first, mut last) = ((u32::MAX, u32::MAX), (0, 0));
        for (row, column) in left.iter().map(place) {
            first = (first.0.min(row), first.1.min(column));
            last = (last.0.max(row), last.1.max(column));
        }
        let can_turn =
            left.len() > 0 && last.0 - first.0 < columns as u32 && last.1 - first.1 < rows as u32;
        let mut images = [Vertices::default(); 8];
        for (row, column) in left.iter().map(place) {
            let downs = [row - first.0, last.0 - row].map(|down| down as usize);
            let acrosses = [column - first.1, last.1 - column].map(|across| across as usize);
            for mirror in 0..4 {
                let (down, across) = (downs[mirror / 2], acrosses[mirror % 2]);
                images[mirror].insert(down * columns + across);
                images[4 + mirror].insert(across * columns + down);
            }
        }
        images[..if can_turn { 8 } else { 4 }].iter().copied().min().unwrap_or(left)
    }
}

impl Impartial for NodeKayles {
    fn split(&self, mut left: Vertices) -> impl IntoIterator<Item = Vertices> {
        std::iter::from_fn(move || {
            let before = left;
            let mut waiting = Vertices::of(std::iter::once(left.pop()?.into()));
            while let Some(vertex) = waiting.pop().filter(|_| left != Vertices::default()) {
                let rest = self.play(&left, &vertex);
                waiting =
                    Vertices(std::array::from_fn(|it| waiting.0[it] | left.0[it] ^ rest.0[it]));
                left = rest;
            }
            Some(before.without(&left))
        })
    }

    #[inline]
    fn difficulty(&self, part: &Vertices) -> f32 {
        part.len() as f32
    }
}

impl Board for NodeKayles {
    fn read(&self, text: &str) -> Result<Vertices> {
        let Layout::Board { rows, columns } = self.layout else {
            return replay(self, self.start(), text, false, |_| "no such vertex is left".into());
        };
        let grid = Grid::read(text, ".#", MOST)?;
        if grid.rows > rows || grid.columns > columns {
            return Err(Error::input(format!(
                "the position does not fit a board of {rows}x{columns}"
            )));
        }
        let free = (0..grid.squares.len()).filter(|&square| grid.squares[square] == '.');
        Ok(Vertices::of(free.map(|square| square / grid.columns * columns + square % grid.columns)))
    }

    fn draw(&self, left: &Vertices) -> String {
        let Layout::Board { rows, columns } = self.layout else {
            let names = Vec::from_iter(left.iter().map(|vertex| self.move_name(left, &vertex)));
            return format!("vertices left: {}", names.join(" "));
        };
        grid::draw(
            rows,
            columns,
            |row, at| if left.contains(row * columns + at) { '.' } else { '#' },
        )
    }

    fn move_name(&self, _: &Vertices, &vertex: &u8) -> String {
        let vertex = usize::from(vertex);
        match &self.layout {
            Layout::Board { columns, .. } => grid::square(vertex / columns, vertex % columns),
            Layout::Named(names) => names[vertex].clone(),
        }
    }

    /// The names in a graph may differ only in case.
    fn find_move(&self, left: &Vertices, name: &str) -> Option<u8> {
        let is_board = matches!(self.layout, Layout::Board { .. });
        let name = if is_board { name.trim().to_lowercase() } else { name.trim().into() };
        left.iter().find(|vertex| self.move_name(left, vertex) == name)
    }
}
