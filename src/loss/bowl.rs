//! ½ Σ λᵢ(wᵢ − mᵢ)².

use super::{Evaluator, Quadratic, WantValue};
use crate::number::{Number, Row, Scalar, vectorised};

#[derive(Clone, Debug)]
pub struct Bowl {
    pub curvatures: Vec<Number>,
    pub minimum: Vec<Number>,
}

impl Bowl {
    pub(super) fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        Axes { bowl: self, results: Row::zeros(self.curvatures.len() + 1) }
    }

    pub(super) fn hessian<T: Scalar>(&self) -> Vec<Vec<T>> {
        let mut hessian = vec![vec![T::zero(); self.curvatures.len()]; self.curvatures.len()];
        self.curvatures
            .iter()
            .enumerate()
            .for_each(|(axis, curvature)| hessian[axis][axis] = T::from_number(curvature));
        hessian
    }

    pub(super) fn quadratic(&self) -> Quadratic {
        Quadratic::diagonal(self.curvatures.clone(), self.minimum.clone(), false)
    }
}

struct Axes<'a, T, const N: usize> {
    bowl: &'a Bowl,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Axes<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], _gradient: bool, value: WantValue, live: usize) {
        let (gradient, total) = self.results.split_at_mut(point.len());
        vectorised::<N, _>(
            #[inline(always)]
            || {
                total[0].fill(live, |_| T::zero());
                for (axis, (w, slope)) in point.iter().zip(gradient).enumerate() {
                    let (curvature, minimum) =
                        (T::from_number(&self.bowl.curvatures[axis]), T::from_number(&self.bowl.minimum[axis]));
                    let offset = |lane| w.get(lane) - minimum.clone();
                    slope.fill(live, |lane| curvature.clone() * offset(lane));
                    if value != WantValue::No {
                        total[0].update(live, |lane, sum| sum + T::typed(0.5) * slope.get(lane) * offset(lane));
                    }
                }
            },
        );
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
