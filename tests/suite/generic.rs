//! Code that is generic over the float type.

use gaussfill::{Generator, Normal};
use num_traits::FromPrimitive;
use testkit::{Number, bits, in_both_types};

in_both_types!(float_combines_with_the_traits_of_num_traits, normal_vec_is_a_fill);

/// None of these calls may be ambiguous.
fn float_combines_with_the_traits_of_num_traits<T>()
where
    T: num_traits::Float + FromPrimitive + gaussfill::Float,
{
    let (half, two) = (T::from(0.5).unwrap(), T::from_f64(2.0).unwrap());
    let sample =
        Generator::new(1).draw(&Normal::new(half.max(two).sqrt().abs(), T::zero()).unwrap());
    assert_eq!(sample, T::nearest(std::f64::consts::SQRT_2));
    assert_eq!(half.mul_add(two, T::one()).floor(), two);
}

fn normal_vec_is_a_fill<T: Number>() {
    let (mut by_vec, mut by_fill) = (Generator::new(1), Generator::new(1));
    for len in [0, 1, 1000] {
        let mut expected = vec![T::default(); len];
        by_fill.fill_normal(&mut expected);
        assert_eq!(bits(&by_vec.normal_vec::<T>(len)), bits(&expected));
        assert_eq!(by_vec, by_fill);
    }
}
