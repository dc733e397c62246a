//! Grids: a row for each cell.

use super::Csv;
use crate::analysis::gradient::Derivatives;
use crate::analysis::landscape::{Heights, Landscape};
use crate::analysis::phase_map::PhaseMap;
use crate::error::{Result, name_of};
use crate::render::Out;

pub fn phase_map(reply: &PhaseMap, out: &mut Out) -> Result<()> {
    let (mut csv, statuses) = (Csv::new(out), reply.statuses.map(name_of));
    csv.texts([&reply.x.vary, &reply.y.vary, "loss", "status"]);
    csv.end_row();
    for ((y, losses), indexes) in reply.y.values.iter().zip(&reply.loss).zip(&reply.status) {
        for ((x, loss), index) in reply.x.values.iter().zip(losses).zip(indexes) {
            [x, y, loss].into_iter().for_each(|number| csv.number(*number));
            csv.escaped(statuses[usize::from(*index)].as_bytes());
            csv.end_row();
        }
    }
    Ok(())
}

pub fn landscape(reply: &Landscape, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.texts([&reply.x].into_iter().chain(&reply.y).map(|side| side.parameter.as_str()).chain(["loss"]));
    csv.end_row();
    let rows = match &reply.loss {
        Heights::Curve(losses) => std::slice::from_ref(losses),
        Heights::Grid(rows) => rows,
    };
    for (row, losses) in rows.iter().enumerate() {
        for (x, loss) in reply.x.values.iter().zip(losses) {
            csv.number(*x);
            reply.y.iter().for_each(|y| csv.number(y.values[row]));
            csv.number(*loss);
            csv.end_row();
        }
    }
    Ok(())
}

/// A row for each parameter, with its row of the Hessian.
pub fn derivatives(reply: &Derivatives, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.texts(["parameter", "at", "loss", "gradient"]);
    csv.texts(reply.at.names.iter().map(|name| format!("hessian.{name}")));
    csv.texts(reply.formulas.iter().map(|_| "formula").chain(reply.check.iter().map(|_| "check")));
    csv.end_row();
    for (place, (name, at)) in reply.at.iter().enumerate() {
        csv.text(name);
        [at, &reply.loss, &reply.gradient.values[place]]
            .into_iter()
            .chain(&reply.hessian[place])
            .for_each(|number| csv.number(*number));
        csv.texts(
            reply
                .formulas
                .iter()
                .map(|formulas| &formulas.values[place])
                .chain(reply.check.iter().map(|check| &check.summary)),
        );
        csv.end_row();
    }
    Ok(())
}
