//! ½ Σ λᵢ(wᵢ − mᵢ)².

use super::linear_model::weight_names;
use super::objective::{Evaluator, Needs, Objective, WantValue, in_every_layout};
use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::number::{Number, Row, Scalar, vectorised};

#[derive(Clone, Debug)]
pub struct Bowl {
    pub curvatures: Vec<Number>,
    pub minimum: Vec<Number>,
}

impl Bowl {
    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        Axes { bowl: self, results: Row::zeros(self.curvatures.len() + 1) }
    }

    fn curvatures<T: Scalar>(&self, _point: &[T]) -> Vec<Vec<T>> {
        let mut hessian = vec![vec![T::zero(); self.curvatures.len()]; self.curvatures.len()];
        self.curvatures
            .iter()
            .enumerate()
            .for_each(|(axis, curvature)| hessian[axis][axis] = T::from_number(curvature));
        hessian
    }
}

impl Objective for Bowl {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        weight_names(self.curvatures.len())
    }

    fn is_quadratic(&self) -> bool {
        true
    }

    fn work(&self) -> Work {
        Work::Axes
    }

    fn quadratic(&self) -> Quadratic {
        Quadratic::diagonal(self.curvatures.clone(), self.minimum.clone(), false)
    }
}

struct Axes<'a, T, const N: usize> {
    bowl: &'a Bowl,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Axes<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], Needs { value, .. }: Needs, live: usize) -> &[Row<T, N>] {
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
        &self.results
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
