//! A loss of your own gets sweeps, verdicts and bounds. `cargo run --example own_loss --no-default-features`

use stepsize::{Objective, Problem};

/// Poisson regression through the origin: the mean of exp(wx) − y·wx.
struct Poisson {
    rows: Vec<(f64, f64)>,
}

impl Objective for Poisson {
    fn names(&self) -> Vec<String> {
        vec!["w".into()]
    }

    fn value_and_gradient(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
        let (w, count) = (point[0], self.rows.len() as f64);
        gradient[0] = self.rows.iter().map(|(x, y)| ((w * x).exp() - y) * x).sum::<f64>() / count;
        self.rows.iter().map(|(x, y)| (w * x).exp() - y * w * x).sum::<f64>() / count
    }
}

fn main() -> stepsize::Result<()> {
    let problem = Problem::new(Poisson { rows: vec![(1.0, 2.0), (2.0, 3.0), (3.0, 7.0)] }).start([0.0]);

    println!("{}", problem.stability_bound()?.summary);
    for run in problem.sweep([0.001, 0.01, 0.03, 0.1, 1.0])?.runs {
        println!("{}: {:?}", run.learning_rate, run.behavior);
    }
    println!("{}", problem.classify(0.1)?.verdict.advice);
    Ok(())
}
