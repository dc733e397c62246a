//! A quadratic as independent directions, each with its curvature.

use crate::number::{
    Mode, Number, ROUNDING, Scalar, add_scaled, distance, dot, norm, orthogonal_modes, symmetric_modes,
};

#[derive(Clone, Debug)]
enum Direction {
    Axis(usize),
    Vector(Vec<f64>),
    /// Somewhere in the flat subspace, which is never needed.
    Flat,
}

#[derive(Clone, Debug)]
pub struct Quadratic {
    /// Ascending, and exactly zero where flat.
    curvatures: Vec<Number>,
    directions: Vec<Direction>,
    /// A point with no slope along any direction that is not flat.
    centre: Vec<Number>,
    rounded_centre: Vec<f64>,
    is_sloped: bool,
}

fn times(row: &[f64], scales: &[f64], factor: f64) -> Vec<f64> {
    row.iter().zip(scales).map(|(entry, scale)| entry * scale * factor).collect()
}

/// The scale of each coordinate, and its inverse; 1 where there is none.
fn scales(sizes: impl Iterator<Item = f64>) -> (Vec<f64>, Vec<f64>) {
    sizes.map(|size| if size > 0.0 { (size, 1.0 / size) } else { (1.0, 1.0) }).unzip()
}

/// H with its diagonal scaled to 1, and the scales.
fn equilibrated(hessian: &[Vec<f64>]) -> (Vec<Vec<f64>>, Vec<f64>) {
    let (scales, inverses) = scales(hessian.iter().enumerate().map(|(axis, row)| row[axis].abs().sqrt()));
    (hessian.iter().zip(&inverses).map(|(row, inverse)| times(row, &inverses, *inverse)).collect(), scales)
}

impl Quadratic {
    fn new(mut modes: Vec<(Number, Direction)>, centre: Vec<Number>, is_sloped: bool) -> Self {
        modes.resize(centre.len(), (Number::inexact(0.0), Direction::Flat));
        modes.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(a.0.value().total_cmp(&b.0.value())));
        let (curvatures, directions) = modes.into_iter().unzip();
        Self { curvatures, directions, rounded_centre: centre.iter().map(Number::value).collect(), centre, is_sloped }
    }

    pub(super) fn diagonal(curvatures: Vec<Number>, centre: Vec<Number>, is_sloped: bool) -> Self {
        Self::new(curvatures.into_iter().zip((0..).map(Direction::Axis)).collect(), centre, is_sloped)
    }

    /// ½ Σ λᵢwᵢ² + bᵀw.
    pub(super) fn diagonal_with_pull(curvatures: Vec<Number>, linear: &[Number]) -> Self {
        let axes = || curvatures.iter().zip(linear);
        let is_sloped = axes().any(|(curvature, b)| curvature.is_zero() && !b.is_zero());
        let centre = axes()
            .map(|(curvature, b)| if curvature.is_zero() { Number::zero() } else { -b.clone() / curvature.clone() });
        let centre = centre.collect();
        Self::diagonal(curvatures, centre, is_sloped)
    }

    fn from_modes(modes: Vec<Mode>, size: usize) -> Self {
        let modes = modes.into_iter().filter(|mode| mode.curvature != 0.0);
        let modes = modes.map(|mode| (Number::inexact(mode.curvature), Direction::Vector(mode.direction)));
        Self::new(modes.collect(), vec![Number::zero(); size], false)
    }

    /// From the modes that remain of a Hessian whose coordinates were divided by `scales`.
    fn from_scaled_modes(modes: &[Mode], scales: &[f64]) -> Self {
        let rows = modes.iter().map(|mode| times(&mode.direction, scales, mode.curvature.sqrt()));
        Self::from_modes(orthogonal_modes(rows.collect(), 0.0), scales.len())
    }

    /// ½ ‖Aw‖². Flatness is judged with A's columns scaled to 1, so that it does not depend on their units.
    pub(super) fn from_root(rows: Vec<Vec<f64>>, size: usize) -> Self {
        let (scales, inverses) = scales((0..size).map(|column| norm(rows.iter().map(|row| row[column]))));
        let mut modes = orthogonal_modes(rows.iter().map(|row| times(row, &inverses, 1.0)).collect(), 1e-3 * ROUNDING);
        let flat = ROUNDING * ROUNDING * modes.last().map_or(0.0, |mode| mode.curvature);
        modes.retain(|mode| mode.curvature > flat);
        if modes.len() == rows.len() {
            Self::from_modes(orthogonal_modes(rows, 0.0), size)
        } else {
            Self::from_scaled_modes(&modes, &scales)
        }
    }

    /// ½ wᵀHw. Flatness is judged with H's diagonal scaled to 1.
    pub(super) fn from_hessian(hessian: &[Vec<f64>]) -> Self {
        let (scaled, scales) = equilibrated(hessian);
        let mut modes = symmetric_modes(&scaled);
        let flat = ROUNDING * modes.iter().fold(0.0, |largest, mode| mode.curvature.abs().max(largest));
        modes.retain(|mode| mode.curvature.abs() > flat);
        if modes.iter().all(|mode| mode.curvature > 0.0) {
            return Self::from_scaled_modes(&modes, &scales).polished(hessian);
        }
        let mut unscaled = symmetric_modes(hessian);
        unscaled.sort_by(|a, b| b.curvature.abs().total_cmp(&a.curvature.abs()));
        unscaled.truncate(modes.len());
        Self::from_modes(unscaled, hessian.len())
    }

    /// Takes the steep curvatures from H itself, which spares them the rounding of the roots on the way.
    fn polished(mut self, hessian: &[Vec<f64>]) -> Self {
        let steep = 1e-2 * self.largest_size();
        for (curvature, direction) in
            self.curvatures.iter_mut().zip(&self.directions).filter(|(curvature, _)| curvature.value() > steep)
        {
            if let Direction::Vector(vector) = direction {
                let image: Vec<f64> = hessian.iter().map(|row| dot(row, vector)).collect();
                *curvature = Number::inexact(dot(&image, vector) / dot(vector, vector));
            }
        }
        Self::new(self.curvatures.into_iter().zip(self.directions).collect(), self.centre, false)
    }

    /// The curvatures at a minimum that was found by search, where a slightly negative one is the search's error.
    pub fn at_minimum(hessian: &[Vec<f64>]) -> Self {
        let mut quadratic = Self::from_hessian(hessian);
        quadratic
            .curvatures
            .iter_mut()
            .filter(|curvature| curvature.value() < 0.0)
            .for_each(|curvature| *curvature = Number::inexact(0.0));
        quadratic
    }

    /// Whether the slope at `start` leads into a direction with no floor.
    pub fn falls_for_ever_from(&self, start: &[Number]) -> bool {
        self.is_sloped
            || (!self.has_minimum()
                && self
                    .excited(start)
                    .iter()
                    .zip(&self.curvatures)
                    .any(|(is, curvature)| *is && curvature.value() < 0.0))
    }

    pub(super) fn centred_at(self, centre: Vec<f64>) -> Self {
        Self { centre: centre.iter().copied().map(Number::inexact).collect(), rounded_centre: centre, ..self }
    }

    /// Finds the centre by Newton's steps from zero: the later ones take off the first one's rounding.
    pub(super) fn centred_by(mut self, mut gradient: impl FnMut(&[f64]) -> Vec<f64>, may_slope: bool) -> Self {
        let mut centre = vec![0.0; self.centre.len()];
        let pull = gradient(&centre);
        let mut slope = pull.clone();
        for _ in 0..3 {
            for (curvature, direction) in self.curvatures.iter().zip(&self.directions) {
                if let Direction::Vector(vector) = direction {
                    add_scaled(&mut centre, -dot(vector, &slope) / curvature.value(), vector);
                }
            }
            slope = gradient(&centre);
        }
        let is_left_over = norm(slope.into_iter())
            > ROUNDING * (norm(pull.into_iter()) + self.largest_size() * norm(centre.iter().copied()));
        self.is_sloped = may_slope && self.rank() < centre.len() && is_left_over;
        self.centred_at(centre)
    }

    fn largest_size(&self) -> f64 {
        self.curvatures.iter().fold(0.0, |largest, curvature| curvature.value().abs().max(largest))
    }

    /// The bowl that Newton's method sees, where every curvature is 1. `None` if a direction is flat.
    pub fn rounded_out(&self) -> Option<Self> {
        let one = if self.is_diagonal() { Number::one() } else { Number::inexact(1.0) };
        (self.rank() == self.centre.len()).then(|| Self { curvatures: vec![one; self.centre.len()], ..self.clone() })
    }

    /// The bowl that dividing by the Hessian's diagonal gives. `None` unless that diagonal is all of one sign.
    pub fn preconditioned(&self, hessian: impl FnOnce() -> Vec<Vec<f64>>) -> Option<Self> {
        if self.is_diagonal() {
            return self.rounded_out();
        }
        let hessian = hessian();
        let sign = hessian[0][0].signum();
        if !hessian.iter().enumerate().all(|(axis, row)| row[axis] * sign > 0.0) {
            return None;
        }
        let (mut scaled, scales) = equilibrated(&hessian);
        scaled.iter_mut().flatten().for_each(|entry| *entry *= sign);
        Some(self.seen_as(&scaled, &scales))
    }

    /// The bowl that descent sees when each parameter's rate has a factor of its own, all of them above zero.
    pub fn with_rate_scales(&self, scales: &[Number], hessian: impl FnOnce() -> Vec<Vec<f64>>) -> Self {
        if self.is_diagonal() {
            let scaled = |(curvature, direction): (&Number, &Direction)| match direction {
                Direction::Axis(axis) => (curvature.clone() * scales[*axis].clone(), direction.clone()),
                _ => (curvature.clone(), direction.clone()),
            };
            let modes = self.curvatures.iter().zip(&self.directions).map(scaled).collect();
            return Self::new(modes, self.centre.clone(), self.is_sloped);
        }
        let roots: Vec<f64> = scales.iter().map(|scale| scale.value().sqrt()).collect();
        let scaled: Vec<Vec<f64>> = hessian().iter().zip(&roots).map(|(row, root)| times(row, &roots, *root)).collect();
        self.seen_as(&scaled, &roots.iter().map(|root| 1.0 / root).collect::<Vec<_>>())
    }

    /// The same bowl in coordinates that are `stretches` times its own, where its Hessian is `scaled`.
    fn seen_as(&self, scaled: &[Vec<f64>], stretches: &[f64]) -> Self {
        let mut seen = Self::from_hessian(scaled);
        for direction in &mut seen.directions {
            if let Direction::Vector(vector) = direction {
                *vector = times(vector, stretches, 1.0);
            }
        }
        Self { is_sloped: self.is_sloped, ..seen.centred_at(self.rounded_centre.clone()) }
    }

    /// A ceiling on the curvature, with so much more in every direction.
    pub(super) fn raised_by(&self, more: &Number) -> Self {
        Self {
            curvatures: self.curvatures.iter().map(|curvature| curvature.clone() + more.clone()).collect(),
            ..self.clone()
        }
    }

    /// Every direction's curvature, ascending.
    pub fn curvatures(&self) -> &[Number] {
        &self.curvatures
    }

    /// The smallest and the largest curvature above zero.
    pub fn positive_range(&self) -> Option<(&Number, &Number)> {
        Some((self.curvatures.iter().find(|curvature| **curvature > Number::zero())?, self.curvatures.last()?))
    }

    pub fn rank(&self) -> usize {
        self.curvatures.iter().filter(|curvature| !curvature.is_zero()).count()
    }

    pub fn is_diagonal(&self) -> bool {
        matches!(self.directions[0], Direction::Axis(_))
    }

    /// Whether fractions can decide everything about it.
    pub fn is_exact(&self) -> bool {
        self.is_diagonal() && self.curvatures.iter().chain(&self.centre).all(Number::is_exact)
    }

    /// Whether it falls for ever along a direction with no curvature.
    pub fn is_sloped(&self) -> bool {
        self.is_sloped
    }

    pub fn has_minimum(&self) -> bool {
        !self.is_sloped && self.curvatures[0] >= Number::zero()
    }

    pub fn is_saddle(&self) -> bool {
        !self.is_sloped && self.curvatures[0] < Number::zero() && self.curvatures.last() > Some(&Number::zero())
    }

    /// How far `point` is from the centre along each direction, counting flat ones as zero.
    fn offsets(&self, point: &[f64]) -> impl Iterator<Item = f64> + Clone {
        self.directions.iter().zip(&self.curvatures).map(move |(direction, curvature)| match direction {
            Direction::Axis(axis) if !curvature.is_zero() => point[*axis] - self.rounded_centre[*axis],
            Direction::Vector(vector) => {
                vector.iter().zip(point).zip(&self.rounded_centre).map(|((v, w), c)| v * (w - c)).sum()
            }
            _ => 0.0,
        })
    }

    /// The minimum, if there is exactly one.
    pub fn only_minimum(&self) -> Option<&[f64]> {
        (self.curvatures[0].value() > 0.0).then_some(&self.rounded_centre)
    }

    /// The distance to the nearest minimum, where there is one.
    pub fn distance(&self, point: &[f64]) -> f64 {
        self.only_minimum().map_or_else(|| norm(self.offsets(point)), |minimum| distance(point, minimum))
    }

    /// The largest component of the way to the nearest minimum.
    pub fn max_distance(&self, point: &[f64]) -> f64 {
        let nearest = self.centre_near(&point.iter().copied().map(Number::inexact).collect::<Vec<_>>());
        point.iter().zip(nearest).fold(0.0, |most, (w, centre)| most.max((w - centre.value()).abs()))
    }

    /// The nearest point to `start` with no slope but along flat directions.
    pub fn centre_near(&self, start: &[Number]) -> Vec<Number> {
        let mut nearest = self.centre.clone();
        if self.is_diagonal() {
            for (direction, _) in
                self.directions.iter().zip(&self.curvatures).filter(|(_, curvature)| curvature.is_zero())
            {
                if let Direction::Axis(axis) = direction {
                    nearest[*axis] = start[*axis].clone();
                }
            }
        } else if self.rank() < start.len() {
            // The centre has no part along the flat directions, so the start's is added to it.
            let start: Vec<f64> = start.iter().map(Number::value).collect();
            let mut flat_part = start.clone();
            for direction in &self.directions {
                if let Direction::Vector(vector) = direction {
                    add_scaled(&mut flat_part, -dot(vector, &start), vector);
                }
            }
            nearest = self
                .rounded_centre
                .iter()
                .zip(flat_part)
                .map(|(centre, flat)| Number::inexact(centre + flat))
                .collect();
        }
        nearest
    }

    /// For each direction, whether the gradient at `start` has a part along it. Flat ones never count.
    pub fn excited(&self, start: &[Number]) -> Vec<bool> {
        let modes = || self.directions.iter().zip(&self.curvatures);
        if self.is_diagonal() {
            let is_off = |axis: usize| start[axis].side_of(&self.centre[axis]).is_ne();
            return modes()
                .map(|mode| matches!(mode, (Direction::Axis(axis), curvature) if !curvature.is_zero() && is_off(*axis)))
                .collect();
        }
        let start: Vec<f64> = start.iter().map(Number::value).collect();
        let offsets: Vec<f64> = self.offsets(&start).collect();
        let slopes = || offsets.iter().zip(&self.curvatures).map(|(offset, curvature)| offset * curvature.value());
        let (distance, gradient) = (norm(offsets.iter().copied()), norm(slopes()));
        let is_excited = |((direction, offset), slope): ((&Direction, &f64), f64)| {
            let Direction::Vector(vector) = direction else { return false };
            let sizes =
                vector.iter().zip(&start).zip(&self.rounded_centre).map(|((v, w), c)| v.abs() * (w.abs() + c.abs()));
            let is_above_rounding = offset.abs() > 1e-14 * sizes.sum::<f64>();
            is_above_rounding && (offset.abs() > ROUNDING * distance || slope.abs() > ROUNDING * gradient)
        };
        self.directions.iter().zip(&offsets).zip(slopes()).map(is_excited).collect()
    }
}
