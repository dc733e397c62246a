//! A number for each row of a table and each unit of a layer, laid out so that a vector holds one unit of eight rows.

/// The rows in a pack.
pub const PACK: usize = 8;

/// One unit's numbers for the rows of a pack.
pub type Pack = [f64; PACK];

/// For each pack of rows, a line that has a [`Pack`] for each unit.
#[derive(Debug)]
pub struct Grid {
    /// The lines in use.
    pub packs: usize,
    pub width: usize,
    stride: usize,
    cells: Vec<f64>,
    /// The first cell that begins a cache line.
    first: usize,
}

impl Grid {
    pub fn zeros(rows: usize, width: usize) -> Self {
        // Lines a round number apart would compete for the same cache sets.
        let (packs, stride) = (rows.div_ceil(PACK), if width.is_multiple_of(32) { width + 1 } else { width });
        let cells = vec![0.0; (packs * stride + 1) * PACK];
        Self { packs, width, stride, first: cells.as_ptr().align_offset(size_of::<Pack>()) % PACK, cells }
    }

    /// The last pack is filled up with its last row, so that the padding overflows only where a real row does.
    pub fn from_fn(rows: usize, width: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        let mut grid = Self::zeros(rows, width);
        grid.fill(rows, cell);
        grid
    }

    /// Takes `rows` rows, from what `cell` makes of a row and a unit.
    #[inline(always)]
    pub fn fill(&mut self, rows: usize, cell: impl Fn(usize, usize) -> f64) {
        self.packs = rows.div_ceil(PACK);
        for (first, line) in (0..).step_by(PACK).zip(self.lines_mut()) {
            for (unit, pack) in line.iter_mut().enumerate() {
                *pack = std::array::from_fn(|place| cell((first + place).min(rows - 1), unit));
            }
        }
    }

    /// The lines in use, with their padding. Of a grid one unit wide, that is its column.
    #[inline(always)]
    pub fn cells(&self) -> &[f64] {
        &self.cells[self.first..][..self.packs * self.stride * PACK]
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [f64] {
        &mut self.cells[self.first..][..self.packs * self.stride * PACK]
    }

    #[inline(always)]
    pub fn get(&self, row: usize, unit: usize) -> f64 {
        self.cells[self.first + (row / PACK * self.stride + unit) * PACK + row % PACK]
    }

    #[inline(always)]
    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut [Pack]> {
        let (stride, width) = (self.stride, self.width);
        self.cells_mut().as_chunks_mut().0.chunks_exact_mut(stride).map(move |line| &mut line[..width])
    }

    /// Takes one `place` of each pack of `wide`, which has a line for each row.
    pub fn take_place(&mut self, wide: &Grid, place: usize) {
        let wide = wide.whole();
        for (line, rows) in self.lines_mut().zip(wide.cells.chunks_exact(PACK * wide.stride)) {
            for (unit, pack) in line.iter_mut().enumerate() {
                *pack = std::array::from_fn(|row| rows[row * wide.stride + unit][place % PACK]);
            }
        }
    }

    /// The reverse of [`Grid::take_place`].
    pub fn give_place(&self, wide: &mut Grid, place: usize) {
        let (own, stride) = (self.whole(), wide.stride);
        for (pack, rows) in wide.cells_mut().as_chunks_mut::<PACK>().0.chunks_exact_mut(PACK * stride).enumerate() {
            for (unit, pack) in own.line(pack).iter().enumerate() {
                (0..PACK).for_each(|row| rows[row * stride + unit][place % PACK] = pack[row]);
            }
        }
    }

    /// The first `rows` rows, one after another.
    pub fn by_rows(&self, rows: usize) -> impl Iterator<Item = f64> {
        (0..rows).flat_map(move |row| (0..self.width).map(move |unit| self.get(row, unit)))
    }

    /// The packs of `rows` rows, from one that begins a pack.
    #[inline(always)]
    pub fn view(&self, first: usize, rows: usize) -> View<'_> {
        let (whole, packs) = (self.whole(), rows.div_ceil(PACK));
        View { cells: &whole.cells[first / PACK * self.stride..][..packs * self.stride], packs, ..whole }
    }

    #[inline(always)]
    pub fn whole(&self) -> View<'_> {
        View { cells: self.cells().as_chunks().0, packs: self.packs, width: self.width, stride: self.stride }
    }
}

/// Some lines of a [`Grid`].
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub cells: &'a [Pack],
    pub packs: usize,
    pub width: usize,
    pub stride: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn line(self, pack: usize) -> &'a [Pack] {
        &self.cells[pack * self.stride..][..self.width]
    }
}
