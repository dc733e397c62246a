//! Homework for other programs: a gradebook, Gradescope's results, question banks, and a solution as Markdown.

mod gradescope;
mod moodle;
mod qti;
mod xml;

pub use gradescope::gradescope;
pub use moodle::moodle;
pub use qti::qti;

use super::Out;
use super::csv::Csv;
use crate::error::Result;
use crate::homework::batch::Batch;
use crate::homework::explain::Explanation;

/// A row for each student: the totals, then the points earned on each question.
pub fn gradebook(batch: &Batch, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.texts(["student", "score", "earned", "possible"]);
    csv.texts(batch.questions.iter().map(|question| &question.id));
    csv.end_row();
    for grade in &batch.students {
        csv.text(grade.student.as_deref().unwrap_or_default());
        let totals = [grade.score, grade.earned, grade.possible];
        totals
            .into_iter()
            .chain(grade.results.iter().map(|result| result.earned))
            .for_each(|points| csv.number(points));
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
        let (lead, why) = (escaped(&step.lead), escaped(&step.why));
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
