//! Lines of equal loss on a grid.

use serde::Serialize;
use utoipa::ToSchema;

use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::number::round_to;

/// At most 16, for [`Bands::followed`].
const LEVELS: usize = 12;
/// Levels are chosen from about this many of the cells.
const SAMPLE: usize = 2000;

/// Where the loss has one value.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Contour {
    /// The value.
    pub level: f64,
    /// Each line is a list of points [x, y]. A closed line ends on its first point.
    #[schema(value_type = Vec<Vec<Vec<f64>>>)]
    pub lines: Vec<Vec<[f64; 2]>>,
    /// For filling: the same lines, closed along the window's edge around where the loss is higher.
    #[serde(skip)]
    pub(crate) rings: Vec<Vec<[f64; 2]>>,
}

/// Round values whose lines are about evenly spaced, however fast the loss grows.
fn levels(heights: &[f64]) -> Vec<f64> {
    let mut sample: Vec<f64> =
        heights.iter().step_by((heights.len() / SAMPLE) | 1).copied().filter(|height| height.is_finite()).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let (Some(&low), Some(&high)) = (sample.first(), sample.last()) else { return Vec::new() };
    // The area inside a line grows as the square of its radius.
    let quantile = |rank: usize| sample[(sample.len() - 1) * rank * rank / (LEVELS * LEVELS + LEVELS)];
    let mut levels: Vec<f64> = (1..=LEVELS)
        .map(|rank| {
            let (level, below) = (quantile(rank), quantile(rank - 1));
            (2..=15)
                .map(|figures| round_to(level, figures))
                .find(|round| (round - level).abs() <= 0.25 * (level - below))
                .unwrap_or(level)
        })
        .collect();
    levels.retain(|level| low < *level && *level < high);
    levels.dedup();
    if levels.is_empty() && low < high { vec![low / 2.0 + high / 2.0] } else { levels }
}

/// Which levels each point of a grid has reached, inside a border that has reached none.
///
/// Marching squares on this follows each line once, where a library would scan the whole grid for every level.
struct Bands<'a> {
    heights: &'a [f64],
    xs: &'a [f64],
    ys: &'a [f64],
    /// With the border.
    width: usize,
    reached: Vec<u8>,
    /// A bit for each level whose line between this point and the next in its row has been followed.
    followed: Vec<u16>,
}

impl<'a> Bands<'a> {
    fn new(heights: &'a [f64], xs: &'a [f64], ys: &'a [f64], levels: &[f64]) -> Self {
        let width = xs.len() + 2;
        let mut reached = vec![0; width * (ys.len() + 2)];
        for (row, heights) in reached.chunks_mut(width).skip(1).zip(heights.chunks(xs.len())) {
            for (band, height) in row[1..].iter_mut().zip(heights) {
                *band = levels.partition_point(|level| height >= level) as u8;
            }
        }
        Self { heights, xs, ys, width, followed: vec![0; reached.len()], reached }
    }

    /// How many times the lines cross the grid.
    fn crossings(&self) -> usize {
        let between =
            |apart: usize| self.reached.iter().zip(&self.reached[apart..]).map(|(a, b)| usize::from(a.abs_diff(*b)));
        between(1).sum::<usize>() + between(self.width).sum::<usize>()
    }

    /// A point's coordinates and height, unless it is on the border.
    fn place(&self, point: usize) -> Option<([f64; 2], f64)> {
        let (column, row) = ((point % self.width).checked_sub(1)?, (point / self.width).checked_sub(1)?);
        Some(([*self.xs.get(column)?, *self.ys.get(row)?], self.heights[row * self.xs.len() + column]))
    }

    /// Where a ring passes between two neighbours, and whether the loss has the `level` there.
    fn crossing(&self, high: usize, low: usize, level: f64) -> ([f64; 2], bool) {
        match (self.place(high.min(low)), self.place(high.max(low))) {
            (Some((from, first)), Some((to, second))) => {
                let share = (level - first) / (second - first);
                let is_known = first.is_finite() && second.is_finite() && share.is_finite();
                let share = if is_known { share } else { 0.5 };
                ([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])), is_known)
            }
            (first, second) => (first.or(second).map_or([f64::NAN; 2], |(edge, _)| edge), false),
        }
    }

    /// Goes once around the high ground of level number `rank`, from between `start` and the next point in its row.
    fn ring(&mut self, start: usize, rank: usize, level: f64) -> Vec<([f64; 2], bool)> {
        let width = self.width as isize;
        let neighbour = |point: usize, way: usize| point.wrapping_add_signed([1, width, -1, -width][way % 4]);
        // The ring runs between `high` and its neighbour on the side `way`, towards the side `way + 1`.
        let first = if usize::from(self.reached[start]) > rank { (start, 0) } else { (start + 1, 2) };
        let ((mut high, mut way), mut ring) = (first, Vec::new());
        loop {
            let low = neighbour(high, way);
            ring.push(self.crossing(high, low, level));
            if (high, way) == first && ring.len() > 1 {
                return ring;
            }
            if way % 2 == 0 {
                self.followed[high.min(low)] |= 1 << rank;
            }
            let is_high = |point: &usize| usize::from(self.reached[*point]) > rank;
            // At a saddle the low ground is the one that stays joined, as a narrow valley must.
            (high, way) = match [high, low].map(|point| Some(neighbour(point, way + 1)).filter(is_high)) {
                [None, _] => (high, (way + 1) % 4),
                [Some(ahead), None] => (ahead, way),
                [Some(_), Some(across)] => (across, (way + 3) % 4),
            };
        }
    }
}

impl Contour {
    /// Adds a closed ring, and as lines the parts of it that lie inside the window and the domain.
    fn add(&mut self, mut ring: Vec<([f64; 2], bool)>) {
        let points = |part: &[([f64; 2], bool)]| part.iter().map(|(point, _)| *point).collect();
        self.rings.push(points(&ring));
        if let Some(gap) = ring.iter().position(|(_, is_known)| !is_known) {
            ring.pop();
            ring.rotate_left(gap);
        }
        self.lines.extend(ring.split(|(_, is_known)| !is_known).filter(|part| part.len() > 1).map(points));
    }
}

pub fn contours(heights: &[f64], xs: &[f64], ys: &[f64], budget: &Budget) -> Result<Vec<Contour>> {
    at_levels(heights, xs, ys, &levels(heights), budget)
}

pub fn at_levels(heights: &[f64], xs: &[f64], ys: &[f64], levels: &[f64], budget: &Budget) -> Result<Vec<Contour>> {
    if xs.len() < 2 || ys.len() < 2 {
        return Ok(Vec::new());
    }
    budget.spend((Cost::time(10.0) + Cost::scratch(3.0)) * ((xs.len() + 2) * (ys.len() + 2)) as f64)?;
    let mut bands = Bands::new(heights, xs, ys, levels);
    budget.spend((Cost::reply(2.0) + Cost::time(40.0) + Cost::memory(40.0)) * bands.crossings() as f64)?;
    let mut contours: Vec<Contour> =
        levels.iter().map(|&level| Contour { level, lines: Vec::new(), rings: Vec::new() }).collect();
    for point in 0..bands.reached.len() - 1 {
        let (here, next) = (usize::from(bands.reached[point]), usize::from(bands.reached[point + 1]));
        for rank in here.min(next)..here.max(next) {
            if bands.followed[point] & (1 << rank) == 0 {
                budget.still_wanted()?;
                contours[rank].add(bands.ring(point, rank, levels[rank]));
            }
        }
    }
    Ok(contours)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the even-odd rule, as a chart fills them.
    fn encloses(rings: &[Vec<[f64; 2]>], [x, y]: [f64; 2]) -> bool {
        let crosses = |side: &&[[f64; 2]]| {
            let ([x0, y0], [x1, y1]) = (side[0], side[1]);
            (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        };
        rings.iter().flat_map(|ring| ring.windows(2)).filter(crosses).count() % 2 == 1
    }

    #[test]
    fn on_rough_ground_with_holes_every_crossing_is_met_once_and_the_rings_hold_the_high_points() {
        let (xs, ys): (Vec<f64>, Vec<f64>) = ((0..23).map(f64::from).collect(), (0..17).map(f64::from).collect());
        let rough = |cell: i32| if cell % 29 == 7 { f64::NAN } else { libm::sin(f64::from(cell * cell)) };
        let heights: Vec<f64> = (0..23 * 17).map(rough).collect();
        let traced = contours(&heights, &xs, &ys, &Budget::default()).unwrap();
        assert!(traced.len() >= 8);
        for Contour { level, lines, rings } in traced {
            let at = |x: usize, y: usize| heights[23 * y + x];
            for (x, y) in (1..22).flat_map(|x| (1..16).map(move |y| (x, y))) {
                assert_eq!(encloses(&rings, [x as f64, y as f64]), at(x, y) >= level, "{level} at {x}, {y}");
                let share = (level - at(x, y)) / (at(x + 1, y) - at(x, y));
                let meets = |point: &&[f64; 2]| point[1] == y as f64 && (point[0] - x as f64 - share).abs() < 1e-12;
                let met = rings.iter().flat_map(|ring| &ring[1..]).filter(meets).count();
                assert!(met == 1 || !(0.0 < share && share < 1.0), "{level} at {x}, {y}");
            }
            for [x, y] in lines.into_iter().flatten() {
                let (low, high) = (at(x as usize, y as usize), at(x.ceil() as usize, y.ceil() as usize));
                assert!((low + (x.fract() + y.fract()) * (high - low) - level).abs() < 1e-12);
            }
        }
    }
}
