//! The one matrix product that a network's passes are made of.
//!
//! Each entry adds its terms in order with `mul_add`, which is exactly specified, so the bits are the same on every CPU.

use crate::number::{WIDE, vectorised};

/// Rows are padded to a multiple of this, so that vectors run along them with no scalar tail.
const PADDING: usize = 4;

/// A matrix by rows.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub stride: usize,
    cells: Vec<f64>,
}

impl Grid {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let stride = columns.next_multiple_of(PADDING).max(PADDING);
        Self { rows, columns, stride, cells: vec![0.0; rows * stride] }
    }

    /// The rows in use, with their padding.
    #[inline(always)]
    pub fn cells(&self) -> &[f64] {
        &self.cells[..self.rows * self.stride]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [f64] {
        &mut self.cells[..self.rows * self.stride]
    }

    #[inline(always)]
    pub fn lines(&self) -> impl Iterator<Item = &[f64]> {
        self.cells().chunks_exact(self.stride).map(|line| &line[..self.columns])
    }

    #[inline(always)]
    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        let (stride, columns) = (self.stride, self.columns);
        self.cells_mut().chunks_exact_mut(stride).map(move |line| &mut line[..columns])
    }

    pub fn line(&self, row: usize) -> &[f64] {
        &self.cells[row * self.stride..][..self.columns]
    }

    pub fn view(&self, rows: std::ops::Range<usize>) -> View<'_> {
        View { cells: &self.cells[rows.start * self.stride..rows.end * self.stride], stride: self.stride }
    }

    pub fn whole(&self) -> View<'_> {
        self.view(0..self.rows)
    }
}

/// Some rows of a [`Grid`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    cells: &'a [f64],
    stride: usize,
}

/// What a product is added to.
#[derive(Clone, Copy)]
pub enum Onto<'a> {
    Zero,
    Itself,
    /// The same padded row, for every row.
    Row(&'a [f64]),
}

#[derive(Clone, Copy)]
struct Factors<'a> {
    left: View<'a>,
    right: View<'a>,
    depth: usize,
    onto: Onto<'a>,
}

/// `H` rows and `W` columns of the result, whose sums stay in registers.
#[inline(always)]
fn tile<const TURNED: bool, const H: usize, const W: usize>(of: Factors, out: &mut [f64], row: usize, column: usize) {
    let (Factors { left, right, depth, onto }, stride) = (of, of.right.stride);
    let mut sums = [[0.0; W]; H];
    for (place, sums) in sums.iter_mut().enumerate() {
        match onto {
            Onto::Zero => {}
            Onto::Itself => sums.copy_from_slice(&out[(row + place) * stride + column..][..W]),
            Onto::Row(base) => sums.copy_from_slice(&base[column..][..W]),
        }
    }
    let mut lines = [left.cells; H];
    if !TURNED {
        for (place, line) in lines.iter_mut().enumerate() {
            *line = &left.cells[(row + place) * left.stride..][..depth];
        }
    }
    for term in 0..depth {
        let across = &right.cells[term * stride + column..][..W];
        let down = if TURNED { &left.cells[term * left.stride + row..][..H] } else { &[] };
        for place in 0..H {
            let factor = if TURNED { down[place] } else { lines[place][term] };
            for lane in 0..W {
                sums[place][lane] = factor.mul_add(across[lane], sums[place][lane]);
            }
        }
        crate::number::no_vectors_across();
    }
    for (place, sums) in sums.iter().enumerate() {
        out[(row + place) * stride + column..][..W].copy_from_slice(sums);
    }
}

#[inline(always)]
fn band<const TURNED: bool, const H: usize>(of: Factors, out: &mut [f64], row: usize) -> usize {
    let stride = of.right.stride;
    for column in 0..stride / 8 {
        tile::<TURNED, H, 8>(of, out, row, 8 * column);
    }
    if !stride.is_multiple_of(8) {
        tile::<TURNED, H, PADDING>(of, out, row, stride - PADDING);
    }
    H
}

#[inline(never)]
fn product<const TURNED: bool>(left: View, right: &Grid, onto: Onto, out: &mut Grid) {
    let (factors, rows) = (Factors { left, right: right.whole(), depth: right.rows, onto }, out.rows);
    let out = out.cells_mut();
    vectorised::<WIDE, _>(
        #[inline(always)]
        move || {
            let (factors, mut row) = (factors, 0);
            while row < rows {
                row += match rows - row {
                    1 => band::<TURNED, 1>(factors, out, row),
                    2 | 3 => band::<TURNED, 2>(factors, out, row),
                    4 | 5 | 8 => band::<TURNED, 4>(factors, out, row),
                    _ => band::<TURNED, 6>(factors, out, row),
                };
            }
        },
    );
}

/// `out = onto + left · right`.
pub fn multiply(left: View, right: &Grid, onto: Onto, out: &mut Grid) {
    product::<false>(left, right, onto, out);
}

/// `out = onto + leftᵀ · right`.
pub fn multiply_turned(left: View, right: &Grid, onto: Onto, out: &mut Grid) {
    product::<true>(left, right, onto, out);
}
