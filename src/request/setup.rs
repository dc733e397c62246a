//! The fields that every route shares, and the valid problem that they become.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::schedule::{self, ScheduleRequest};
use super::shaping::{self, Guard, LineSearchRequest, NoiseRequest, StopRequest};
use super::{LossRequest, OptimizerRequest, PerParameter, Shaped, invalid, missing, start};
use crate::analysis::Starts;
use crate::budget::{self, Budget, Cost, within};
use crate::descent::{Clip, Convention, LineSearch, Precision, Problem, needed_rate};
use crate::error::{At, Code, Result};
use crate::number::Number;

const MAX_POINTS: usize = 10_001;

/// A loss, a start, and how to descend. A route ignores the fields that it has no use for.
#[derive(Clone, Debug, Default, Deserialize, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemRequest {
    /// What is minimised.
    /// Example: `"w^2"`.
    #[schema(value_type = LossRequest, required)]
    pub loss: Option<LossRequest>,
    /// Names in the formula that are held fixed. Default: none.
    /// Example: `{}`.
    #[schema(value_type = Option<std::collections::HashMap<String, Number>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub constants: Option<Shaped<Number>>,
    /// Where the run begins. Default: 1, or 2, 3, 4, … where 1 leaves a parameter with no gradient; 0 for a table; a preset's own.
    /// Example: `1`.
    #[schema(value_type = Option<PerParameter>)]
    pub start: Option<Shaped<Number>>,
    /// The learning rate, above zero. Required where one run is made.
    /// Example: `0.3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learning_rate: Option<Number>,
    /// Updates to make. Default: 50 where a series is shown, otherwise 1000.
    #[schema(examples(50))]
    pub steps: Option<usize>,
    /// The update rule. Default: `gd`.
    /// Example: `"gd"`.
    pub optimizer: Option<OptimizerRequest>,
    /// Whose defaults and whose form of the rule. Default: `pytorch`.
    /// Example: `"pytorch"`.
    pub convention: Option<Convention>,
    /// Changes the rate as the run goes. Default: none.
    /// Example: `{"exponential": {"factor": 0.999}}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<ScheduleRequest>,
    /// Updates at t/N of the rate, from t = 0, before the schedule starts. Default: none.
    /// Example: `10`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warmup: Option<usize>,
    /// Limits the gradient before the rule. Default: none.
    /// Example: `{"norm": 1}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clip: Option<Clip>,
    /// Chooses each update's rate. Not with `noise`, `schedule`, `warmup` or `guard`. Default: none.
    /// Example: `{"backtracking": {}}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_search: Option<LineSearchRequest>,
    /// Factors on the rate by parameter or, for a network, by layer: `layer1`, `layer2`, …. Default: none.
    /// Example: `{"w": 0.5}`.
    #[schema(value_type = Option<std::collections::HashMap<String, Number>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate_scale: Option<Shaped<Number>>,
    /// What numbers are stored as. Default: `float64`.
    /// Example: `"float64"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<Precision>,
    /// Halves the rate when the loss rises. Not with `noise`. Default: none.
    /// Example: `"halve_on_rise"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<Guard>,
    /// Makes the gradient noisy. Default: none.
    /// Example: `{"gaussian": {"sigma": 0.1}}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noise: Option<NoiseRequest>,
    /// Chooses the noise. All runs of one request see the same draws. Default: 0.
    #[schema(examples(0))]
    pub seed: Option<u64>,
    /// Ends the run early. Default: none.
    /// Example: `{"measure": "gradient_norm", "below": 1e-6}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<StopRequest>,
    /// The most points in a series. Past it, every k-th step is kept, k odd, and the last. Default: 10001.
    #[schema(minimum = 2, examples(10001))]
    pub max_points: Option<usize>,
}

/// Tells a field that is null from one that is left out.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(reader: D) -> Result<Option<T>, D::Error> {
    T::deserialize(reader).map(Some)
}

/// One run of a comparison: what it changes in the shared problem. Null takes away a part that may be absent, such as a schedule.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct Variation {
    /// Its name in the reply. Default: its optimiser and its rate.
    #[schema(examples("momentum"))]
    pub label: Option<String>,
    /// Its own rate.
    /// Example: `0.1`.
    pub learning_rate: Option<Number>,
    /// Its own update rule.
    /// Example: `"momentum"`.
    pub optimizer: Option<OptimizerRequest>,
    /// Its own convention.
    /// Example: `"keras"`.
    pub convention: Option<Convention>,
    /// Its own schedule.
    /// Example: `{"cosine": {}}`.
    #[schema(value_type = Option<ScheduleRequest>)]
    #[serde(deserialize_with = "present")]
    pub schedule: Option<Option<ScheduleRequest>>,
    /// Its own start.
    /// Example: `2`.
    #[schema(value_type = Option<PerParameter>)]
    pub start: Option<Shaped<Number>>,
    /// Its own warm-up.
    /// Example: `10`.
    #[schema(value_type = Option<usize>)]
    #[serde(deserialize_with = "present")]
    pub warmup: Option<Option<usize>>,
    /// Its own clipping.
    /// Example: `{"norm": 1}`.
    #[schema(value_type = Option<Clip>)]
    #[serde(deserialize_with = "present")]
    pub clip: Option<Option<Clip>>,
    /// Its own line search.
    /// Example: `{"backtracking": {}}`.
    #[schema(value_type = Option<LineSearchRequest>)]
    #[serde(deserialize_with = "present")]
    pub line_search: Option<Option<LineSearchRequest>>,
    /// Its own factors on the rate.
    /// Example: `{"w": 0.5}`.
    #[schema(value_type = Option<std::collections::HashMap<String, Number>>)]
    #[serde(deserialize_with = "present")]
    pub rate_scale: Option<Option<Shaped<Number>>>,
    /// Its own precision.
    /// Example: `"float64"`.
    #[schema(value_type = Option<Precision>)]
    #[serde(deserialize_with = "present")]
    pub precision: Option<Option<Precision>>,
    /// Its own guard.
    /// Example: `"halve_on_rise"`.
    #[schema(value_type = Option<Guard>)]
    #[serde(deserialize_with = "present")]
    pub guard: Option<Option<Guard>>,
    /// Its own noise.
    /// Example: `{"gaussian": {"sigma": 0.1}}`.
    #[schema(value_type = Option<NoiseRequest>)]
    #[serde(deserialize_with = "present")]
    pub noise: Option<Option<NoiseRequest>>,
}

/// A valid problem, with what the request said around it.
#[derive(Clone, Debug)]
pub struct Setup {
    pub problem: Problem,
    /// The request with its defaults filled in and a table's rows left out.
    pub understood: ProblemRequest,
    pub max_points: usize,
    /// Whether the request gave a start.
    pub has_start: bool,
    /// As it was given: another convention would fill in other defaults.
    optimizer: Option<OptimizerRequest>,
}

fn shape(
    problem: Problem,
    request: &mut ProblemRequest,
    optimizer: Option<&OptimizerRequest>,
    budget: &Budget,
) -> Result<Problem> {
    if request.guard.is_some() && request.noise.is_some() {
        let detail = "Noise raises the loss now and then at any rate, so the guard would halve the rate to nothing. Use a `schedule` instead.";
        return Err(Code::InvalidValue.because(detail).at("guard"));
    }
    if let (Some(NoiseRequest::Minibatch { .. }), Some(model), None) =
        (&request.noise, problem.loss.model(), &problem.noise)
    {
        let copy = budget::loss::copy_of_cells(model.rows(), model.size());
        budget.spend(Cost::time(copy.nanoseconds) + Cost::scratch(copy.bytes))?;
    }
    request.clip.as_ref().map(shaping::check_clip).transpose().at("clip")?;
    let optimizer = OptimizerRequest::resolve(optimizer, request.convention.unwrap_or_default())?;
    if optimizer.method.family() == crate::descent::Family::Rescaled {
        budget::loss::within_hessian(problem.loss.size(), budget).at("optimizer")?;
    }
    let scales = request.rate_scale.as_ref().map(|scales| shaping::rate_scale(scales, &problem.loss));
    let mut problem = Problem {
        schedule: schedule::resolve(request.schedule.as_ref(), request.warmup, problem.steps, budget.limits)?,
        is_guarded: request.guard.is_some(),
        noise: request.noise.as_ref().map(|noise| noise.resolve(&problem.loss)).transpose().at("noise")?,
        clip: request.clip.clone(),
        rate_scale: scales.transpose().at("rate_scale")?.unwrap_or_default(),
        precision: request.precision.unwrap_or_default(),
        line_search: None,
        ..problem.optimizer(optimizer)
    };
    if problem.penalised.is_some() && problem.loss.quadratic().is_some_and(|quadratic| !quadratic.is_diagonal()) {
        budget.spend(budget::loss::spectrum(problem.loss.size()))?;
    }
    problem.line_search =
        request.line_search.as_mut().map(|search| search.resolve(&problem)).transpose().at("line_search")?;
    problem.stop = request.stop.as_ref().map(|stop| stop.resolve(problem.goal())).transpose().at("stop")?;
    if matches!(problem.line_search, Some(LineSearch::Exact)) {
        request.learning_rate.get_or_insert_with(|| 1.0.into());
    }
    if problem.precision == Precision::Float32 && problem.rounded_start().iter().any(|w| (*w as f32).is_infinite()) {
        return Err(invalid("start", "It is too large for float32. Start closer to zero, or use `float64`."));
    }
    Ok(problem)
}

impl Setup {
    pub fn new(mut request: ProblemRequest, default_steps: usize, budget: &Budget) -> Result<Self> {
        let steps = *request.steps.get_or_insert(default_steps);
        within(steps, budget.limits.steps, "steps", "max-steps").at("steps")?;
        let max_points = *request.max_points.get_or_insert(MAX_POINTS);
        if max_points < 2 {
            return Err(invalid("max_points", "This must be 2 or more, for the first point and the last."));
        }
        let declared = request.start.as_ref().map(Shaped::declared).unwrap_or_default();
        let constants =
            request.constants.as_ref().map(Shaped::by_name).transpose().at("constants")?.unwrap_or_default();
        let loss = request
            .loss
            .as_mut()
            .ok_or_else(|| missing("loss", "Give a formula such as \"w^2\", a preset's name, or a table."))?;
        let built = loss.build(&declared, &constants, budget).at("loss")?;
        let has_start = request.start.is_some();
        request.convention.get_or_insert_default();
        let unshaped = Problem {
            start: start::resolve(request.start.as_ref(), &built.loss, built.preset, request.seed.unwrap_or(0))?,
            seed: *request.seed.get_or_insert(0),
            steps,
            ..Problem::new(built.loss)
        };
        let optimizer = request.optimizer.take();
        let problem = shape(unshaped, &mut request, optimizer.as_ref(), budget)?;
        request.start =
            Some(Shaped::ByName(problem.loss.names().iter().cloned().zip(problem.start.iter().cloned()).collect()));
        request.optimizer = Some((&problem.optimizer).into());
        Ok(Self { problem, understood: request, max_points, has_start, optimizer })
    }

    /// Which starts a closed form is to speak for.
    pub fn starts(&self) -> Starts {
        if self.has_start { Starts::Given } else { Starts::Any }
    }

    /// The learning rate, for a route that needs one.
    pub fn rate(&self) -> Result<&Number> {
        needed_rate(self.understood.learning_rate.as_ref())
    }

    /// The same loss, descended in another way. What it understood leaves the loss out.
    pub fn varied(&self, variation: &Variation, budget: &Budget) -> Result<Self> {
        let (shared, own) = (&self.understood, variation.clone());
        let mut understood = ProblemRequest {
            loss: None,
            constants: None,
            start: None,
            learning_rate: own.learning_rate.or_else(|| shared.learning_rate.clone()),
            optimizer: None,
            convention: own.convention.or(shared.convention),
            schedule: own.schedule.unwrap_or_else(|| shared.schedule.clone()),
            guard: own.guard.unwrap_or(shared.guard),
            noise: own.noise.unwrap_or_else(|| shared.noise.clone()),
            warmup: own.warmup.unwrap_or(shared.warmup),
            clip: own.clip.unwrap_or_else(|| shared.clip.clone()),
            line_search: own.line_search.unwrap_or_else(|| shared.line_search.clone()),
            rate_scale: own.rate_scale.unwrap_or_else(|| shared.rate_scale.clone()),
            precision: own.precision.unwrap_or(shared.precision),
            stop: shared.stop.clone(),
            ..*shared
        };
        let optimizer = own.optimizer.or_else(|| self.optimizer.clone());
        let start = own
            .start
            .map(|start| start::resolve(Some(&start), &self.problem.loss, None, self.problem.seed))
            .transpose()?;
        let moved = Problem { start: start.unwrap_or_else(|| self.problem.start.clone()), ..self.problem.clone() };
        let problem = shape(moved, &mut understood, optimizer.as_ref(), budget)?;
        understood.optimizer = Some((&problem.optimizer).into());
        Ok(Self { problem, understood, optimizer, ..*self })
    }
}
