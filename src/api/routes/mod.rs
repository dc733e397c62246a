//! One file for each route.

mod classify;
mod compare;
mod diagnose;
mod exercises;
mod explain;
pub mod grade;
mod grade_batch;
mod gradient;
mod landscape;
mod phase_map;
mod predict;
mod presets;
mod stability_bound;
mod sweep;
mod trajectory;

use super::Route;

pub static ROUTES: &[Route] = &[
    Route::of::<trajectory::TrajectoryRoute>(),
    Route::of::<classify::ClassifyRoute>(),
    Route::of::<stability_bound::BoundRoute>(),
    Route::of::<sweep::SweepRoute>(),
    Route::of::<compare::CompareRoute>(),
    Route::of::<phase_map::PhaseMapRoute>(),
    Route::of::<landscape::LandscapeRoute>(),
    Route::of::<gradient::GradientRoute>(),
    Route::of::<predict::PredictRoute>(),
    Route::of::<diagnose::DiagnoseRoute>(),
    Route::of::<explain::ExplainRoute>(),
    Route::of::<grade::GradeRoute>(),
    Route::of::<grade_batch::GradeBatchRoute>(),
    Route::of::<exercises::ExercisesRoute>(),
    Route::of::<presets::PresetsRoute>(),
];
