//! What a distribution tells of itself, and the forms that it and its parameters may take.

use gaussfill::{
    Bernoulli, Binomial, Categorical, Dirichlet, Each, Error, Exponential, Generator, Integers,
    Multinomial, Normal,
};

/// The parameters are all different, so getters that were swapped would show.
macro_rules! assert_named {
    ($name:ident = $type:ident::$new:ident($($parameter:ident: $kind:ty),*), $numbers:expr) => {{
        let mut numbers = $numbers.into_iter();
        $(let $parameter = numbers.next().unwrap() as $kind;)*
        let distribution = gaussfill::$type::$new($($parameter),*).unwrap();
        assert_eq!(($(distribution.$parameter(),)*), ($($parameter,)*), stringify!($name));
        let mut fields = vec![$(format!("{}: {:?}", stringify!($parameter), $parameter)),*];
        if stringify!($name) == "exponential" {
            fields.insert(0, "rate: 4.0".into());
        }
        let expected = format!("{} {{ {} }}", stringify!($type), fields.join(", "));
        assert_eq!(format!("{distribution:?}"), expected);
    }};
}

macro_rules! assert_all_named {
    (
        floats { $($(#[$_a:meta])* $name:ident = $type:ident::{$new:ident, $_b:ident}($($real:ident),*);)* }
        counts { $($(#[$_c:meta])* $count:ident = $count_type:ident::$_d:tt($($own:ident: $kind:ty),*);)* }
    ) => {
        $(
            assert_named!($name = $type::$new($($real: f32),*), [0.25, 0.3, 0.7, 9.0]);
            assert_named!($name = $type::$new($($real: f64),*), [0.25, 0.3, 0.7, 9.0]);
        )*
        $(
            // Each has a last parameter that may be a probability, here one over 1/2.
            let numbers = [20.0, 0.7][2 - [$(stringify!($own)),*].len()..].to_vec();
            assert_named!($count = $count_type::new($($own: $kind),*), numbers);
        )*
    };
}

#[test]
fn the_catalogue_gives_back_and_shows_its_parameters() {
    gaussfill::catalogue!(assert_all_named);
}

#[test]
fn so_do_the_other_distributions() -> Result<(), Error> {
    let exponential = Exponential::new(4.0)?;
    assert_eq!([exponential.rate(), exponential.mean()], [4.0, 0.25]);
    assert_eq!(format!("{exponential:?}"), "Exponential { rate: 4.0, mean: 0.25 }");

    assert_eq!(format!("{:?}", Integers::new(-1..7)?), "Integers { least: -1, greatest: 6 }");
    assert_eq!(Bernoulli::new(0.1)?.p(), 0.1);
    assert_eq!(format!("{:?}", Bernoulli::new(0.1)?), "Bernoulli { p: 0.1 }");

    let categorical = Categorical::new(&[3.0, 0.0, 1.0])?;
    assert!(categorical.probabilities().eq([0.75, 0.0, 0.25]));
    assert_eq!(format!("{categorical:?}"), "Categorical { probabilities: [0.75, 0.0, 0.25] }");

    let multinomial = Multinomial::each(&[5, 6], &[1.0; 3], 3)?;
    assert_eq!((multinomial.trials(), multinomial.dimension()), (&[5, 6][..], 3));
    assert!(format!("{multinomial:?}").starts_with("Multinomial { trials: [5, 6], "));

    let dirichlet = Dirichlet::each(&[0.5, 2.0, 0.0, 9.0], 2)?;
    assert_eq!((dirichlet.alphas(), dirichlet.dimension()), (&[0.5, 2.0, 0.0, 9.0][..], 2));
    assert!(format!("{dirichlet:?}").starts_with("Dirichlet { alphas: [0.5, 2.0, 0.0, 9.0], "));
    Ok(())
}

#[test]
fn a_struct_can_hold_what_each_returns() -> Result<(), Error> {
    #[derive(Clone, Copy, Debug)]
    struct Model<'a> {
        noise: Each<'a, Normal<f32>>,
        cases: Each<'a, Binomial>,
        cuts: Each<'a, Integers<u8>>,
        kept: Each<'a, Bernoulli>,
    }
    let model = Model {
        noise: Normal::each(&[1.0, 2.0], 0.0)?,
        cases: Binomial::each(&[3, 4], 1.0)?,
        cuts: Integers::each(&[5, 6], &[6, 7])?,
        kept: Bernoulli::each(&[0.0, 1.0])?,
    };
    let (rng, mut found) = (&mut Generator::new(1), ([0.0; 2], [0; 2], [0; 2], [false; 2]));
    rng.fill_from(&model.noise, &mut found.0);
    rng.fill_from(&model.cases, &mut found.1);
    rng.fill_from(&model.cuts, &mut found.2);
    rng.fill_from(&model.kept, &mut found.3);
    assert_eq!(found, ([1.0, 2.0], [3, 4], [5, 6], [false, true]));
    assert!(format!("{model:?}").contains("Binomial"), "{model:?}");
    Ok(())
}

#[test]
fn a_parameter_may_be_a_mutable_slice_array_or_vec() -> Result<(), Error> {
    let (mut array, mut vec) = ([1.0, 2.0], vec![1.0, 2.0]);
    let samples = |normal: Each<Normal<f64>>| {
        let mut samples = [0.0; 2];
        Generator::new(1).fill_from(&normal, &mut samples);
        samples
    };
    let expected = samples(Normal::each(&array, 0.5)?);
    assert_eq!(samples(Normal::each(&mut array[..], 0.5)?), expected);
    assert_eq!(samples(Normal::each(&mut array, 0.5)?), expected);
    assert_eq!(samples(Normal::each(&mut vec, 0.5)?), expected);
    Ok(())
}
