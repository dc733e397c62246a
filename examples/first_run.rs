//! A run, a verdict and a bound. `cargo run --example first_run --no-default-features`

use stepsize::{Formula, Method, Problem, Rate, Scalar};

fn main() -> stepsize::Result<()> {
    let problem = Problem::new("(w - 3)^2".parse::<Formula>()?).start([1.0]);

    let run = problem.run(0.7, 5)?;
    println!("w goes {:.4?}", run.series.parameter("w").unwrap_or_default());

    for rate in ["0.01", "1/2", "1", "1.5"] {
        let verdict = problem.classify(rate.parse::<Rate>()?)?.verdict;
        println!("{rate}: {} {}", verdict.summary, verdict.advice);
    }

    let bound = problem.optimizer(Method::Momentum).stability_bound()?;
    println!("With momentum, rates below {:?} converge.", bound.critical_rate.map(|rate| rate.value()));
    Ok(())
}
