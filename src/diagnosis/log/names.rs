//! What a series' name says about it.

type Words = &'static [&'static str];

const LOSSES: Words = &["loss", "losses", "cost", "costs", "损失", "损失值", "損失"];
const ERRORS: Words = &[
    "error",
    "errors",
    "err",
    "mse",
    "rmse",
    "mae",
    "sse",
    "rss",
    "nll",
    "ce",
    "bce",
    "logloss",
    "mlogloss",
    "merror",
    "l2",
    "crossentropy",
    "objective",
    "obj",
    "j",
];
const HELD_OUT: Words = &["val", "valid", "validation", "validating", "eval", "evaluation", "test", "testing", "dev"];
const TRAINING: Words = &["train", "training", "trn", "tr"];
/// Words that leave a loss the whole training loss, and not a part of it or a setting.
const NEUTRAL: Words = &[
    "history",
    "log",
    "logs",
    "metrics",
    "total",
    "mean",
    "avg",
    "average",
    "running",
    "overall",
    "epoch",
    "step",
    "batch",
    "iter",
    "iteration",
    "minibatch",
    "value",
    "values",
    "per",
    "list",
    "squared",
    "function",
    "info",
    "sum",
    "of",
    "binary",
    "multi",
    "lm",
    "s",
];
/// Words that make it something other than a curve of losses.
const NOT_A_CURVE: Words = &[
    "min",
    "max",
    "best",
    "lowest",
    "std",
    "scale",
    "scaler",
    "weight",
    "coef",
    "improved",
    "improve",
    "from",
    "to",
    "norm",
    "time",
    "timestamp",
    "scaling",
];
const BY_BATCH: Words = &["step", "batch", "minibatch", "iter"];
const SCORES: Words = &["acc", "accuracy", "auc", "f1", "precision", "recall", "iou", "dice", "reward"];
/// Words of a learning rate's name, which may tell the optimiser or the group of parameters.
const RATES: Words = &[
    "lr",
    "learning",
    "rate",
    "base",
    "initial",
    "current",
    "pg",
    "x",
    "group",
    "",
    "optimizer",
    "optim",
    "sgd",
    "adam",
    "w",
    "adamw",
];
const BOOKKEEPING: Words = &["time", "timestamp", "runtime", "wall", "relative", "lr", "rate", "index", "unnamed"];
/// Counters, the finest first.
const COUNTERS: [Words; 3] = [
    &["step", "steps", "iter", "iters", "iteration", "iterations", "it", "itr"],
    &["batch", "update"],
    &["epoch", "epochs", "ep", "round"],
];

fn is_among(word: &str, list: Words) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The words of `train/Loss_epoch` or `trainLoss`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(if letter.is_alphanumeric() { letter } else { ' ' }.to_lowercase());
        previous = letter;
    }
    let spelled_out = match spaced.as_str() {
        "trl" => "train loss",
        "tel" => "val loss",
        other => other,
    };
    spelled_out.split_whitespace().map(String::from).collect()
}

/// The name without the run that Weights & Biases puts in front: `run-7 - train/loss`.
pub fn metric(name: &str) -> &str {
    name.rsplit_once(" - ").map_or(name, |(_, metric)| metric)
}

fn has_any(name: &str, lists: &[Words]) -> bool {
    words(metric(name)).iter().any(|word| lists.iter().any(|list| is_among(word, list)))
}

/// How far a name is from "the training loss". The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub is_held_out: bool,
    is_other_measure: bool,
    /// It has a word that we do not know, so it may be one term of the loss, or one network's of two.
    pub is_qualified: bool,
}

impl Distance {
    pub fn is_training_loss(self) -> bool {
        !self.is_held_out && !self.is_other_measure && !self.is_qualified
    }
}

/// None if the name is not a loss's.
pub fn distance_from_loss(name: &str) -> Option<Distance> {
    let words = words(metric(name));
    let is_loss = |word: &String| {
        is_among(word, LOSSES) || word.ends_with("loss") || word.trim_end_matches(char::is_numeric) == "loss"
    };
    let has = |list: Words| words.iter().any(|word| is_among(word, list));
    let names_loss = words.iter().any(is_loss);
    let is_known =
        |word: &String| [LOSSES, ERRORS, HELD_OUT, TRAINING, NEUTRAL].iter().any(|list| is_among(word, list));
    // Boosting libraries number their sets, as in `validation_0-rmse`.
    let is_held_out = has(HELD_OUT);
    let is_known = |word: &String| is_known(word) || (is_held_out && word.parse::<u8>().is_ok());
    // `obj` alone is the objective, but `obj_loss` is the term for objectness.
    let is_known = |word: &String| is_known(word) && !(names_loss && word == "obj");
    let is_curve = (names_loss || has(ERRORS)) && !has(NOT_A_CURVE);
    is_curve.then(|| Distance { is_held_out, is_other_measure: !names_loss, is_qualified: !words.iter().all(is_known) })
}

/// Among equally good names: the whole loss before an unmarked one, and an epoch's mean before a noisy batch's.
pub fn preference(name: &str) -> (bool, bool, bool) {
    (!has_any(name, &[&["total", "overall"]]), !has_any(name, &[TRAINING]), has_any(name, &[BY_BATCH]))
}

/// For a counter of steps, its coarseness from 0.
pub fn counter_rank(name: &str) -> Option<usize> {
    let last = words(name).pop()?;
    let rank = COUNTERS.iter().position(|list| is_among(&last, list))?;
    let others: Words = &["per", "max", "num", "best", "ms", "us", "s", "sec", "warmup"];
    (distance_from_loss(name).is_none() && !has_any(name, &[SCORES, BOOKKEEPING, others])).then_some(rank)
}

/// Whether a counter is one that starts again in every epoch.
pub fn counts_batches(name: &str) -> bool {
    has_any(name, &[&["batch"]])
}

/// Whether it is a time, which belongs to its row and not to one series.
pub fn is_time(name: &str) -> bool {
    has_any(name, &[&["time", "timestamp"]])
}

/// What is read beside the training loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Companion {
    Validation,
    Accuracy,
    Rate,
    GradientNorm,
    Error,
}

impl Companion {
    /// Whether a series could be one of any kind.
    pub fn is_any(name: &str) -> bool {
        [Self::Accuracy, Self::Rate, Self::GradientNorm].iter().any(|kind| kind.distance(name, name).is_some())
    }

    /// None if `name` is not of this kind, or is of another run than `loss`. The least is the best.
    pub fn distance(self, name: &str, loss: &str) -> Option<[bool; 4]> {
        let run = |name: &str| name.rsplit_once(" - ").map(|(run, _)| run.to_owned());
        if run(name).is_some() && run(name) != run(loss) {
            return None;
        }
        let words = words(metric(name));
        let has = |list: Words| words.iter().any(|word| is_among(word, list));
        let only = |list: Words| stem(name).iter().all(|word| is_among(word.trim_end_matches(char::is_numeric), list));
        let is_by_batch = has(BY_BATCH);
        match self {
            Self::Validation if !has(HELD_OUT) => None,
            Self::Error if !has(ERRORS) => None,
            Self::Validation => {
                let own = distance_from_loss(name).filter(|distance| distance.is_held_out)?;
                let judged = distance_from_loss(loss);
                let is_same_measure = stem(name) == stem(loss);
                let fits = match judged {
                    Some(_) if is_first_of_sets(loss) => name == loss.replace("validation_0", "validation_1"),
                    Some(judged) => !judged.is_held_out && (is_same_measure || !judged.is_qualified),
                    None => false,
                };
                let is_test = has(&["test", "testing"]);
                fits.then_some([!is_same_measure, own.is_other_measure || own.is_qualified, is_test, is_by_batch])
            }
            Self::Accuracy => (has(&["acc", "accuracy", "top1"])
                && only(&["acc", "accuracy", "top", "categorical", "sparse"])
                && !has(&["top5", "acc5"]))
            .then(|| [!has(HELD_OUT), is_by_batch, false, false]),
            Self::Rate => ((has(&["lr", "lr0", "lr1", "lr2"]) || (has(&["learning"]) && has(&["rate"])))
                && only(RATES))
            .then(|| [has(&["base", "initial"]), false, false, false]),
            Self::GradientNorm => (has(&["norm", "gnorm", "gradnorm"])
                && only(&["norm", "gnorm", "gradnorm", "grad", "gradient", "global", "l", ""]))
            .then_some([false; 4]),
            Self::Error => distance_from_loss(name)
                .filter(|distance| distance.is_other_measure && !distance.is_qualified)
                .map(|distance| [distance.is_held_out, false, false, false]),
        }
    }
}

/// XGBoost's scikit-learn wrapper numbers the sets that it is given, and people give the training set first.
pub fn is_first_of_sets(name: &str) -> bool {
    name.starts_with("validation_0-")
}

/// The words that say what is measured, without those that say on which data or how often.
fn stem(name: &str) -> Vec<String> {
    let mut words = words(metric(name));
    words.retain(|word| ![HELD_OUT, TRAINING, NEUTRAL].iter().any(|list| is_among(word, list)));
    words
}

/// Whether a series with no loss in its name could still be one, as TensorBoard's `Value` is.
pub fn could_be_loss(name: &str) -> bool {
    counter_rank(name).is_none() && !has_any(name, &[SCORES, BOOKKEEPING, NOT_A_CURVE])
}

pub fn is_counter_word(word: &str) -> bool {
    COUNTERS.iter().any(|list| is_among(word, list))
}

pub fn is_loss_word(word: &str) -> bool {
    is_among(word, LOSSES) || is_among(word, ERRORS)
}

pub fn is_score_word(word: &str) -> bool {
    is_among(word, SCORES)
}

pub fn is_held_out_word(word: &str) -> bool {
    is_among(word, HELD_OUT)
}

/// `train`, `val` and the like.
pub fn is_phase_word(word: &str) -> bool {
    is_among(word, HELD_OUT) || is_among(word, TRAINING)
}

/// A column that says which series each row belongs to.
pub fn splits_rows(name: &str) -> bool {
    is_among(name, &["phase", "split", "mode", "stage", "set", "subset", "metric", "tag", "key", "name", "run", "type"])
}

/// Whether `typed` means this name, in any letter case and with any punctuation.
pub fn is_same(name: &str, typed: &str) -> bool {
    words(name) == words(typed)
}

/// Whether `typed` is the name without its run, or without the JSON objects around it.
pub fn is_short_for(name: &str, typed: &str) -> bool {
    is_same(metric(name), typed) || name.rsplit_once('.').is_some_and(|(_, key)| is_same(key, typed))
}
