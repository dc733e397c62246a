//! A curve's level and noise, measured so that a few spikes change neither.

/// Differences below this share of a loss are float32's rounding.
pub const ROUNDING: f64 = 1e-6;
/// For normal noise: the median size of a second difference, in standard deviations.
const SECOND_DIFFERENCE: f64 = 0.6745 * 2.4495;
const FEWEST_POINTS: usize = 4;
const BLOCKS: usize = 16;

/// A curve of finite losses, seen on a scale where noise is of one size throughout: for positive losses, the logarithm.
pub struct Trend<'a> {
    pub loss: &'a [f64],
    heights: Vec<f64>,
    scale: Scale,
    /// Points in a block.
    block: usize,
    /// The later half only falls or only rises, so single points can be trusted.
    pub is_smooth: bool,
    /// The standard deviation of one point's height.
    pub noise: f64,
    /// The standard error of a block's height.
    pub error: f64,
}

#[derive(Clone, Copy)]
enum Scale {
    /// A zero counts as `floor`.
    Logarithmic { floor: f64 },
    /// Linear within `unit` of zero, and logarithmic beyond.
    Signed { unit: f64 },
}

impl Scale {
    fn of(loss: &[f64]) -> Self {
        if loss.iter().any(|&value| value < 0.0) {
            return Self::Signed {
                unit: quantile(loss.iter().map(|value| value.abs()), 0.5).max(loss[0].abs()).max(1e-300),
            };
        }
        Self::Logarithmic { floor: loss.iter().copied().filter(|&value| value > 0.0).fold(f64::MAX, f64::min) / 2.0 }
    }

    fn height(self, loss: f64) -> f64 {
        match self {
            Self::Logarithmic { floor } => libm::log(loss.max(floor).max(f64::MIN_POSITIVE)),
            Self::Signed { unit } => libm::asinh((loss / unit).clamp(-1e300, 1e300)),
        }
    }

    fn loss(self, height: f64) -> f64 {
        match self {
            Self::Logarithmic { .. } => libm::exp(height),
            Self::Signed { unit } => unit * libm::sinh(height),
        }
    }
}

impl<'a> Trend<'a> {
    /// None for too few points to have a trend.
    pub fn of(loss: &'a [f64]) -> Option<Self> {
        if loss.len() < FEWEST_POINTS {
            return None;
        }
        let scale = Scale::of(loss);
        let heights: Vec<f64> = loss.iter().map(|&value| scale.height(value)).collect();
        let later = &heights[(loss.len() / 2).min(loss.len().saturating_sub(8))..];
        let is_smooth = later.is_sorted_by(|a, b| *b <= a + ROUNDING) || later.is_sorted_by(|a, b| *b >= a - ROUNDING);
        // An even block holds both halves of a zig-zag.
        let block = if is_smooth { 1 } else { (loss.len() / 8).max(2) & !1 };
        let noise = if is_smooth { 0.0 } else { roughness(later) };
        let mut trend =
            Self { loss, heights, scale, block, is_smooth, noise, error: 1.1 * noise / (block as f64).sqrt() };
        // Noise with a memory, as from momentum, moves whole blocks more than its size lets one expect.
        if !is_smooth && loss.len() >= 2 * BLOCKS {
            let blocks = trend.heights.rchunks_exact(block / 2).take(BLOCKS * 3 / 4);
            trend.error = trend.error.max(0.8 * roughness(&blocks.map(middle_mean).collect::<Vec<_>>()));
        }
        Some(trend)
    }

    /// The height around a place, from 0 at the start to 1 at the end.
    pub fn height_at(&self, place: f64) -> f64 {
        let first = (self.heights.len() - self.block) as f64 * place;
        let from = |first: f64| middle_mean(&self.heights[first as usize..][..self.block]);
        from(first.floor()) * (1.0 - first.fract()) + from(first.ceil()) * first.fract()
    }

    /// The loss around a place, with the noise taken out.
    pub fn level_at(&self, place: f64) -> f64 {
        self.loss_of(self.height_at(place))
    }

    pub fn loss_of(&self, height: f64) -> f64 {
        self.scale.loss(height)
    }

    /// Whether a difference between two blocks is `errors` standard errors or more.
    pub fn is_beyond(&self, errors: f64, difference: f64) -> bool {
        difference > errors * std::f64::consts::SQRT_2 * self.error + ROUNDING
    }

    /// The height at the start, and by how many standard errors the end is lower. A fall may take three points or
    /// a third of the log, so the opening that shows a change most clearly is used.
    pub fn opening(&self) -> (f64, f64) {
        let end = self.height_at(1.0);
        let lengths =
            std::iter::successors(Some(1), |length| Some(length * 2)).take_while(|&length| length <= self.block);
        let openings = lengths.map(|length| {
            let height = middle_mean(&self.heights[..length]);
            (height, (height - end) / (libm::hypot(self.noise / (length as f64).sqrt(), self.error) + 1e-13))
        });
        openings.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap_or((end, 0.0))
    }

    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    /// The point in the middle of the block at a place.
    pub fn point_at(&self, place: f64) -> usize {
        ((self.heights.len() - self.block) as f64 * place).round() as usize + self.block / 2
    }

    /// The usual loss of the last tenth, or the last loss of a smooth curve.
    pub fn late_level(&self) -> f64 {
        let count = if self.is_smooth { 1 } else { (self.loss.len() / 10).max(3) };
        quantile(self.loss[self.loss.len() - count..].iter().copied(), 0.5)
    }

    /// Points in a stretch, which is short enough to show a fall and a blow-up within one block.
    pub fn stretch(&self) -> usize {
        self.loss.len().div_ceil(40)
    }

    fn stretches(&self) -> impl Iterator<Item = f64> {
        self.heights.chunks_exact(self.stretch()).map(|part| part.iter().sum::<f64>() / part.len() as f64)
    }

    /// The lowest loss of a stretch.
    pub fn lowest_stretch(&self) -> f64 {
        self.loss_of(self.stretches().fold(f64::INFINITY, f64::min))
    }

    /// The most that a stretch's height is above an earlier one's.
    pub fn largest_rise(&self) -> f64 {
        let step = |(lowest, rise): (f64, f64), height: f64| (lowest.min(height), rise.max(height - lowest));
        self.stretches().fold((f64::INFINITY, 0.0), step).1
    }

    pub fn first_height(&self) -> f64 {
        self.heights[0]
    }

    /// The lowest height of a block.
    pub fn lowest(&self) -> f64 {
        self.heights.rchunks_exact(self.block).map(middle_mean).fold(f64::INFINITY, f64::min)
    }

    /// The losses at the low and the high end of the swings between two places.
    pub fn swing(&self, from: f64, to: f64) -> (f64, f64) {
        let index = |place: f64| (self.loss.len() as f64 * place) as usize;
        let part = || self.loss[index(from).min(index(to) - 1)..index(to)].iter().copied();
        (quantile(part(), 0.1), quantile(part(), 0.9))
    }

    /// How much of the later half's steps turn back on the step before. Noise turns on two in three, a zig-zag on all.
    pub fn turns(&self) -> f64 {
        let later = self.loss[(self.loss.len() / 2).min(self.loss.len().saturating_sub(10))..].windows(3);
        let turns = later.clone().filter(|three| {
            (three[1] > three[0] && three[1] > three[2]) || (three[1] < three[0] && three[1] < three[2])
        });
        turns.count() as f64 / later.len() as f64
    }

    /// Whether late points are much nearer to those a few steps back than to their neighbours, as in a cycle.
    pub fn has_rhythm(&self) -> bool {
        let later = &self.heights[(self.heights.len() / 2).max(self.heights.len().saturating_sub(1000))..];
        let distance = |lag: usize| {
            let gaps = later.iter().zip(&later[lag..]).map(|(a, b)| (a - b).abs());
            gaps.sum::<f64>() / (later.len() - lag) as f64
        };
        (2..=8.min(later.len() / 3)).any(|lag| distance(lag) < 0.65 * distance(1))
    }

    /// The share of all steps on which the loss rises.
    pub fn rises(&self) -> f64 {
        let rises = self.heights.windows(2).filter(|pair| pair[1] > pair[0] + ROUNDING).count();
        rises as f64 / (self.heights.len() - 1) as f64
    }

    /// The heights of the last points, as far back as each is above the one before.
    pub fn final_climb(&self) -> &[f64] {
        let rises = self.heights.windows(2).rev().take_while(|pair| pair[1] > pair[0]).count();
        &self.heights[self.heights.len() - rises - 1..]
    }
}

/// The standard deviation of the noise, from second differences, in which a steady trend cancels.
pub fn roughness(heights: &[f64]) -> f64 {
    let bends = heights.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs());
    // A log that was rounded to few digits has mostly equal neighbours, which leave the median at zero.
    (quantile(bends.clone(), 0.5) / SECOND_DIFFERENCE).max(quantile(bends, 0.8) / (3.0 * SECOND_DIFFERENCE))
}

/// The mean of the middle half.
fn middle_mean(values: &[f64]) -> f64 {
    if let [only] = values {
        return *only;
    }
    let (mut values, quarter) = (values.to_vec(), values.len() / 4);
    values.select_nth_unstable_by(quarter, f64::total_cmp);
    let upper = &mut values[quarter..];
    let kept = upper.len() - quarter;
    upper.select_nth_unstable_by(kept - 1, f64::total_cmp);
    let middle = &upper[..kept];
    middle.iter().sum::<f64>() / middle.len() as f64
}

pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    let place = ((values.len() - 1) as f64 * share).round() as usize;
    *values.select_nth_unstable_by(place, f64::total_cmp).1
}
