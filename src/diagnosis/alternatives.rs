//! Other causes that draw the same curve, each with the test that tells.

use super::Alternative;
use super::findings::Shape;

const fn alternative(cause: &'static str, test: &'static str) -> Alternative {
    Alternative { cause, test }
}

const NEAR_THE_EDGE: Alternative = alternative(
    "The rate is almost too high: a multiplier of −0.98 draws the same loss as one of +0.98.",
    "Print a parameter at each step. If it zig-zags, or if half the rate falls faster, lower the rate.",
);
const ON_THE_EDGE: Alternative = alternative(
    "The rate is too high: at the critical rate the parameters bounce between points of equal loss.",
    "Divide the rate by 3. If the loss then falls, the rate was the cause.",
);
const WRONG_SIGN: Alternative = alternative(
    "The update adds the gradient, or the gradient is wrong: a sign bug looks like a high rate.",
    "Divide the rate by 1000. A correct gradient then lowers the loss at every step; /gradient checks yours.",
);
const UNSCALED: Alternative = alternative(
    "The features have very different sizes, so a rate that is safe for one is tiny for another.",
    "Standardise the features and run again, or send the table to /stability-bound.",
);
const STALE_GRADIENTS: Alternative = alternative(
    "Gradients pile up from step to step, as when zero_grad() is left out.",
    "Print the gradient twice at the same parameters. The two must be equal.",
);
const BATCH_NOISE: Alternative = alternative(
    "The batches are small or unshuffled, and the jumps are their noise.",
    "Log the loss on one fixed batch, or use four times the batch size. Noise then shrinks; a high rate does not.",
);
const PLATEAU: Alternative = alternative(
    "It rests on a plateau or in a long valley, not at a minimum.",
    "Look at the gradient's norm, and run ten times as long. At a minimum neither shows a change.",
);
const NOISE_FLOOR: Alternative = alternative(
    "Noise holds the loss above its minimum, at a level that the rate sets.",
    "Go on at a tenth of the rate. If the loss drops again, decay the rate.",
);
const SUDDEN_OVERFLOW: Alternative = alternative(
    "The rate is too high, and the loss overflowed between two logged points or in half precision.",
    "Log every step, in float32, at a tenth of the rate. If the NaN comes later or never, lower the rate.",
);
const BAD_DATA: Alternative = alternative(
    "One batch holds a NaN, an infinity or a label out of range.",
    "Run with a rate of 0. If the NaN still comes, it is in the data or the loss.",
);
const TINY_RATE: Alternative = alternative(
    "The rate is so small that the updates are lost in rounding or in the noise.",
    "Multiply the rate by 100. If the loss then moves, the rate was the cause.",
);
const DEAD_UNITS: Alternative = alternative(
    "An early, large step saturated the units, and the gradient is now zero.",
    "Print the gradient's norm. If it is zero, start again at a tenth of the rate.",
);
const ALREADY_THERE: Alternative = alternative(
    "The run started at a minimum, as one that is resumed does.",
    "Start from other parameters. If the loss falls to this level, all is well.",
);
const SCHEDULE: Alternative = alternative(
    "Momentum is swinging past the minimum, or a schedule has raised the rate.",
    "Run on. A swing or a restart comes down again; a rate that is too high does not.",
);
const NEGATIVE_BY_DESIGN: Alternative = alternative(
    "The loss has no lower bound by design, as a likelihood does when a variance shrinks to zero.",
    "Bound that parameter, or add weight decay, and see whether the loss levels off.",
);
const BAD_BATCH: Alternative = alternative(
    "One odd batch gave a huge gradient, which a rate that is otherwise right turned into a huge step.",
    "Clip the gradient's norm, or shuffle with another seed. If the jump is then gone, the rate can stay.",
);
const POOR_START: Alternative = alternative(
    "The first weights are too small or a warm-up is long, so the gradient takes time to build up.",
    "Use the initialisation that suits the activation, and log the rate. If the fall starts at once, keep the rate.",
);
const NO_TARGETS: Alternative = alternative(
    "Every label is masked or is among the inputs, so that there is nothing to get wrong.",
    "Print one batch's labels, and its loss before any update. An untrained model's loss is not 0.",
);
const SOLVED: Alternative = alternative(
    "The problem is solved exactly, as a bowl is by one step of the right length.",
    "Print the parameters and a few predictions. If they are finite and right, all is well.",
);
const OVERCONFIDENT: Alternative = alternative(
    "The model is growing surer of its few mistakes, which raises a cross-entropy though it gets more answers right.",
    "Look at the validation accuracy. If that is what matters and it still rises, stop by it instead.",
);
const OTHER_DATA: Alternative = alternative(
    "The validation data is prepared differently from the training data.",
    "Evaluate some training examples by the validation code. Their loss must be near the training loss.",
);

pub fn alternatives(shape: Shape, is_noisy: bool) -> Vec<Alternative> {
    match shape {
        Shape::Levelled if is_noisy => vec![NOISE_FLOOR, PLATEAU],
        Shape::Levelled => vec![PLATEAU],
        Shape::Falling => vec![NEAR_THE_EDGE],
        Shape::Recovering => vec![BAD_BATCH],
        Shape::SlowToStart => vec![POOR_START],
        Shape::Zeroed(_) => vec![SUDDEN_OVERFLOW, NO_TARGETS, SOLVED],
        Shape::Overfit(_) => vec![OVERCONFIDENT, OTHER_DATA],
        Shape::RangeTest(_) => Vec::new(),
        Shape::Slow | Shape::SlowUnderNoise => vec![NEAR_THE_EDGE, UNSCALED],
        Shape::Creeping => vec![UNSCALED, NEAR_THE_EDGE],
        Shape::Swinging => vec![BATCH_NOISE, STALE_GRADIENTS],
        Shape::Growing | Shape::Overflowed(_) => vec![WRONG_SIGN, UNSCALED, STALE_GRADIENTS],
        Shape::Stranded | Shape::Collapsed(_) => vec![BAD_BATCH, WRONG_SIGN],
        Shape::Plunging => vec![NEGATIVE_BY_DESIGN],
        Shape::Broken(_) => vec![SUDDEN_OVERFLOW, BAD_DATA],
        Shape::Constant | Shape::Stuck => vec![TINY_RATE, ON_THE_EDGE, DEAD_UNITS, ALREADY_THERE],
        Shape::Stalled => vec![DEAD_UNITS, NOISE_FLOOR],
        Shape::TurnedUp => vec![SCHEDULE],
        Shape::TooNoisy => vec![BATCH_NOISE, TINY_RATE],
        Shape::TooShort => Vec::new(),
    }
}
