//! Cutting a line to a rectangle, and thinning it to what a picture can show.

use std::collections::HashSet;

use super::canvas::{Outline, Rect, Spot};

/// Stands between two stretches of a line.
const GAP: Spot = [f64::NAN; 2];

fn is_finite(spot: &Spot) -> bool {
    spot[0].is_finite() && spot[1].is_finite()
}

/// The part of a segment that is inside, by Liang and Barsky's method.
fn inside(area: &Rect, from: Spot, to: Spot) -> Option<[Spot; 2]> {
    if area.holds(from) && area.holds(to) {
        return Some([from, to]);
    }
    // Measured from a distant end, the crossing would be lost in rounding.
    if from[0].abs().max(from[1].abs()) > to[0].abs().max(to[1].abs()) {
        return inside(area, to, from).map(|[to, from]| [from, to]);
    }
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (side, (low, high)) in [(area.left, area.right), (area.top, area.bottom)].into_iter().enumerate() {
        let [first, second] = [low - 0.01, high + 0.01].map(|edge| (edge - from[side]) / (to[side] - from[side]));
        (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
    }
    let ends = [enters, leaves].map(|share| [0, 1].map(|side| from[side] + share * (to[side] - from[side])));
    (enters < leaves && area.holds(ends[0]) && area.holds(ends[1])).then_some(ends)
}

/// The parts of a line that are inside. A spot that is not finite breaks it.
pub fn clipped(area: &Rect, spots: &[Spot]) -> Vec<Spot> {
    let mut kept = Vec::new();
    for pair in spots.windows(2).filter(|pair| pair.iter().all(is_finite)) {
        if let Some([from, to]) = inside(area, pair[0], pair[1]) {
            if kept.last() != Some(&from) {
                kept.extend([GAP, from]);
            }
            kept.push(to);
        }
    }
    kept
}

pub fn outline(spots: &[Spot]) -> Outline {
    let mut outline = Outline::default();
    spots.split(|spot| !is_finite(spot)).for_each(|stretch| outline.add(stretch.iter().copied()));
    outline
}

/// For a line that goes one way: the ends, and the highest and lowest spot of each column, so that a zig-zag becomes a band.
pub fn by_columns(area: &Rect, spots: Vec<Spot>, most: usize) -> Vec<Spot> {
    let columns = area.width().min((most / 3).max(1) as f64);
    if spots.len() as f64 <= 2.0 * columns {
        return spots;
    }
    let column = |spot: &Spot| ((spot[0] - area.left) / area.width() * columns) as i32;
    let mut kept = spots[..1].to_vec();
    for group in spots.chunk_by(|a, b| column(a) == column(b)) {
        let finite = || group.iter().enumerate().filter(|(_, spot)| is_finite(spot));
        let by_height = |a: &(usize, &Spot), b: &(usize, &Spot)| a.1[1].total_cmp(&b.1[1]);
        if let Some((a, b)) = finite().min_by(by_height).zip(finite().max_by(by_height)) {
            kept.extend([group[a.0.min(b.0)], group[a.0.max(b.0)]]);
        }
        kept.extend(group.last().filter(|spot| !is_finite(spot)));
    }
    kept.extend(spots.last());
    kept.dedup();
    kept
}

/// On a grid of this size, leaves out the moves within a cell and those that retrace an earlier one.
fn on_grid(spots: &[Spot], size: f64, most: usize) -> Option<Vec<Spot>> {
    let cell = |spot: Spot| spot.map(|pixels| (pixels / size) as i16);
    let (mut kept, mut drawn) = (Vec::new(), HashSet::new());
    for stretch in spots.split(|spot| !is_finite(spot)).filter(|stretch| !stretch.is_empty()) {
        let mut from = stretch[0];
        for &to in stretch {
            let (a, b) = (cell(from), cell(to));
            if a == b {
                continue;
            }
            if drawn.insert((a.min(b), a.max(b))) {
                if kept.last() != Some(&from) {
                    kept.extend([GAP, from]);
                }
                kept.push(to);
            }
            if kept.len() > most {
                return None;
            }
            from = to;
        }
    }
    Some(kept)
}

/// For a line that may wander, and has been [`clipped`]: on the finest grid that leaves at most `most` spots.
pub fn by_cells(spots: Vec<Spot>, most: usize) -> Vec<Spot> {
    if spots.len() <= most.min(500) {
        return spots;
    }
    (0..14).find_map(|doublings| on_grid(&spots, 0.5 * f64::from(1 << doublings), most)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Rect = Rect { left: 0.0, top: 0.0, right: 400.0, bottom: 300.0 };

    #[test]
    fn a_line_to_a_distant_point_keeps_its_direction() {
        for spots in [[[100.0, 100.0], [1e290, 0.5e290]], [[1e290, 0.5e290], [100.0, 100.0]]] {
            let edge = clipped(&AREA, &spots).into_iter().find(|spot| spot[0] > 399.0).unwrap();
            assert!((edge[1] - 250.0).abs() < 0.1);
        }
    }

    #[test]
    fn a_long_zig_zag_keeps_both_sides() {
        let spots: Vec<Spot> = (0..200_000).map(|n| [f64::from(n) / 500.0, [50.0, 250.0][n as usize % 2]]).collect();
        for thinned in [by_columns(&AREA, spots.clone(), 3000), by_cells(spots, 3000)] {
            assert!(thinned.len() <= 3000);
            for height in [50.0, 250.0] {
                assert!(thinned.iter().filter(|spot| spot[1] == height).count() >= 390);
            }
        }
    }
}
