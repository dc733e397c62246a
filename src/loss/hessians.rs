//! A loss's Hessian at one point after another, in memory that is used again.

use super::Loss;
use super::objective::Room;
use crate::number::Scalar;

pub(crate) struct Hessians<T> {
    point: Vec<f64>,
    room: Room,
    entries: Vec<T>,
}

impl<T: Scalar> Hessians<T> {
    pub fn new() -> Self {
        Self { point: Vec::new(), room: Room::new(), entries: Vec::new() }
    }

    /// Row after row.
    pub fn at(&mut self, loss: &Loss, point: impl Iterator<Item = T>) -> &[T] {
        self.entries.clear();
        if T::KEEPS_FRACTIONS {
            self.entries.extend(loss.hessian(&point.collect::<Vec<_>>()).into_iter().flatten());
        } else {
            self.point.clear();
            self.point.extend(point.map(|w| w.value()));
            loss.objective().hessian_in(&self.point, &mut self.room);
            self.entries.extend(self.room.entries.iter().copied().map(T::inexact));
        }
        &self.entries
    }

    pub fn latest(&self) -> &[T] {
        &self.entries
    }
}
