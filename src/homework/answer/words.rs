//! Answers in words: what a run does, yes or no, and what to do about the rate.

use super::text::hedges;
use super::{Read, Unreadable};
use crate::analysis::{Behavior, Case};

/// What a run does, as far as words describe it.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub behavior: Behavior,
    pub case: Option<Case>,
    pub converges: bool,
    /// Where a closed form tells.
    pub is_slow: Option<bool>,
}

impl Seen {
    /// A run that is no more than its behaviour.
    pub fn typical(behavior: Behavior) -> Self {
        Self { behavior, case: behavior.case(), converges: !behavior.is_failure(), is_slow: None }
    }

    fn every_kind() -> impl Iterator<Item = Self> + Clone {
        use Behavior::*;
        let plain =
            [Stationary, Unbounded, Tiny, SweetSpot, OneStep, Overshoot, Edge, Divergent, Cycle, Irregular, Undefined];
        let stretched =
            |behavior| Self { case: Some(Case::H), is_slow: Some(behavior != Edge), ..Self::typical(behavior) };
        let brisk = Self { is_slow: Some(false), ..Self::typical(Overshoot) };
        plain.map(Self::typical).into_iter().chain([SweetSpot, Overshoot, Edge].map(stretched)).chain([brisk])
    }
}

/// Something that can be said of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trait {
    Is(Behavior),
    Letter(Case),
    Converges,
    Diverges,
    Oscillates,
    Repeats,
    Endless,
    Steady,
    Slow,
    Fast,
    TooLarge,
    AboutRight,
}

impl Trait {
    fn describes(self, seen: Seen) -> bool {
        use Behavior::*;
        let behavior = seen.behavior;
        match self {
            Self::Is(named) => named == behavior,
            Self::Letter(case) => seen.case == Some(case) || behavior.case() == Some(case),
            Self::Converges => seen.converges,
            Self::Diverges => matches!(behavior, Divergent | Unbounded),
            Self::Oscillates => matches!(behavior, Overshoot | Edge | Divergent | Cycle | Irregular),
            Self::Repeats => matches!(behavior, Edge | Cycle),
            Self::Endless => matches!(behavior, Edge | Cycle | Irregular),
            Self::Steady => matches!(behavior, Tiny | SweetSpot | OneStep),
            Self::Slow => behavior == Tiny || seen.is_slow == Some(true),
            Self::Fast => {
                seen.converges && seen.is_slow.map_or(matches!(behavior, SweetSpot | OneStep), |is_slow| !is_slow)
            }
            Self::TooLarge => matches!(behavior, Overshoot | Edge | Divergent | Cycle | Irregular | Undefined),
            Self::AboutRight => matches!(behavior, SweetSpot | OneStep),
        }
    }

    /// What it means beside words that it would contradict: "overshoots and diverges", "diverges slowly".
    fn loosely(self) -> Option<Self> {
        match self {
            Self::Is(Behavior::Overshoot) => Some(Self::Oscillates),
            Self::Slow | Self::Fast | Self::Endless | Self::Steady | Self::Is(Behavior::Undefined) => None,
            other => Some(other),
        }
    }
}

/// Phrases, parted by `|`. A word that ends in `*` is a stem.
const TRAITS: [(&str, Trait); 20] = [
    (
        "tiny|too small|too low|too slow*|very small|creep*|crawl*|barely mov*|hardly mov*|undershoot*",
        Trait::Is(Behavior::Tiny),
    ),
    ("sweet spot|sweetspot", Trait::Is(Behavior::SweetSpot)),
    ("one step|1 step|single step|onestep|one iteration|1 iteration|one update|one shot", Trait::Is(Behavior::OneStep)),
    ("overshoot*|overshot|over shoot*|damped|underdamped|decaying oscillat*", Trait::Is(Behavior::Overshoot)),
    ("edge of stability|edge|marginally stable|marginal*|borderline|boundary|critical", Trait::Is(Behavior::Edge)),
    (
        "far too large|far too high|far too big|way too large|way too high|way too big|much too large|much too high|much too big|overflow*",
        Trait::Is(Behavior::Divergent),
    ),
    (
        "stationary|stuck|not move|never moves|no movement|not change|no change|nothing happens|nothing moves|stays put|stays the same|stays where|stays at|zero gradient|gradient is zero|degenerate|flat loss",
        Trait::Is(Behavior::Stationary),
    ),
    ("unbounded|no minimum|falls forever|falls for ever", Trait::Is(Behavior::Unbounded)),
    ("irregular*|chaos|chaotic*|erratic*", Trait::Is(Behavior::Irregular)),
    ("undefined|nan", Trait::Is(Behavior::Undefined)),
    ("ill condition*|badly conditioned|poorly conditioned|two curvatures", Trait::Letter(Case::H)),
    ("converg*|settl*|stable|reach the minimum|reaches the minimum|approaches the minimum", Trait::Converges),
    ("diverg*|blow* up|blew up|explod*|explosion|unstable|infinity|grow*|without bound", Trait::Diverges),
    ("oscillat*|zigzag*|zig zag*|bounc*|alternat*|back and forth|side to side|swing*", Trait::Oscillates),
    ("cycl*|periodic*|repeat*|constant amplitude|two points|two values|undamped", Trait::Repeats),
    ("forever|for ever|indefinitely|endless*|perpetual*", Trait::Endless),
    ("monoton*|steady|steadily|smooth*", Trait::Steady),
    ("slow*|sluggish*", Trait::Slow),
    ("fast|quick*|rapid*", Trait::Fast),
    ("too large|too high|too big", Trait::TooLarge),
];
const ABOUT_RIGHT: (&str, Trait) = ("about right|just right|good|ideal|optimal|well chosen", Trait::AboutRight);
const NEGATIONS: [&str; 9] = ["not", "no", "never", "without", "neither", "nor", "non", "fails", "cannot"];
const DOUBTS: [&str; 8] = ["maybe", "might", "perhaps", "depends", "unsure", "know", "sure", "if"];

fn words(text: &str) -> Vec<String> {
    let text = text
        .to_lowercase()
        .replace("n't", " not")
        .replace("doesnt", "does not")
        .replace("wont", "will not")
        .replace("dont", "do not");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The longest of the phrases that `words` starts with: its length and its meaning.
fn phrase<'a, T: Copy + 'a>(
    words: &[String],
    phrases: impl IntoIterator<Item = &'a (&'a str, T)>,
) -> Option<(usize, T)> {
    let length = |phrase: &str| {
        let mut count = 0;
        for part in phrase.split(' ') {
            let word = words.get(count)?;
            part.strip_suffix('*').map_or(word == part, |stem| word.starts_with(stem)).then_some(())?;
            count += 1;
        }
        Some(count)
    };
    // No stem is shorter than this opening, so most lists need not be cut into phrases.
    let opening = words.first().map(|word| word.get(..3).unwrap_or(word))?;
    let found = phrases.into_iter().filter(|(all, _)| all.contains(opening)).flat_map(|(all, meaning)| {
        all.split('|').filter(|phrase| phrase.starts_with(opening)).filter_map(length).map(|length| (length, *meaning))
    });
    found.max_by_key(|(length, _)| *length)
}

/// Each phrase in `words`, and whether it is affirmed.
fn meanings<'a, T: Copy + 'a>(
    mut words: &[String],
    phrases: impl IntoIterator<Item = &'a (&'a str, T)> + Clone,
) -> Vec<(T, bool)> {
    let (mut found, mut is_affirmed) = (Vec::new(), true);
    while let Some(word) = words.first() {
        let meaning = phrase(words, phrases.clone());
        match meaning {
            Some((_, meaning)) => found.push((meaning, std::mem::replace(&mut is_affirmed, true))),
            None if NEGATIONS.contains(&word.as_str()) => is_affirmed = false,
            None if matches!(word.as_str(), "but" | "and" | "because" | "so" | "it") => is_affirmed = true,
            None => {}
        }
        words = &words[meaning.map_or(1, |(length, _)| length)..];
    }
    found
}

fn sure_words(text: &str) -> Read<Vec<String>> {
    let words = words(text);
    let is_unsure = hedges(text) || words.iter().any(|word| DOUBTS.contains(&word.as_str()));
    if is_unsure { Err(Unreadable::SeveralAnswers) } else { Ok(words) }
}

/// The case letters: one that is the whole answer or follows "case", and capitals that stand alone.
fn letters(text: &str) -> Vec<Case> {
    const CASES: [Case; 8] = [Case::A, Case::B, Case::C, Case::D, Case::E, Case::F, Case::G, Case::H];
    let tokens: Vec<&str> = text.split([' ', ',', '/', ';']).filter(|token| !token.is_empty()).collect();
    let letter = |(place, token): (usize, &&str)| {
        let [letter] = *token.trim_matches(['(', ')', '[', ']', '.', ':', '\'', '-']).as_bytes() else { return None };
        let is_announced = tokens.len() == 1 || (place > 0 && tokens[place - 1].eq_ignore_ascii_case("case"));
        // "A slow crawl" names no case.
        let next = tokens.get(place + 1).filter(|_| token.len() == 1);
        let is_article =
            letter == b'A' && next.is_some_and(|next| next.len() > 1 && next.starts_with(char::is_alphabetic));
        let is_marked = (letter.is_ascii_uppercase() && !is_article) || (place == 0 && token.len() > 1);
        CASES
            .get(usize::from(letter.to_ascii_uppercase().checked_sub(b'A')?))
            .copied()
            .filter(|_| is_announced || is_marked)
    };
    tokens.iter().enumerate().filter_map(letter).collect()
}

/// All that an answer says of a run.
#[derive(Clone, Debug)]
pub struct Claim(Vec<(Trait, bool)>);

impl Claim {
    fn of(traits: Vec<(Trait, bool)>) -> Read<Self> {
        // "Not tiny" is true of nearly every run.
        if !traits.iter().any(|(said, is_affirmed)| *is_affirmed || *said == Trait::Converges) {
            return Err(Unreadable::Garbled);
        }
        let loose =
            Self(traits.iter().filter_map(|(said, is_affirmed)| Some((said.loosely()?, *is_affirmed))).collect());
        let is_possible = |claim: &Self| !claim.0.is_empty() && Seen::every_kind().any(|seen| claim.describes(seen));
        let has_failed = traits.contains(&(Trait::Diverges, true)) || traits.contains(&(Trait::Converges, false));
        [Some(Self(traits)), has_failed.then_some(loose)]
            .into_iter()
            .flatten()
            .find(is_possible)
            .ok_or(Unreadable::SeveralAnswers)
    }

    fn traits(words: &[String]) -> Vec<(Trait, bool)> {
        meanings(words, TRAITS.iter().chain([&ABOUT_RIGHT]))
    }

    pub fn read(text: &str) -> Read<Self> {
        let (words, letters) = (sure_words(text)?, letters(text));
        if !letters.is_empty() && words.first().is_some_and(|word| NEGATIONS.contains(&word.as_str())) {
            return Err(Unreadable::Garbled);
        }
        Self::of(letters.into_iter().map(|case| (Trait::Letter(case), true)).chain(Self::traits(&words)).collect())
    }

    pub fn describes(&self, seen: Seen) -> bool {
        self.0.iter().all(|(said, is_affirmed)| said.describes(seen) == *is_affirmed)
    }
}

pub fn yes_or_no(text: &str) -> Read<bool> {
    let words = sure_words(text)?;
    let plain = |word: &String| match word.as_str() {
        "yes" | "y" | "true" | "yeah" | "yep" => Some(true),
        "no" | "n" | "false" | "nope" | "never" => Some(false),
        _ => None,
    };
    let Some(said) = words.first().and_then(plain) else {
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["t"] | ["it", "does" | "will"] => return Ok(true),
            ["f"] | ["it", "does" | "will", "not"] => return Ok(false),
            _ => {}
        }
        let claim = Claim::of(Claim::traits(&words))?;
        let mut outcomes = Seen::every_kind().filter(|seen| claim.describes(*seen)).map(|seen| seen.converges);
        return outcomes.next().filter(|first| outcomes.all(|other| other == *first)).ok_or(Unreadable::Garbled);
    };
    // In "no convergence" the first word is no answer of its own.
    let reason = if words.len() == 2 && !text.contains([',', '.', ';', ':']) { &words[..] } else { &words[1..] };
    let denies = |(meaning, is_affirmed): (Trait, bool)| match meaning {
        Trait::Converges => is_affirmed != said && said || (is_affirmed && !said && reason.len() <= 2),
        Trait::Diverges => is_affirmed && said,
        _ => false,
    };
    let is_torn = words.get(1).and_then(plain) == Some(!said) && words.len() == 2;
    if is_torn || Claim::traits(reason).into_iter().any(denies) { Err(Unreadable::SeveralAnswers) } else { Ok(said) }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Raise,
    Lower,
    Keep,
}

const REMEDIES: [(&str, Remedy); 3] = [
    ("rais*|increas*|larger|bigger|higher|greater|up|boost*|doubl*|too small|too low|too slow", Remedy::Raise),
    ("lower*|decreas*|reduc*|smaller|down|halv*|shrink*|too large|too high|too big", Remedy::Lower),
    (
        "keep*|leave|same|unchanged|fine|nothing|none|no change|not change|as is|just right|about right|maintain*",
        Remedy::Keep,
    ),
];
/// Other things that a student may want more or less of.
const OTHER_THINGS: [&str; 11] = [
    "number",
    "iterations",
    "epochs",
    "batch",
    "momentum",
    "beta",
    "data",
    "regularization",
    "regularisation",
    "tolerance",
    "loss",
];

impl Remedy {
    pub fn name(self) -> &'static str {
        match self {
            Self::Raise => "raise_rate",
            Self::Lower => "lower_rate",
            Self::Keep => "keep",
        }
    }

    /// The first clause that says what to do; the rest is its reason.
    pub fn read(text: &str) -> Read<Self> {
        let words = sure_words(text)?;
        let clauses =
            words.split(|word| matches!(word.as_str(), "so" | "because" | "since" | "to" | "until" | "otherwise"));
        let mut said =
            clauses.map(|clause| (clause, meanings(clause, &REMEDIES))).filter(|(_, found)| !found.is_empty());
        let (_, found) = said
            .find(|(clause, _)| !clause.iter().any(|word| OTHER_THINGS.contains(&word.as_str())))
            .ok_or(Unreadable::Garbled)?;
        let has = |remedy| found.contains(&(remedy, true));
        match (has(Self::Raise), has(Self::Lower), has(Self::Keep)) {
            (true, false, false) => Ok(Self::Raise),
            (false, true, false) => Ok(Self::Lower),
            (false, false, true) => Ok(Self::Keep),
            (false, false, false) => Err(Unreadable::Garbled),
            _ => Err(Unreadable::SeveralAnswers),
        }
    }
}
