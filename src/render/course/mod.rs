//! Homework for other programs: a gradebook, Gradescope's results, question banks, handouts, and a solution as Markdown.

mod gradescope;
mod handout;
mod moodle;
mod qti;
mod xml;

pub use gradescope::gradescope;
pub use handout::{mail_merge, pages};
pub use moodle::moodle;
pub use qti::qti;

use super::Out;
use super::csv::Csv;
use crate::error::Result;
use crate::homework::batch::Batch;
use crate::homework::explain::Explanation;

/// A row for each student: the totals, the points earned on each question, and what to look at. Absent ones come last.
pub fn gradebook(batch: &Batch, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.texts(["student", "score", "earned", "possible"]);
    csv.texts(batch.questions.iter().map(|question| &question.id));
    csv.text("review");
    csv.end_row();
    let mut reviews = batch.review.iter().peekable();
    for (place, grade) in batch.students.iter().enumerate() {
        csv.text(grade.student.as_deref().unwrap_or_default());
        let totals = [grade.score, grade.earned, grade.possible];
        totals
            .into_iter()
            .chain(grade.results.iter().map(|result| result.earned))
            .for_each(|points| csv.number(points));
        match reviews.next_if(|review| review.place == place) {
            Some(review) => csv.text(&review.reasons.join("; ")),
            None => csv.escaped(b""),
        }
        csv.end_row();
    }
    for student in batch.absent.iter().flatten() {
        csv.text(student);
        let possible = batch.students.first().map_or(f64::NAN, |grade| grade.possible);
        [0.0, 0.0, possible]
            .into_iter()
            .chain(batch.questions.iter().map(|_| 0.0))
            .for_each(|points| csv.number(points));
        csv.text("absent");
        csv.end_row();
    }
    Ok(())
}

/// Sentences may hold a column's name, which must not turn into markup.
fn escaped(sentence: &str) -> String {
    ['\\', '*', '[', '$']
        .iter()
        .fold(sentence.to_string(), |text, mark| text.replace(*mark, &format!("\\{mark}")))
        .replace('<', "&lt;")
}

pub fn markdown(explanation: &Explanation, out: &mut Out) -> Result<()> {
    out.text("# Worked solution\n");
    for (place, step) in explanation.steps.iter().enumerate() {
        let lead = escaped(&step.lead);
        let why = escaped(&step.why);
        out.text(&format!(
            "\n## {}. {}\n\n{lead}\n\n$$\n{}\n$$\n\n**Why.** {why}\n",
            place + 1,
            step.title,
            step.latex.replace("\\\\ &", "\\\\\n&")
        ));
    }
    let check = &explanation.check;
    out.text(&format!(
        "\n## Check\n\n{}\n\n$$\n{}\n$$\n",
        escaped(&check.lead),
        check.latex.replace("\\\\ &", "\\\\\n&")
    ));
    explanation.notes.iter().for_each(|note| out.text(&format!("\nNote: {}\n", escaped(note))));
    Ok(())
}
