//! Exercises as students get them: a row each for a mail merge, or a page each to print. Neither holds a key.

use super::xml::html;
use crate::error::Result;
use crate::homework::exercise::{Asked, Exercise, Exercises};
use crate::render::Out;
use crate::render::csv::Csv;

const OPENING: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Exercises</title>
<style>
body { max-width: 44rem; margin: 0 auto; padding: 0 1rem; font: 12pt/1.4 Georgia, serif; color: #000; background: #fff; overflow-wrap: anywhere; }
section + section { break-before: page; }
h1 { margin: 0; padding: 1.5rem 0 0.3rem; border-bottom: 1px solid; font-size: 14pt; }
p { margin: 0.5rem 0; }
.question { display: flex; gap: 0.8rem; min-height: 5.2rem; border-top: 1px dotted #888; break-inside: avoid; }
.question > div { flex: 1; min-width: 50%; }
.question > div p + p { margin: 0.1rem 0 0.1rem 1rem; }
.id { min-width: 3.5rem; font-weight: bold; }
.points { white-space: nowrap; font-size: 10pt; }
@media screen { section + section { margin-top: 3rem; } }
</style>
"#;

fn page(exercise: &Exercise, out: &mut Out) {
    let tagged = |opening: &str, text: &str| html([text]).replacen("<p>", opening, 1);
    out.text("<section>\n");
    out.text(&tagged("<h1>Exercise for ", &exercise.student).replace("</p>", "</h1>\n"));
    out.text(&html([&exercise.statement]));
    for Asked { id, prompt, options, points } in exercise.asked() {
        let id = tagged("<p class=\"id\">", id);
        let points = tagged("<p class=\"points\">", &format!("{points} point{}", if points == 1.0 { "" } else { "s" }));
        out.text(&format!(
            "\n<div class=\"question\">{id}<div>{}{}</div>{points}</div>",
            html([prompt]),
            html(options)
        ));
    }
    out.text("\n</section>\n");
}

pub fn pages(exercises: &Exercises, out: &mut Out) -> Result<()> {
    out.text(OPENING);
    exercises.exercises.iter().for_each(|exercise| page(exercise, out));
    out.text("</html>\n");
    Ok(())
}

/// The student, the statement, and each question's prompt under its id.
pub fn mail_merge(exercises: &Exercises, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.texts(["student", "statement"]);
    csv.texts(exercises.exercises.iter().take(1).flat_map(Exercise::asked).map(|asked| asked.id));
    csv.end_row();
    for exercise in &exercises.exercises {
        csv.texts([&exercise.student, &*exercise.statement]);
        csv.texts(exercise.asked().map(|asked| [vec![asked.prompt.into()], asked.options].concat().join(" ")));
        csv.end_row();
    }
    Ok(())
}
