//! Lessons on the learning rate, as requests.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One request that shows one thing.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
pub struct Lesson {
    /// A short name that does not change.
    pub name: String,
    /// Which lesson it belongs to: 1 to 5 on bowls and lines, 6 on the training loop, 7 on models.
    pub lesson: u8,
    /// What it shows.
    pub title: String,
    /// Where to send it.
    pub route: String,
    /// What to send.
    #[schema(value_type = Object)]
    pub request: serde_json::Value,
}

pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let mut lessons: Vec<Lesson> =
        serde_json::from_str(include_str!("lessons.json")).expect("the lessons in the source are well formed");
    lessons.sort_by_key(|lesson| lesson.lesson);
    lessons
});
