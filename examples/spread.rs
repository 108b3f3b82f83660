//! Prices the option to swap one asset for another, correlated one, beside Margrabe's formula.

mod support;

use gaussfill::{Generator, MultivariateNormal};
use support::{Estimate, phi};

const SPOTS: [f64; 2] = [110.0, 100.0];
/// Over the year that the option runs.
const VOLATILITIES: [f64; 2] = [0.3, 0.2];
const PATHS: usize = 1_000_000;

fn margrabe(correlation: f64) -> f64 {
    let [a, b] = VOLATILITIES;
    let volatility = (a * a + b * b - 2.0 * correlation * a * b).sqrt();
    let d = (SPOTS[0] / SPOTS[1]).ln() / volatility + volatility / 2.0;
    SPOTS[0] * phi(d) - SPOTS[1] * phi(d - volatility)
}

/// Every correlation gets the same seed, so the differences between prices have little noise.
fn simulate(correlation: f64) -> Result<Estimate, gaussfill::Error> {
    let [a, b] = VOLATILITIES;
    let covariance = [[a * a, correlation * a * b], [correlation * a * b, b * b]];
    let returns =
        MultivariateNormal::new(&[-a * a / 2.0, -b * b / 2.0], covariance.as_flattened())?;

    let mut paths = vec![[0.0; 2]; PATHS];
    Generator::new(1).fill_rows(&returns, paths.as_flattened_mut());
    Ok(Estimate::of(paths.iter().map(|[x, y]| (SPOTS[0] * x.exp() - SPOTS[1] * y.exp()).max(0.0))))
}

const CORRELATIONS: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];

fn main() -> Result<(), gaussfill::Error> {
    println!("correlation  simulated       Margrabe");
    for correlation in CORRELATIONS {
        let price = simulate(correlation)?;
        println!(
            "{correlation:>11}  {:.3} ± {:.3}  {:.3}",
            price.mean(),
            price.standard_error(),
            margrabe(correlation)
        );
    }
    Ok(())
}

#[test]
fn the_price_is_margrabes() {
    for correlation in CORRELATIONS {
        assert!(simulate(correlation).unwrap().confirms(margrabe(correlation)), "{correlation}");
    }
}
