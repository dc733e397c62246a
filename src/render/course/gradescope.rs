//! An autograder's `results.json`.

use serde::Serialize;

use crate::error::{Result, name_of};
use crate::homework::grade::{Grade, Graded};
use crate::render::{Out, json};

#[derive(Serialize)]
struct Results {
    score: f64,
    #[serde(skip_serializing_if = "String::is_empty")]
    output: String,
    tests: Vec<Test>,
}

/// With no `visibility`, the assignment's own setting holds. Gradescope shows `output` as plain text.
#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    output: String,
}

fn test(result: &Graded) -> Test {
    let mut paragraphs = vec![format!("Result: {}.", name_of(result.status).replace('_', "-"))];
    paragraphs.extend(result.feedback.clone());
    if let Some(solution) = &result.solution {
        paragraphs.extend(solution.steps.iter().map(|step| format!("{}. {}", step.title, step.text)));
        paragraphs.push(solution.answer.clone());
    }
    Test {
        name: format!("Question {}", result.id),
        score: result.earned,
        max_score: result.possible,
        output: paragraphs.join("\n\n"),
    }
}

pub fn gradescope(grade: &Grade, out: &mut Out) -> Result<()> {
    json(
        &Results {
            score: grade.earned,
            output: grade.notes.join("\n"),
            tests: grade.results.iter().map(test).collect(),
        },
        out,
    )
}
