//! A loss with the penalty ½λ‖w‖² that weight decay amounts to.

use std::sync::Arc;

use super::Loss;
use super::objective::{Evaluator, Needs, Objective, WantValue, in_every_layout};
use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::number::{Number, Row, Scalar, add_scaled, copy_lanes};

pub struct Penalised {
    pub bare: Arc<Loss>,
    pub strength: Number,
}

impl Penalised {
    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let results = Row::zeros(self.bare.size() + 1);
        WithPenalty { bare: self.bare.evaluator(), strength: T::from_number(&self.strength), results }
    }

    fn curvatures<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        let mut hessian = self.bare.hessian(point);
        for (axis, row) in hessian.iter_mut().enumerate() {
            row[axis] = row[axis].clone() + T::from_number(&self.strength);
        }
        hessian
    }
}

impl Objective for Penalised {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        self.bare.names().to_vec()
    }

    fn hessian_product(&self, point: &[f64], direction: &[f64]) -> Vec<f64> {
        let mut product = self.bare.objective().hessian_product(point, direction);
        add_scaled(&mut product, self.strength.value(), direction);
        product
    }

    fn is_quadratic(&self) -> bool {
        self.bare.is_quadratic()
    }

    fn may_have_kinks(&self) -> bool {
        self.bare.objective().may_have_kinks()
    }

    fn work(&self) -> Work {
        self.bare.objective().work()
    }

    fn quadratic(&self) -> Quadratic {
        let origin = vec![Number::zero(); self.bare.size()];
        if self.bare.quadratic().is_some_and(Quadratic::is_diagonal) {
            let curvatures =
                self.curvatures(&origin).into_iter().enumerate().map(|(axis, mut row)| row.swap_remove(axis));
            return Quadratic::diagonal_with_pull(curvatures.collect(), &self.bare.probe().gradient(&origin));
        }
        let mut probe = super::Probe::new(Box::new(self.evaluator()), origin.len());
        Quadratic::from_hessian(&self.curvatures(&vec![0.0; origin.len()])).centred_by(|w| probe.gradient(w), true)
    }

    fn ceiling(&self) -> Option<Quadratic> {
        Some(self.bare.ceiling()?.raised_by(&self.strength))
    }

    fn rows(&self) -> Option<usize> {
        self.bare.objective().rows()
    }

    fn chance(&self) -> Option<f64> {
        self.bare.objective().chance()
    }

    fn may_be_undefined(&self) -> bool {
        self.bare.objective().may_be_undefined()
    }

    fn undefined_at(&self, point: &[f64]) -> Option<&'static str> {
        self.bare.objective().undefined_at(point)
    }
}

struct WithPenalty<'a, T, const N: usize> {
    bare: Box<dyn Evaluator<T, N> + 'a>,
    strength: T,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for WithPenalty<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], needs: Needs, live: usize) -> &[Row<T, N>] {
        copy_lanes(self.bare.evaluate(point, needs, live), &mut self.results, live);
        let (gradient, loss) = self.results.split_at_mut(point.len());
        for (slope, w) in gradient.iter_mut().zip(point) {
            slope.update(live, |lane, g| g + self.strength.clone() * w.get(lane));
            if needs.value != WantValue::No {
                loss[0].update(live, |lane, sum| sum + T::typed(0.5) * self.strength.clone() * w.get(lane).squared());
            }
        }
        &self.results
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
