//! An optimiser of your own, raced against two that are built in.
//! `cargo run --example own_optimizer --no-default-features`

use stepsize::{Entry, Formula, Method, Problem, Rule, Scalar, Setting, Update};

/// Quasi-hyperbolic momentum: a step along a mix of the gradient and its running average.
struct Qhm;

impl Rule for Qhm {
    const NAME: &str = "qhm";
    const SETTINGS: &[Setting] = &[
        Setting::share("beta", "The share of the average that is kept at each step.", [0.99; 4]),
        Setting::amount("nu", "The share of the step that follows the average.", [0.9; 4]),
    ];
    const MEMORY: usize = 1;

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        update.each(|Entry { w, g, rate }, [beta, nu], [average]| {
            let average = beta.clone() * average + (T::one() - beta) * g.clone();
            (w - rate * (nu.clone() * average.clone() + (T::one() - nu) * g), [average])
        })
    }
}

fn main() -> stepsize::Result<()> {
    let problem = Problem::new("x^2 + 100y^2".parse::<Formula>()?).steps(300);

    let race = problem.compare([Method::Gd, Method::Adam, Method::of::<Qhm>()])?;
    println!("From best to worst: {}", race.ranking.join(", "));
    println!("{}", problem.optimizer(Method::of::<Qhm>()).stability_bound()?.summary);
    Ok(())
}
