//! The fields that every route shares, and the valid problem that they become.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::shaping::{Guard, NoiseRequest, ScheduleRequest, StopRequest};
use super::{LossRequest, OptimizerRequest, PerParameter, Shaped, invalid, missing, start};
use crate::analysis::Starts;
use crate::budget::{self, Budget, Cost, within};
use crate::descent::{Convention, Problem, needed_rate};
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

/// One run of a comparison: what it changes in the shared problem. Null takes a schedule, guard or noise away.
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
    request: &ProblemRequest,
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
    Ok(Problem {
        optimizer: OptimizerRequest::resolve(optimizer, request.convention.unwrap_or_default())?,
        schedule: request
            .schedule
            .as_ref()
            .map(|schedule| schedule.resolve(problem.steps, budget.limits))
            .transpose()
            .at("schedule")?,
        is_guarded: request.guard.is_some(),
        noise: request.noise.as_ref().map(|noise| noise.resolve(&problem.loss)).transpose().at("noise")?,
        ..problem
    })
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
        let (loss, has_start) = (Arc::new(built.loss), request.start.is_some());
        let unshaped = Problem {
            start: start::resolve(request.start.as_ref(), &loss, built.preset)?,
            stop: request.stop.as_ref().map(|stop| stop.resolve(&loss)).transpose().at("stop")?,
            seed: *request.seed.get_or_insert(0),
            optimizer: OptimizerRequest::resolve(None, *request.convention.get_or_insert_default())?,
            loss,
            steps,
            schedule: None,
            is_guarded: false,
            noise: None,
        };
        let optimizer = request.optimizer.take();
        let problem = shape(unshaped, &request, optimizer.as_ref(), budget)?;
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

    /// The same loss and start, descended in another way. What it understood leaves the loss out.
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
            stop: shared.stop.clone(),
            ..*shared
        };
        let optimizer = own.optimizer.or_else(|| self.optimizer.clone());
        let problem = shape(self.problem.clone(), &understood, optimizer.as_ref(), budget)?;
        understood.optimizer = Some((&problem.optimizer).into());
        Ok(Self { problem, understood, optimizer, ..*self })
    }
}
