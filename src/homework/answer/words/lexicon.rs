//! The words that are understood, by what they mean.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::claim::{Amount, Axis, Claim, Relation, Remedy, Trend};
use crate::analysis::{Behavior, Case};

/// What a clause may be about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noun {
    /// A pronoun.
    It,
    Run,
    /// The parameters' own values.
    Point,
    Loss,
    /// From the minimum, and so also the size of a swing.
    Distance,
    Size,
    Step,
    Gradient,
    Rate,
    CriticalRate,
    Curvature,
    Multiplier,
    MultiplierSize,
}

/// The meaning of a word, an idiom, a sign or a piece of mathematics.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Filler,
    Pause,
    Because,
    So,
    Then,
    /// As `Then`, within a clause.
    Later,
    Or,
    Doubt,
    Yes,
    No,
    Not,
    Nothing,
    Noun(Noun),
    /// A parameter, perhaps with a step.
    Name(String),
    Axis(Axis),
    Value(Amount),
    Compare(Relation),
    /// A claim by itself.
    Says(Claim),
    /// A change that can be seen in a run, or made to its rate.
    Trend(Trend),
    /// One that is only ever seen.
    Drift(Trend),
    /// "Smaller steps", which as advice is about the rate. "Fewer steps" and "reduce the steps" are not.
    Steps(Trend),
    /// Doubling, or halving.
    Scale(f64),
    /// The number of the step.
    Time,
    Sign(Relation),
    More,
    Less,
    Than,
    Large,
    Small,
    Too,
    Very,
    Enough,
    Barely,
    Many,
    Few,
    Each,
    About,
    Move,
    Reach,
    Stay,
    Stop,
    Keep,
    Change,
    Toward,
    Away,
    Between,
    From,
    By,
    Start,
    Already,
    AtOnce,
    Minimum,
    Side,
    Opposite,
}

/// Entries are parted by `|`, and stand in their plain forms: `overshoots` and `overshooting` are found as `overshoot`.
#[rustfmt::skip]
fn entries() -> Vec<(Term, &'static str)> {
    use Term::*;
    use self::{Claim as C, Noun as N, Trend as T};
    vec![
        (Filler, "a|an|the|is|are|was|were|be|been|being|am|will|would|shall|should|must|can|do|does|did|has|have|had|to|at|on|onto|in|into|\
            of|for|as|its|their|this|that|these|those|our|my|i|we|you|us|me|just|only|simply|really|quite|rather|fairly|pretty|relatively|\
            somewhat|slight|slightly|bit|a little|a bit|still|also|again|always|ever|even|exactly|precisely|actually|basically|essentially|\
            clearly|definitely|indeed|probably|completely|totally|entirely|at all|all|any|some|here|now|time|times|each time|\
            every time|over time|with time|case|behavior|behaviour|answer|think|see|show|mean|need|needed|necessary|require|want|take|took|\
            taken|make|made|give|use|try|choose|pick|set|turn|put|let|get|got|become|became|end|result|lead|cause|exhibit|like|such as|e g|eg|\
            i e|ie|say|for example|not only|itself|back|off|out|along|through|during|throughout|next|previous|last|\
            successive|consecutive|subsequent|current|currently|given|new|true value|global|local|overall|pace|speed|manner|fashion|way|pattern|\
            regime|amount|number|exponential|geometric|geometrically|linear|wild|continue|continuously|continually|constantly|consistently|\
            repeatedly|over and over|again and again|at first|initially|first|please|both|direction|dimension|axis|coordinate|help|\
            allow|ensure|guarantee|able|manage|succeed|successfully|safely|reliably|properly|training|learning|within|alone|order|\
            either|instead|something|somewhere|anyway|regardless|nevertheless|nonetheless|so far|previous one|last one|one before|the next one|\
            right to|right on|right onto|right at|right into|right back|bowl|valley|parabola|curve|surface|hill|landscape|quadratic|convex|\
            remaining|cover|carry on|go on|goes on|going on|for a bit|sort of|kind of|obviously|certainly|surely|mostly|generally|\
            effectively|strictly|purely|merely|what|how|who|observe|notice|note|look|seem|appear|call|known|type|kind|example|\
            occur|produce|behave|act|follow|apply|compute|calculate|perform|present|there is|there are|there will be|reason|\
            thanks to|recommend|suggest|had better|ought|go for|go with|opt|select|tenfold|fold|\
            one by one|in turn|in total|in fact|in theory|in practice|expected|desired|actual|exact|whole|entire|own"),
        (Pause, "and|but|though|although|yet|however|while|whilst|whereas|with|which|plus|despite|before|when|whenever|by the time"),
        (Because, "because|since|due to|owing to|otherwise|or else|given that|as a result of|cos|coz|bc"),
        (So, "so|so that|therefore|thus|hence|in order to|meaning|implies|imply"),
        (Then, "then|until|till|where|after which|once|from then on"),
        (Later, "there|after|afterward|after that|thereafter|anymore|any more|eventually|finally|ultimately|later|in the end|in the long run|\
            asymptotically|in the limit"),
        (Or, "or|nor"),
        (Doubt, "maybe|might|may|could|perhaps|possibly|depend|unsure|know|sure|if|unless|whether|idk|guess|sometimes|almost|nearly"),
        (Yes, "yes|yeah|yep|yup|true|correct|of course"),
        (No, "no|nope|nah|false"),
        (Not, "not|never|without|non|fail|cannot|unable|instead of|rather than|avoid|prevent|no longer|no need|lack|to ever"),
        (Nothing, "nothing|none|neither"),
        (Noun(N::It), "it|they|them|things"),
        (Noun(N::Run), "run|gradient descent|descent|gd|sgd|algorithm|method|optimizer|optimiser|optimization|optimisation|model|process|\
            sequence|series|trajectory|path|iterate|system"),
        (Noun(N::Point), "value|point|position|place|spot|estimate"),
        (Name("w".into()), "weight|parameter|theta|θ"),
        (Time, "t|k|n"),
        (Noun(N::Loss), "loss|cost|f|j|function|objective|loss function|cost function|function value|loss value"),
        (Noun(N::Distance), "distance|distance away|error|gap|amplitude|deviation|difference|offset|far away"),
        (Noun(N::Size), "size|magnitude|absolute value|modulus|abs|length"),
        (Noun(N::Step), "step|update|iteration|epoch|iter|stride|shot"),
        (Noun(N::Gradient), "gradient|slope|derivative|grad"),
        (Noun(N::Rate), "rate|learning rate|lr|eta|η|alpha|α|step size|stepsize|learningrate|step length"),
        (Noun(N::CriticalRate), "critical rate|critical learning rate|critical value|critical step size|threshold|stability limit|\
            stability bound|stability threshold|stability boundary|upper bound|upper limit|bound"),
        (Noun(N::Curvature), "curvature|lambda|λ|l|second derivative"),
        (Noun(N::Multiplier), "multiplier|r|ratio|factor|contraction factor"),
        (Axis(self::Axis::Steep), "steep|steeper|steepest|stiff|narrow|sharp|high curvature|across the valley"),
        (Axis(self::Axis::Flat), "flat direction|flat axis|flat one|flatter|flattest|shallow|shallower|gentle direction|low curvature|along the valley"),
        (Axis(self::Axis::Some), "one direction|one axis|one dimension|one coordinate|other direction|other axis|other dimension|\
            other coordinate|in the other|along the other"),
        (Compare(Relation::Below), "below|under|beneath"),
        (Compare(Relation::Above), "above|exceed"),
        (Compare(Relation::AtMost), "at most"),
        (Compare(Relation::AtLeast), "at least"),
        (Compare(Relation::Equal), "equal to|equals"),
        (Sign(Relation::Below), "negative"),
        (Sign(Relation::Above), "positive"),
        (Says(C::Is(Behavior::SweetSpot)), "sweet spot|sweetspot"),
        (Says(C::Is(Behavior::Edge)), "edge|edge of stability|marginal|marginally stable|neutrally stable|borderline|boundary|critical|knife edge"),
        (Says(C::Is(Behavior::Unbounded)), "no minimum|unbounded below"),
        (Says(C::Is(Behavior::Irregular)), "irregular|chaos|chaotic|chaotically|erratic|erratically"),
        (Says(C::Undefined), "undefined|nan|not a number"),
        (Says(C::Case(Case::H)), "ill condition|ill conditioned|badly conditioned|poorly conditioned|two curvature"),
        (Says(C::Arrives(1.0)), "onestep|one go|one jump|one move|single jump|single move|one leap"),
        (Says(C::Converges), "converge|convergence|convergent|settle|settle down|stable|stabilise|stabilize|stability|home in|close in|\
            hone in|spiral in|inward|come to rest|zero in|level off|work|rate of convergence|convergence rate|minimise|minimize|get there"),
        (Says(C::Diverges), "diverge|divergence|divergent|blow up|blew up|blowup|explode|explosion|unstable|instability|infinity|inf|∞|\
            plus or minus infinity|infinite|overflow|run away|runaway|shoot off|fly off|flies off|fly away|flies away|out of the bowl|spin out|out of control|\
            uncontrollably|spiral out|outward|escape"),
        (Says(C::Plummets), "negative infinity|minus infinity|minus inf"),
        (Says(C::Distance(T::Same)), "as far|as far away|equally far|equally far away|equidistant|mirror|reflect"),
        (Says(C::Unbounded), "unbounded|without bound|without limit|unboundedly"),
        (Says(C::Not(Box::new(C::Diverges))), "bounded|finite|safe"),
        (Says(C::Oscillates), "oscillate|oscillation|oscillatory|zigzag|zig zag|bounce|alternate|alternation|swing|flip|flip flop|ping pong|\
            seesaw|see saw|wobble|wiggle|vibrate|ring|rebound|criss cross|forward and backward|backward and forward|left to right|fluctuate|fluctuation|spiral|back and forth|to and fro|side to side|up and down|left and right|\
            above and below|over and under|positive and negative|plus and minus|one side to the other|one side to another|both side|\
            either side|each side|one side of the minimum to the other"),
        (Says(C::Overshoots), "overshoot|overshot|over shoot|overstep|overcorrect|past|pass|over|across|cross|beyond|skip|miss|too far"),
        (Says(C::Damped), "damped|dampened|underdamped"),
        (Says(C::Repeats), "cycle|cyclic|cyclical|periodic|periodically|repeat|loop|infinite loop|orbit|undamped|sustained|2 cycle|two cycle|\
            period 2|period two|period of 2|limit cycle|in circle"),
        (Says(C::Endless), "forever|for ever|indefinitely|endless|perpetual|infinitely|permanently|eternally|never end"),
        (Says(C::Monotone), "monotone|monotonic|monotonically|smooth|straight|direct"),
        (Says(C::OneSided), "one side|one sided|same side|same sign"),
        (Says(C::Steady), "steady|steadily"),
        (Says(C::ComesFrom(T::Up)), "from below|from the left"),
        (Says(C::ComesFrom(T::Down)), "from above|from the right"),
        (Says(C::Gradual), "incremental|progressive|gradual|step by step|little by little|bit by bit|gently|several|multiple"),
        (Says(C::Slow), "slow|slower|sluggish|creep|crept|crawl|inch|long|longer|age|a while|take forever|take for ever|inefficient|waste time|wasteful|tedious|lengthy|drag|snail|\
            undershoot|little progress"),
        (Says(C::Fast), "fast|faster|fastest|quick|quicker|rapid|swift|efficient|speed up|accelerate|speedy|speedily|soon|sooner|almost immediately|briskly"),
        (Says(C::Still), "stationary|static|motionless|frozen|degenerate|flat|stay put|stand still|stay where|remain where|in place|go nowhere"),
        (Says(C::Stuck), "stuck|trapped|stall|plateau|flat region|flat part|flat area|dead relu|caught|dead"),
        (Says(C::WellChosen), "good|fine|ok|okay|ideal|optimal|perfect|appropriate|suitable|reasonable|just right|about right|right|well chosen|\
            well tuned|great|best|decent|adequate|sensible|balanced|spot on|goldilocks|effective"),
        (Says(C::GoesWell), "well|healthy|nice|cleanly|normally"),
        (Says(C::TooLarge), "too much|too fast|aggressive|excessive"),
        (Says(C::Distance(T::Down)), "progress"),
        (Says(C::Loss(T::Down)), "improve|improvement|better|downhill|descend|learn"),
        (Says(C::Loss(T::Up)), "worse|worsen|uphill"),
        (Says(C::Advises(Remedy::Keep)), "leave|left|as is|as it is|stick with"),
        (Says(C::Advises(Remedy::ChangeMethod)), "schedule|scheduler|anneal|momentum|adam|rmsprop|adagrad|precondition|preconditioner|adaptive|\
            normalise|normalize|standardise|standardize|rescale|feature scaling|scale the feature|scale feature|rate decay|learning rate decay|\
            decay the rate|decay the learning rate|decay it|decay rate|decay learning rate|another optimizer|another optimiser|\
            different optimizer|different optimiser|another method|different method|change method|change the method|change the optimizer|\
            change the optimiser"),
        (Trend(T::Up), "increase|raise|larger|bigger|higher|greater|up|boost|bump up|enlarge|upward"),
        (Trend(T::Down), "decrease|reduce|reduction|lower|smaller|down|cut|shrink|shrank|shrunk|lessen|downward|shorter|divide"),
        (Trend(T::Same), "same|constant|unchanged|fixed|equal|identical|equally"),
        (Drift(T::Up), "grow|grew|grown|growth|rise|rose|climb|wider|widen|expand|amplify|build up|wilder"),
        (Drift(T::Down), "fall|fell|drop|decay|diminish|decline|die out|dying out|dying down|dying away|fade away|fade out|decay away|shrink away|die down|die away|fade|damp|dampen|contract|narrower|subside"),
        (Steps(T::Up), "larger step size|bigger step size|larger step|bigger step|longer step|larger update|bigger update"),
        (Steps(T::Down), "smaller step size|smaller step|shorter step|smaller update"),
        (Scale(2.0), "double"),
        (Scale(3.0), "triple"),
        (Scale(0.5), "halve|half"),
        (More, "more"),
        (Less, "less"),
        (Than, "than"),
        (Large, "large|big|high|huge|enormous|massive"),
        (Small, "small|low|tiny|little|minuscule|short|baby|conservative"),
        (Too, "too|overly"),
        (Very, "very|extremely|super|much|far|a lot|incredibly|painfully|significantly|substantially|considerably"),
        (Enough, "enough|sufficient"),
        (Barely, "barely|hardly|scarcely|almost no|almost not"),
        (Many, "many|lot of|a lot of|hundred of|thousand of|load of|numerous|large number of|huge number of"),
        (Few, "few|fewer|small number of|a couple of|handful"),
        (Each, "each|every|per"),
        (About, "about|around|approximately|roughly|approx|round"),
        (Move, "get to|got to|move|movement|motion|go|goes|went|gone|jump|leap|hop|head|travel|tend|come|came|shoot|fly|flies|drift|slide|walk|return|happen|\
            proceed|end up|bring"),
        (Reach, "reach|land|hit|find|found|arrive|attain|achieve|finish|terminate|done|complete"),
        (Stay, "stay|remain|sit|rest|stationary point|critical point|fixed point|equilibrium"),
        (Stop, "stop|halt"),
        (Keep, "keep|kept|maintain|retain|hold"),
        (Change, "change anything|change|switch|swap|reverse|alter|adjust|adjustment|modify|vary|touch"),
        (Toward, "right direction|right way|correct direction|toward|closer|close|near|nearer|approach"),
        (Away, "wrong direction|wrong way|away|further|farther|far from"),
        (Between, "between"),
        (From, "from"),
        (By, "by|multiply|multiplied|multiplies|scale|by a factor|factor of"),
        (Start, "start|begin|began|initial|initialise|initialize|starting point|starting value|initial point|initial value|initial guess"),
        (Already, "already"),
        (AtOnce, "immediate|instant|instantaneously|at once|right away|straight away|first step|first update|first iteration|first try|1st step"),
        (Minimum, "minimum|minima|min|optimum|minimiser|minimizer|solution|bottom|target|lowest point|optimal value|optimal point|\
            optimal solution|minimum point|minimum value|goal"),
        (Side, "side|sign"),
        (Opposite, "other|opposite"),
        (Value(Amount::number(0.0)), "zero|origin|vanish"),
        (Value(Amount::number(1.0)), "one|single"),
        (Value(Amount::number(2.0)), "two"),
        (Value(Amount::number(3.0)), "three"),
        (Value(Amount::number(4.0)), "four"),
        (Value(Amount::number(5.0)), "five"),
        (Value(Amount::number(10.0)), "ten"),
    ]
}

struct Lexicon {
    terms: HashMap<&'static str, Term>,
    /// Every word of every entry.
    words: HashSet<&'static str>,
    /// The words that some idiom starts with.
    openings: HashSet<&'static str>,
}

const LONGEST_IDIOM: usize = 8;

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let spread = |(term, all): (Term, &'static str)| all.split('|').map(move |entry| (entry, term.clone()));
    let terms: HashMap<_, _> = entries().into_iter().flat_map(spread).collect();
    Lexicon {
        words: terms.keys().flat_map(|entry| entry.split(' ')).collect(),
        openings: terms.keys().filter_map(|entry| Some(entry.split_once(' ')?.0)).collect(),
        terms,
    }
});

/// A word, and what it may be an inflection of.
fn stems(word: &str) -> impl Iterator<Item = String> {
    let endings =
        [("", ""), ("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", "e"), ("ing", ""), ("ly", ""), ("ingly", "e")];
    let plain = endings
        .into_iter()
        .filter_map(move |(ending, restored)| Some(word.strip_suffix(ending)?.to_string() + restored));
    let undoubled = ["ed", "ing"].into_iter().filter_map(move |ending| match word.strip_suffix(ending)?.as_bytes() {
        [stem @ .., last] if stem.last() == Some(last) => String::from_utf8(stem.to_vec()).ok(),
        _ => None,
    });
    plain.chain(undoubled).filter(move |stem| stem.len() > 1 || stem == word)
}

/// The one meaning of the long words that are a slip of the finger away.
fn respelled(word: &str) -> Option<&'static Term> {
    let is_near = |stem: &str, entry: &str| {
        entry.len() >= 6
            && stem.len().abs_diff(entry.len()) <= 1
            && stem.bytes().next() == entry.bytes().next()
            && strsim::osa_distance(stem, entry) == 1
    };
    let stems: Vec<String> = stems(word).filter(|_| word.len() >= 6).collect();
    let mut near = LEXICON.terms.iter().filter(|(entry, _)| stems.iter().any(|stem| is_near(stem, entry)));
    let (_, first) = near.next()?;
    near.all(|(_, other)| other == first).then_some(first)
}

/// The longest entry that `words` start with: how many of them it takes, and its meaning.
pub fn look_up(words: &[String]) -> Option<(usize, &'static Term)> {
    let mut beginnings = vec![String::new()];
    let mut longest = None;
    for (place, word) in words.iter().take(LONGEST_IDIOM).enumerate() {
        let known: Vec<String> = stems(word).filter(|stem| LEXICON.words.contains(stem.as_str())).take(2).collect();
        let entries: Vec<String> =
            beginnings.iter().flat_map(|before| known.iter().map(move |stem| format!("{before}{stem}"))).collect();
        longest = entries.iter().find_map(|entry| Some((place + 1, LEXICON.terms.get(entry.as_str())?))).or(longest);
        let goes_on = |entry: &String| place > 0 || LEXICON.openings.contains(entry.as_str());
        beginnings = entries.into_iter().filter(goes_on).map(|entry| entry + " ").collect();
        if beginnings.is_empty() {
            break;
        }
    }
    longest.or_else(|| Some((1, respelled(words.first()?)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_has_two_meanings() {
        let count: usize = entries().iter().map(|(_, all)| all.split('|').count()).sum();
        assert_eq!(LEXICON.terms.len(), count);
    }
}
