//! What a teacher should look at before publishing a mark.

use serde::Serialize;
use utoipa::ToSchema;

use super::Status;
use super::grade::{Fit, Grade, Graded};

/// A student whose mark needs a look.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Review {
    /// Who it is.
    pub student: String,
    /// Their place in `students`, from 0.
    pub place: usize,
    /// Unreadable answers, pending marks, a repeated student, or a paper that fits neither its key nor any slip.
    pub reasons: Vec<String>,
}

/// Whether the numbers seem to belong to another exercise: none of them is right or explained, or half are not.
pub fn fits_nothing(grade: &Grade) -> bool {
    let count = |fit| grade.results.iter().filter(|result| result.fit == Some(fit)).count();
    let explained = count(Fit::Explained);
    let unexplained = count(Fit::Unexplained);
    unexplained > 0 && (explained == 0 || unexplained >= explained.max(2))
}

pub fn reasons(grade: &Grade) -> Vec<String> {
    let with_status = |(status, name): (Status, &str)| {
        let is_so = |result: &&Graded| result.status == status;
        let ids: Vec<&str> = grade.results.iter().filter(is_so).map(|result| &*result.id).collect();
        (!ids.is_empty()).then(|| format!("{name}: {}", ids.join(", ")))
    };
    let by_status =
        [(Status::Ungradable, "unreadable"), (Status::Pending, "pending")].into_iter().filter_map(with_status);
    by_status.chain(fits_nothing(grade).then(|| "fits neither its key nor any slip".into())).collect()
}
