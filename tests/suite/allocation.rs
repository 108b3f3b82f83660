//! No serial fill or draw allocates, and none takes much of the stack.

use gaussfill::{
    Bernoulli, Categorical, Dirichlet, Error, Generator, Integers, Multinomial, MultivariateNormal,
    Poisson, transform,
};
use testkit::{Family, METHODS, Values, Verb};

use crate::allocator::allocations;
use crate::{chance, parameters};

#[test]
fn normals_and_transforms() {
    let correlated = MultivariateNormal::new(&[0.0, 0.0], &[1.0, 0.5, 0.5, 1.0]).unwrap();
    let mut values = Vec::new();
    assert_eq!(allocations(|| values.resize(50_000, 0.5_f64)), 1);

    let count = allocations(|| {
        transform::inverse_cdf(&mut values).unwrap();
        [transform::exp, transform::ln, transform::normal_cdf].iter().for_each(|f| f(&mut values));
        gaussfill::fill_normal(&mut values);
        for method in METHODS {
            let mut rng = Generator::new(1).with_method(method).substream(2);
            rng.skip(1001);
            rng.fill_normal(&mut values);
            rng.fill_rows(&correlated, &mut values);
            rng.fill_normal_at(1, &[1, 2], &mut values);
            rng.fill_normal_at(1, &[3; 100], &mut values[..300]);
            Generator::restore(&rng.checkpoint()).unwrap();
        }
    });
    assert_eq!(count, 0);
}

#[test]
fn every_distribution() {
    const LEN: usize = 5000;
    for family in Family::all() {
        let rows = parameters::mixed(family, LEN, &mut chance());
        let (columns, mut out) = (family.columns(&rows), Values::zeros(family.sample_type, LEN));
        let (fixed, each) = ((family.new)(&parameters::known(family)[0]), (family.each)(&columns));
        let (fixed, each, rng) = (fixed.unwrap(), each.unwrap(), &mut Generator::new(1));
        let count = allocations(|| {
            for verb in [Verb::Fill, Verb::Draw, Verb::FillEach, Verb::Add] {
                fixed.write(rng, verb, &mut out, 0..LEN);
            }
            each.write(rng, Verb::Fill, &mut out, 0..LEN);
        });
        assert_eq!(count, 0, "{family}");
        // The one is the test kit's box.
        assert_eq!(allocations(|| drop((family.each)(&columns))), 1, "{family}");
    }
}

#[test]
fn integers_choices_and_rows() -> Result<(), Error> {
    const LEN: usize = 6000;
    let (weights, rng) = (vec![0.5; 3 * LEN], &mut Generator::new(1));
    let (categorical, dirichlet) = (Categorical::new(&weights)?, Dirichlet::new(&weights[..3])?);
    let multinomial = Multinomial::new(1000, &weights[..3])?.cast()?;
    let (mut indices, mut coins, mut shares) = (vec![0; LEN], vec![false; LEN], vec![0.0; LEN]);
    let highs = vec![usize::MAX / 4 * 3; LEN];
    let count = allocations(|| {
        for verb in [Verb::Fill, Verb::Draw, Verb::Add] {
            verb.write(&Integers::new(0..highs[0]).unwrap(), rng, &mut indices);
            verb.write(&Bernoulli::new(0.5).unwrap(), rng, &mut coins);
            verb.write(&categorical, rng, &mut indices);
            verb.write(&Poisson::new(300.0).unwrap().cast().unwrap(), rng, &mut indices);
        }
        rng.fill_from(&Integers::each(0, &highs).unwrap(), &mut indices);
        rng.fill_from(&Bernoulli::each(&weights[..LEN]).unwrap(), &mut coins);
        rng.fill_from(&Categorical::each(&weights, 3).unwrap(), &mut indices);
        rng.shuffle(&mut indices);
        for len in [3, LEN] {
            rng.fill_rows(&multinomial, &mut indices[..len]);
            rng.fill_rows(&dirichlet, &mut shares[..len]);
        }
    });
    assert_eq!(count, 0);
    Ok(())
}

/// These fills have the most scratch space. Running out of stack ends the process.
#[test]
#[cfg(optimized)]
fn a_fill_fits_in_128_kib_of_stack() -> Result<(), Error> {
    let (rng, shapes) = (&mut Generator::new(1), vec![0.5; 6000]);
    let (mut counts, mut shares) = (vec![0; 6000], vec![0.0; 6000]);
    let multinomial = Multinomial::new(1000, &shapes[..3])?;
    let dirichlet = Dirichlet::new(&shapes[..3])?;
    let cast = gaussfill::NegativeBinomial::each(&shapes, 0.01)?.cast()?;
    let on_a_small_stack = |fill: &mut (dyn FnMut() + Send)| {
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        std::thread::scope(|scope| thread.spawn_scoped(scope, fill).unwrap().join().unwrap());
    };
    on_a_small_stack(&mut || rng.fill_rows(&multinomial, &mut counts));
    on_a_small_stack(&mut || rng.fill_rows(&dirichlet, &mut shares));
    on_a_small_stack(&mut || rng.fill_from(&cast, &mut shares));
    assert_eq!(rng.positions().words, 3 * 6000);
    Ok(())
}
